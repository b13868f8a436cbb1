import { distinct, groupBy } from '../../base/group';
import { code, listOf } from '../../base/prose';
import { type Group, groupFindings } from '../../report/changes';
import { needsEdit, versionName } from '../../report/headline';
import type { Report } from '../../report/types';
import type { Finding } from '../../rules/finding';
import { mergeProcedures, PROCEDURE_IDS, type ProcedureId } from '../../rules/procedures/registry';
import { passagesOf } from '../../rules/procedures/script';
import type { Procedure } from '../../rules/procedures/types';
import { escapeMarkdown, fenced, proseMarkdown } from '../escape';
import { adviceOf, statementOf } from './entry';
import { forcesMove, type Scope, type VersionMove } from './scopes';
import { blocks, cappedList, folded, kindsText, sentences, type Writing } from './writing';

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
function reasonsOf(findings: readonly Finding[], writing: Writing, advise: boolean): Omit<NoteStep, 'title'> {
  const changes = groupFindings(findings);
  const advice = advise ? distinct(changes.map(adviceOf)).slice(0, writing.told) : [];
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
  const { text, body } = reasonsOf(own, writing, true);
  return { title: proseMarkdown(procedure.title), text, body: blocks(body, procedureText(procedure)) };
}

function manifestStep({ changes }: Scope, report: Report, writing: Writing): NoteStep[] {
  const hit = changes
    .filter(({ severity }) => severity === 'breaking')
    .flatMap(({ findings }) => findings)
    .filter((finding) => finding.affects === 'manifests' && !forcesMove(finding, report.migrations));
  if (hit.length === 0) return [];
  const kinds = writing.hasKinds ? ` of ${kindsText(hit, writing)}` : '';
  const text = `${code('crdlog check')} finds those that are hit, and ${code('--fix')} makes the edits that are exact. The sections below say what to write.`;
  return [{ title: `Check your manifests${kinds}.`, text }];
}

function editsText(scope: Scope, to: string, writing: Writing, kinds: readonly { crd: string }[]): string {
  const edited = new Set(scope.changes.flatMap(({ findings }) => findings.filter(needsEdit).map(({ crd }) => crd)));
  const plain = kinds.filter(({ crd }) => !edited.has(crd));
  if (edited.size === 0) return `Only ${code('apiVersion')} has to change.`;
  return sentences(
    `${proseMarkdown(code(`crdlog check --fix --api-version ${to}`))} makes the edits that are exact, and lists those that are left for you.`,
    plain.length > 0 && `For ${kindsText(plain, writing)}, only ${code('apiVersion')} has to change.`,
  );
}

function moveStep(scope: Scope, move: VersionMove, causes: readonly Finding[], writing: Writing, when = ''): NoteStep {
  const edits = distinct(move.migrations.map(({ from, to }) => `${code(from)} with ${code(to)}`));
  const { text, body } = reasonsOf(
    causes.filter((finding) => forcesMove(finding, move.migrations)),
    writing,
    false,
  );
  return {
    title: `${when ? `${when}, move` : 'Move'} your manifests from ${code(move.from)} to ${code(move.to)}.`,
    text: sentences(text, `Replace ${listOf(edits, 5)}.`, editsText(scope, move.to, writing, move.migrations)),
    body,
  };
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
export const actingFindings = ({ shelves: { steps = [], table = [], effects = [] } }: Scope): Finding[] =>
  [...steps, ...table, ...effects].flatMap(({ findings }) =>
    findings.filter((finding) => finding.path !== null || steps.some((step) => step.findings === findings)),
  );

const rankOf = (id: string): number => PROCEDURE_IDS.indexOf(id as ProcedureId);

function upgradeSteps(report: Report, [upgrade, ...others]: [Scope, ...Scope[]], writing: Writing): NoteStep[] {
  const findings = actingFindings(upgrade);
  const skipped = (report.skippedByHelm ?? []).map(({ procedure }) => procedure);
  const procedures = mergeProcedures([...findings.flatMap((finding) => finding.procedures ?? []), ...skipped]);
  const from = (first: ProcedureId | undefined, end?: ProcedureId): NoteStep[] =>
    procedures
      .filter(({ id }) => (!first || rankOf(id) >= rankOf(first)) && (!end || rankOf(id) < rankOf(end)))
      .map((procedure) => procedureStep(procedure, findings, writing));
  const unscripted = (upgrade.shelves.steps ?? [])
    .flatMap((change) => change.findings)
    .filter((finding) => !finding.procedures && !forcesMove(finding, report.migrations));
  const hazards = Array.from(groupBy(unscripted, ({ rule }) => rule).values(), (own) => ({
    title: own[0].severity === 'breaking' ? 'Clear what blocks the upgrade.' : 'Check your way of installing.',
    ...reasonsOf(own, writing, true),
  }));
  const early: NoteStep[] = [];
  const late: NoteStep[] = [];
  for (const scope of others) {
    const { move } = scope;
    if (!move) continue;
    const stop = procedures.find(({ stop, input }) => stop && input.to === move.to)?.stop;
    const step = (when?: string): NoteStep => moveStep(scope, move, findings, writing, when);
    if (!move.forced) late.push(step('When it suits you'));
    else if (canMoveFirst(move, report)) early.push(step());
    else if (stop) early.push(step(`At ${escapeMarkdown(stop)}`));
    else late.unshift(step('Straight away'));
  }
  const before = [
    ...from(undefined, 'back-up'),
    ...hazards,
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
            scopes[0],
            apiVersions.to,
            writing,
            definitions.map(({ name }) => ({ crd: name })),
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
