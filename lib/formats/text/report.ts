import { distinct, groupBy } from '../../base/group';
import { code, counted, listOf } from '../../base/prose';
import { type ResolvedChange, resolveChanges } from '../../report/changes';
import { failsGate } from '../../report/config/gate';
import type { Config } from '../../report/config/types';
import { headlineText } from '../../report/headline';
import type { Report } from '../../report/types';
import { isLoud, type Proof } from '../../rules/finding';
import { mergeProcedures } from '../../rules/procedures/registry';
import { passagesOf } from '../../rules/procedures/script';
import type { Procedure } from '../../rules/procedures/types';
import { kubernetesSentence, surpriseSentence } from '../notes/summary';
import { blocks, lines } from '../notes/writing';
import { markedProof, PROOF_EFFECTS } from '../proof';
import { rewriteCaption, rewriteDiff } from '../rewrite';
import { countsText, indent, oneLine, SEVERITY_COLOURS, type Terminal } from './terminal';

export interface TextOptions {
  proofs?: boolean;
  all?: boolean;
}

/** More safe or low-impact changes than this would push what matters off the screen. */
const MINOR_SHOWN = 12;
const MARGIN = 10;

export const proofText = (proof: Proof, { style }: Terminal): string =>
  lines(
    `${style.bold('Proof:')} ${PROOF_EFFECTS[proof.effect]}.`,
    indent(markedProof(proof).trimEnd(), 2),
    `${style.bold('The server says:')} ${oneLine(proof.error)}`,
  );

const severityLabel = ({ severity }: ResolvedChange, { style }: Terminal): string =>
  style[SEVERITY_COLOURS[severity]](severity.padEnd(MARGIN));

function changeText(
  change: ResolvedChange,
  kindOf: (crd: string) => string,
  { proofs, all }: TextOptions,
  terminal: Terminal,
): string {
  const { style, prose, wrap } = terminal;
  const labelled = (label: string, text: string | undefined): string | undefined =>
    text && wrap(`${style.bold(`${label}:`)} ${prose(text)}`, MARGIN);
  const { findings, impact, why } = change;
  const [first] = findings;
  const { id, rule, message, since, alpha, proof } = first;
  const most = all ? findings.length : 4;
  const subjects = listOf(distinct(findings.map(({ crd, version }) => [kindOf(crd), version].join(' ').trim())), most);
  const paths = distinct(findings.flatMap(({ path }) => (path && path !== first.path ? code(path) : [])));
  const loud = isLoud(first);
  const facts = [loud && `${impact} impact`, rule, alpha && 'alpha', since && `since ${since}`, loud && `id ${id}`];
  const [diff, caption] = first.rewrite ? [rewriteDiff(first.rewrite), rewriteCaption(first.rewrite)] : [];
  const body = lines(
    wrap(prose(message), MARGIN),
    labelled('Also at', listOf(paths, most)),
    ...(first.move?.differences ?? []).filter(isLoud).map((inside) => labelled('Inside it', inside.message)),
    first.samples && wrap(prose(why), MARGIN),
    labelled('Hint', first.hint),
    labelled('Accepted', first.accepted),
    labelled(
      'Where',
      listOf(distinct(findings.flatMap(({ at, file, line }) => (at ? code(`${file}:${line}`) : []))), most),
    ),
    labelled('The error', first.error),
    labelled('What to do', first.remedy),
    diff && indent(diff, 2),
    caption && wrap(prose(caption), MARGIN),
    proofs && proof && proofText(proof, terminal),
  );
  const heading = `${style.bold(oneLine(subjects))}  ${style.dim(oneLine(facts.filter(Boolean).join(', ')))}`;
  return `${severityLabel(change, terminal)}${heading}\n${indent(body, MARGIN)}`;
}

const entry = (label: string, text: string, { wrap, prose }: Terminal): string =>
  label + indent(wrap(prose(text), MARGIN), MARGIN).trimStart();

/** One line for the low-impact changes that have the same reason. */
function foldedText(changes: readonly ResolvedChange[], terminal: Terminal): string {
  const alike = groupBy(changes, ({ severity, harm }) => `${severity} ${harm}`);
  return lines(
    ...[...alike.values()].map((own) => {
      const places = listOf(distinct(own.map(({ findings: [{ path, crd }] }) => code(path ?? crd))), 3);
      const text = `${counted(own.length, 'low-impact change')}, to ${places}. ${own[0].why}`;
      return entry(severityLabel(own[0], terminal), text, terminal);
    }),
  );
}

/** Scripts start at the margin, since indenting one would break its here-document. */
function stepsText({ findings }: Report, { style, prose, wrap }: Terminal): string {
  const procedures = mergeProcedures(findings.flatMap((finding) => finding.procedures ?? []));
  const passages = (procedure: Procedure): string[] =>
    passagesOf(procedure).map(({ text, script }) => lines(text && wrap(prose(text), 0), script));
  return blocks(
    ...procedures.map((procedure) =>
      lines(
        style.bold(prose(procedure.title)),
        ...passages(procedure),
        procedure.wayBack && prose(`${code('crdlog notes')} gives the way back.`),
      ),
    ),
  );
}

function recordText({ problems, notices, staleExamples = [], migrations }: Report, terminal: Terminal): string {
  const noted = (label: string, text: string): string =>
    entry(terminal.style.yellow(label.padEnd(MARGIN)), text, terminal);
  const moves = distinct(
    migrations.map(
      ({ from, to, forced }) => `Manifests ${forced ? 'must' : 'can'} move from ${code(from)} to ${code(to)}.`,
    ),
  );
  return lines(
    ...problems.map(({ file, line, message }) => noted('problem', `${line ? `${file}:${line}` : file}: ${message}`)),
    ...staleExamples.map(({ file, line, verdict, message }) =>
      noted('stale', `${file}:${line} is ${verdict}: ${message}`),
    ),
    ...moves.map((move) => noted('version', `${move} ${code('crdlog notes')} says how.`)),
    ...notices.map((notice) => noted('note', notice)),
  );
}

function closingText(
  report: Report,
  config: Config,
  untold: number,
  { proofs }: TextOptions,
  terminal: Terminal,
): string {
  const { style, prose } = terminal;
  const { headline } = report;
  const { from, to } = report.kubernetes;
  const breaking = resolveChanges(report).filter(({ severity }) => severity === 'breaking');
  const waived = breaking.filter(({ findings }) => !findings.some((finding) => failsGate(finding, config))).length;
  const tips = [
    untold > 0 && `--all lists ${counted(untold, 'more change')}`,
    !proofs &&
      breaking.some(({ findings: [{ path, at }] }) => path !== null && !at) &&
      '--proofs shows a manifest for each break',
  ].filter(Boolean);
  const counts = countsText(headline.counts, (severity, text) => style[SEVERITY_COLOURS[severity]](text));
  const verdict = style.bold(oneLine(`${report.from} → ${report.to}: ${headlineText(headline)}`));
  return lines(
    report.changes.length > breaking.length ? `${verdict} (${counts})` : verdict,
    prose(surpriseSentence(report) ?? ''),
    (from.lowest !== to.lowest || from.highest !== to.highest) && kubernetesSentence(report),
    waived > 0 && `Your settings let ${counted(waived, 'breaking change')} pass.`,
    tips.length > 0 && style.dim(`${tips.join('; ')}.`),
  );
}

/** The report for a terminal: worst first, each change once, and the verdict last, where the eye lands. */
export function reportText(report: Report, config: Config, options: TextOptions, terminal: Terminal): string {
  const kinds = new Map(report.definitions.map(({ name, kind }) => [name, kind]));
  const changes = resolveChanges(report);
  const slight = changes.filter((change) => isLoud(change) && change.impact === 'low');
  const folded = new Set(options.all || slight.length <= MINOR_SHOWN ? [] : slight);
  const isShown = (change: ResolvedChange): boolean =>
    options.all ||
    isLoud(change) ||
    change.findings.some((finding) => failsGate(finding, config)) ||
    (change.severity === 'safe' && report.headline.counts.safe <= MINOR_SHOWN);
  const shown = changes.filter((change) => !folded.has(change) && isShown(change));
  return [
    ...shown.map((change) => changeText(change, (crd) => kinds.get(crd) || crd, options, terminal)),
    foldedText([...folded], terminal),
    stepsText(report, terminal),
    recordText(report, terminal),
    closingText(report, config, changes.length - shown.length, options, terminal),
  ]
    .filter(Boolean)
    .join('\n\n');
}
