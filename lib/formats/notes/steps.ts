import { distinct, groupBy } from '../../base/group';
import { code, listOf } from '../../base/prose';
import { type Group, groupFindings, type ResolvedChange } from '../../report/changes';
import { needsEdit, versionName } from '../../report/headline';
import type { Report } from '../../report/types';
import type { Finding } from '../../rules/finding';
import { mergeProcedures, PROCEDURE_IDS, type ProcedureId } from '../../rules/procedures/registry';
import { passagesOf } from '../../rules/procedures/script';
import type { Procedure } from '../../rules/procedures/types';
import { escapeMarkdown, fenced, proseMarkdown } from '../escape';
import { adviceOf, placeList, placesOf, statementOf } from './entry';
import {
  forcesMove,
  isDivergence,
  migrationFrom,
  moversText,
  type Scope,
  sourcesText,
  type VersionMove,
} from './scopes';
import { blocks, cappedList, folded, kindsText, linked, sentences, type Writing } from './writing';

const NAMED_PATHS = 4;

export interface NoteStep {
  title: string;
  /** Markdown that follows the title on its line. */
  text?: string;
  /** Blocks of Markdown. */
  body?: string;
}

/** The way back is no `sh` block, so that a tool that runs those in order never undoes the upgrade. */
export function procedureText({ steps, wayBack }: Procedure): string {
  const passages = (shown: Procedure['steps'], language: string): string[] =>
    passagesOf({ steps: shown }).map(({ text, script }) =>
      blocks(proseMarkdown(text), script && fenced(script, language)),
    );
  return blocks(...passages(steps, 'sh'), wayBack && folded('The way back', blocks(...passages([wayBack], 'text'))));
}

/** Why a step is needed, and what its findings advise. */
function reasonsOf(findings: readonly Finding[], writing: Writing): Omit<NoteStep, 'title'> {
  const changes = groupFindings(findings);
  const advice = distinct(changes.map(adviceOf)).slice(0, writing.told);
  const tell = (change: Group): string => statementOf(change, writing);
  if (changes.length > 2) return { body: blocks(cappedList(changes, writing.told, tell), sentences(...advice)) };
  return { text: sentences(...changes.map(tell), ...advice) };
}

function procedureStep(procedure: Procedure, findings: readonly Finding[], writing: Writing): NoteStep {
  const crds = new Set(procedure.input.crds);
  const own = findings.filter(({ procedures = [] }) =>
    procedures.some(
      ({ id, stop, input }) =>
        id === procedure.id && stop === procedure.stop && input.crds.some((crd) => crds.has(crd)),
    ),
  );
  const { text, body } = reasonsOf(own, writing);
  const condition = procedure.id === 'apply-chart-crds' && 'Skip this unless you install with Helm.';
  return {
    title: proseMarkdown(procedure.title),
    text: sentences(condition, text),
    body: blocks(body, procedureText(procedure)),
  };
}

function manifestStep({ changes }: Scope, report: Report, writing: Writing): NoteStep[] {
  const hit = changes
    .filter((change) => change.severity === 'breaking' && !isDivergence(change))
    .flatMap(({ findings }) => findings)
    .filter(
      (finding) =>
        finding.affects === 'manifests' &&
        (finding.path !== null || !finding.procedures) &&
        !forcesMove(finding, report.migrations),
    );
  if (hit.length === 0) return [];
  const kinds = writing.hasKinds ? `Those of ${kindsText(hit, writing)} may be hit. ` : '';
  const text = `${kinds}${code('crdlog check')} finds the ones that are${kinds ? '' : ' hit'}, and ${code('--fix')} makes the edits that are exact. The sections below say what to write.`;
  return [{ title: 'Check your manifests.', text }];
}

function editsText(
  findings: readonly Finding[],
  to: string,
  kinds: readonly { crd: string }[],
  writing: Writing,
): string {
  const edited = new Set(findings.filter(needsEdit).map(({ crd }) => crd));
  const plain = kinds.filter(({ crd }) => !edited.has(crd));
  if (edited.size === 0) return `Only ${code('apiVersion')} has to change.`;
  return sentences(
    `${proseMarkdown(code(`crdlog check --fix --api-version ${to}`))} makes the edits that are exact, and lists those that are left for you.`,
    plain.length > 0 && `For ${kindsText(plain, writing)}, only ${code('apiVersion')} has to change.`,
  );
}

function moveStep(
  move: VersionMove,
  report: Report,
  causes: readonly Finding[],
  writing: Writing,
  when = '',
): NoteStep {
  const targets = distinct(move.migrations.map(({ to }) => code(to)));
  const movers = moversText(move, report, writing);
  const reasons = groupFindings(causes.filter((finding) => forcesMove(finding, move.migrations)));
  return {
    title: `${when ? `${when}, move` : 'Move'} your manifests from ${sourcesText(move)} to ${code(move.to)}.`,
    text: sentences(
      ...reasons
        .slice(0, writing.told)
        .map((findings, index) => statementOf(findings, writing, index < reasons.length - 1)),
      `${movers ? `For ${movers}, set` : 'Set'} ${code('apiVersion')} to ${listOf(targets, 8, 'or')}.`,
      editsText(
        move.migrations.flatMap(({ findings }) => findings),
        move.to,
        move.migrations,
        writing,
      ),
    ),
  };
}

/** Whether manifests that stay in a move's old version lose fields, unless a webhook converts them. */
export const losesFields = ({ migrations }: VersionMove, upgrade: Scope): boolean =>
  upgrade.changes.filter(isDivergence).some(({ findings }) => findings.some((it) => migrationFrom(it, migrations)));

function divergenceStep({ findings }: ResolvedChange, { definitions }: Report, writing: Writing): NoteStep {
  const [{ crd, version, accepted }] = findings;
  const storage = definitions.find(({ name }) => name === crd)?.next?.versions.find(({ storage }) => storage);
  const [old, stored] = [code(version ?? ''), code(storage?.name ?? '')];
  const paths = placesOf(findings).map(([finding]) => linked(code(finding.path ?? '.'), finding, writing));
  const text = sentences(
    `Objects are stored as ${stored}, which has no place for what ${old} of ${kindsText(findings, writing)} keeps in ${listOf(paths, NAMED_PATHS)}.`,
    'The CRDs that were read declare no conversion webhook, so those values are dropped, from stored objects too.',
    `Unless the CRDs that you install have one under ${code('spec.conversion')}, rewrite the manifests that set them as ${stored}, and apply those together with the upgrade.`,
    accepted && `**Accepted:** ${proseMarkdown(accepted)}`,
  );
  const body = paths.length > NAMED_PATHS ? folded('The fields', placeList(findings, writing)) : '';
  return { title: `Keep the fields that ${stored} lacks from being lost.`, text, body };
}

/** Without a release that serves both versions, manifests are rejected from the upgrade until they are rewritten. */
function overlapText({ migrations, to }: VersionMove): string {
  const stops = distinct(
    migrations.flatMap(({ from, bothServedAt }) =>
      bothServedAt ? `${escapeMarkdown(bothServedAt)} serves both ${code(versionName(from))} and ${code(to)}` : [],
    ),
  );
  return sentences(
    `The release that you start from does not serve ${code(to)}, so have the manifests ready before you upgrade.`,
    stops.length > 0 && `${listOf(stops)}, so you can also stop there and move them one by one.`,
  );
}

/** Whether the release that people start from serves a move's new version already. */
export function canMoveFirst({ migrations }: VersionMove, { definitions }: Report): boolean {
  const olds = new Map(definitions.map(({ name, old }) => [name, old]));
  return migrations.every(({ crd, to }) => {
    const old = olds.get(crd);
    return old?.versions.some(({ name, served }) => served && `${old.group}/${name}` === to);
  });
}

/** The findings whose procedures the reader has to go through. */
export const actingFindings = ({ shelves: { steps = [], table = [], effects = [] } }: Scope): Finding[] => [
  ...steps.flatMap(({ findings }) => findings),
  ...[...table, ...effects].flatMap(({ findings }) => findings.filter(({ path }) => path !== null)),
];

/** Nothing else can be done while the API server refuses a CRD, so this comes first. */
function refusalStep(findings: readonly Finding[], writing: Writing): NoteStep[] {
  if (findings.length === 0) return [];
  const { text, body } = reasonsOf(findings, writing);
  const places = distinct(findings.map(({ file, line }) => code(`${file}:${line}`)));
  const where = proseMarkdown(`See ${listOf(places, 3)}.`);
  return [
    { title: 'Wait for a release that installs, or correct the CRDs yourself.', text: sentences(text, where), body },
  ];
}

const rankOf = (id: string): number => PROCEDURE_IDS.indexOf(id as ProcedureId);

function upgradeSteps(report: Report, [upgrade, ...others]: [Scope, ...Scope[]], writing: Writing): NoteStep[] {
  const findings = actingFindings(upgrade);
  const skipped = (report.skippedByHelm ?? []).map(({ procedure }) => procedure);
  const procedures = mergeProcedures([...findings.flatMap((finding) => finding.procedures ?? []), ...skipped]);
  const atStops = new Map<Procedure, NoteStep[]>();
  const from = (first: ProcedureId | undefined, end?: ProcedureId): NoteStep[] =>
    procedures
      .filter(({ id }) => (!first || rankOf(id) >= rankOf(first)) && (!end || rankOf(id) < rankOf(end)))
      .flatMap((procedure) => [...(atStops.get(procedure) ?? []), procedureStep(procedure, findings, writing)]);
  const { steps = [] } = upgrade.shelves;
  const unscripted = steps
    .filter((change) => !isDivergence(change))
    .flatMap((change) => change.findings)
    .filter((finding) => !finding.procedures && !forcesMove(finding, report.migrations));
  const isRefusal = ({ rule }: Finding): boolean => rule === 'crd-rejected';
  const milder = unscripted.filter((finding) => !isRefusal(finding));
  const hazards = Array.from(groupBy(milder, ({ rule }) => rule).values(), (own) => ({
    title: own[0].severity === 'breaking' ? 'Clear what blocks the upgrade.' : 'Check your way of installing.',
    ...reasonsOf(own, writing),
  }));
  const early: NoteStep[] = [];
  const late: NoteStep[] = [];
  for (const { move } of others) {
    if (!move) continue;
    const stop = procedures.find(({ stop, input }) => stop && input.to === move.to);
    const step = (when?: string): NoteStep => moveStep(move, report, findings, writing, when);
    if (!move.forced) late.push(step(losesFields(move, upgrade) ? 'For the rest' : 'When it suits you'));
    else if (canMoveFirst(move, report)) early.push(step());
    else if (stop?.stop) atStops.set(stop, [step(`Upgrade to ${escapeMarkdown(stop.stop)} and, while you are there`)]);
    else late.unshift({ ...step('Straight away'), body: overlapText(move) });
  }
  const before = [
    ...refusalStep(unscripted.filter(isRefusal), writing),
    ...from(undefined, 'back-up'),
    ...hazards,
    ...steps.filter(isDivergence).map((change) => divergenceStep(change, report, writing)),
    ...manifestStep(upgrade, report, writing),
    ...early,
    ...from('back-up', 'copy-objects'),
  ];
  const after = [...from('copy-objects'), ...late];
  return before.length + after.length
    ? [...before, { title: `Upgrade to ${escapeMarkdown(report.to)}.` }, ...after]
    : [];
}

/** What to do, in order. Steps are paragraphs and no list, since indenting a block would break its here-document. */
export function stepsOf(report: Report, scopes: [Scope, ...Scope[]], writing: Writing): string {
  const { apiVersions, definitions } = report;
  const steps = apiVersions
    ? [
        {
          title: `Set ${code('apiVersion')} to ${listOf(distinct(definitions.map(({ next }) => code(`${next?.group}/${versionName(apiVersions.to)}`))), 5, 'or')}.`,
          text: editsText(
            report.findings,
            apiVersions.to,
            definitions.map(({ name }) => ({ crd: name })),
            writing,
          ),
        },
      ]
    : upgradeSteps(report, scopes, writing);
  return blocks(
    ...steps.map(({ title, text, body }, index) =>
      blocks(sentences(`**${steps.length > 1 ? `${index + 1}. ` : ''}${title}**`, text), body),
    ),
  );
}
