import { code, counted, listOf } from '../base/prose';
import { type Change, distinct, mergeAlike } from '../formats/notes/changes';
import { isLoud } from '../formats/notes/sections';
import { kubernetesSentence, surpriseSentence } from '../formats/notes/summary';
import { lines } from '../formats/notes/writing';
import { markedProof, PROOF_EFFECTS } from '../formats/proof';
import { failsGate } from '../report/config/gate';
import type { Config } from '../report/config/types';
import { groupFindings } from '../report/groups';
import type { Report } from '../report/types';
import type { Finding, Proof } from '../rules/finding';
import { indent, prose, SEVERITY_STYLE, style, summaryText, wrap } from './output';

export interface TextOptions {
  proofs?: boolean;
  all?: boolean;
}

/** More safe changes than this would push what breaks off the screen. */
const SAFE_SHOWN = 12;
const MARGIN = 10;

const labelled = (label: string, text: string | undefined): string | undefined =>
  text && wrap(`${style.bold(`${label}:`)} ${prose(text)}`, MARGIN);

export const proofText = (proof: Proof): string =>
  lines(
    `${style.bold('Proof:')} ${PROOF_EFFECTS[proof.effect]}.`,
    indent(markedProof(proof).trimEnd(), 2),
    `${style.bold('The server says:')} ${proof.error}`,
  );

function changeText(change: Change, kindOf: (crd: string) => string, { proofs, all }: TextOptions): string {
  const [first] = change;
  const { id, rule, severity, message, since, alpha, proof } = first;
  const most = all ? change.length : 4;
  const subjects = listOf(distinct(change.map(({ crd, version }) => [kindOf(crd), version].join(' ').trim())), most);
  const paths = distinct(change.flatMap(({ path }) => (path && path !== first.path ? code(path) : [])));
  const facts = [rule, alpha && 'alpha', since && `since ${since}`, isLoud(first) && `id ${id}`].filter(Boolean);
  const commands = distinct(change.flatMap((finding) => finding.commands?.join('\n') ?? []));
  const body = lines(
    wrap(prose(message), MARGIN),
    labelled('Also at', listOf(paths, most)),
    ...(first.move?.differences ?? []).filter(isLoud).map((inside) => labelled('Inside it', inside.message)),
    labelled('Hint', first.hint),
    labelled('Accepted', first.accepted),
    labelled('The error', first.error),
    labelled('What to do', first.remedy),
    indent(commands.join('\n'), 2),
    proofs && proof && proofText(proof),
  );
  const heading = `${SEVERITY_STYLE[severity](severity.padEnd(MARGIN))}${style.bold(subjects)}  ${style.dim(facts.join(', '))}`;
  return `${heading}\n${indent(body, MARGIN)}`;
}

function recordText({ problems, notices, staleExamples = [], migrations }: Report): string {
  const entry = (label: string, text: string): string =>
    style.yellow(label.padEnd(MARGIN)) + indent(wrap(prose(text), MARGIN), MARGIN).trimStart();
  const moves = distinct(
    migrations.map(
      ({ from, to, forced }) => `Manifests ${forced ? 'must' : 'can'} move from ${code(from)} to ${code(to)}.`,
    ),
  );
  return lines(
    ...problems.map(({ file, line, message }) => entry('problem', `${line ? `${file}:${line}` : file}: ${message}`)),
    ...staleExamples.map(({ file, line, verdict, message }) =>
      entry('stale', `${file}:${line} is ${verdict}: ${message}`),
    ),
    ...moves.map((move) => entry('version', `${move} ${code('crdlog notes')} says how.`)),
    ...notices.map((notice) => entry('note', notice)),
  );
}

function closingText(report: Report, config: Config, hidden: number, { proofs }: TextOptions): string {
  const breaking = report.findings.filter(({ severity }) => severity === 'breaking');
  const waived = breaking.filter((finding) => !failsGate(finding, config)).length;
  const { from, to } = report.kubernetes;
  const tips = [
    hidden > 0 && `--all lists ${counted(hidden, 'more change')}`,
    !proofs && breaking.some(({ path }) => path !== null) && '--proofs shows a manifest for each break',
  ].filter(Boolean);
  return lines(
    `${style.bold(`${report.from} → ${report.to}:`)} ${summaryText(report.summary)}`,
    prose(surpriseSentence(report) ?? ''),
    (from.lowest !== to.lowest || from.highest !== to.highest) && kubernetesSentence(report),
    waived > 0 && `Your settings let ${counted(waived, 'breaking finding')} pass.`,
    tips.length > 0 && style.dim(`${tips.join('; ')}.`),
  );
}

/** The report for a terminal: worst first, each change once, and the totals last, where the eye lands. */
export function reportText(report: Report, config: Config, options: TextOptions): string {
  const kinds = new Map(report.definitions.map(({ name, kind }) => [name, kind]));
  const changes = groupFindings(report.findings).flatMap(mergeAlike);
  const fewAreSafe = changes.filter(([{ severity }]) => severity === 'safe').length <= SAFE_SHOWN;
  const isShown = (finding: Finding): boolean =>
    options.all || isLoud(finding) || failsGate(finding, config) || (finding.severity === 'safe' && fewAreSafe);
  const shown = changes.filter((change) => change.some(isShown));
  return [
    ...shown.map((change) => changeText(change, (crd) => kinds.get(crd) || crd, options)),
    recordText(report),
    closingText(report, config, changes.length - shown.length, options),
  ]
    .filter(Boolean)
    .join('\n\n');
}
