import { distinct, groupBy } from '../../base/group';
import { code, counted, listOf } from '../../base/prose';
import { toDefinition } from '../../crd/definition';
import { installedDefinition, type Snapshot, type SnapshotDefinition } from '../../crd/snapshot';
import { crdsOf } from '../../rules/procedures/choose';
import { mergeProcedures, procedure } from '../../rules/procedures/registry';
import type { Procedure } from '../../rules/procedures/types';
import { titleOf } from '../summary';
import { isApplicable, type Leg } from './legs';
import { type Draft, draftsOf, joined } from './step';
import { installAdvice, pauseAdvice } from './tools';
import type { LiveResult, Manager } from './types';

export interface LegContext {
  /** The definitions of the stop before. Undefined on the first leg. */
  previous?: Snapshot;
  /** The arguments with which `crdlog show` reads the project. */
  source: string[];
  managers: ReadonlyMap<string, Manager>;
  /** The objects that this leg is the first to harm. */
  hits: LiveResult[];
  /** The breaking changes of this leg, where objects that were not checked may meet them. */
  breakingChanges: number;
  /** The procedures that carry objects over to another CRD. */
  copies: Procedure[];
  /** The release that the operator already runs, where that is this stop or a later one. */
  operatorAt?: string;
}

const names = (crds: readonly string[]): string => listOf(crds.map(code), 4);

const drafted = (kind: Draft['kind'], ...procedures: (Procedure | undefined)[]): Draft[] =>
  mergeProcedures(procedures).flatMap((one) => draftsOf(kind, one));

function mendStep({ tag }: Leg, { hits, breakingChanges }: LegContext): Draft[] {
  const later = `What only ${code(tag)} accepts has to wait until it is installed, and the backup keeps the values meanwhile.`;
  const fix = '`crdlog check --fix` migrates manifests where that is mechanical.';
  if (hits.length) {
    const objects = listOf(
      hits.map((hit) => code(titleOf(hit))),
      4,
    );
    const detail = `Edit ${objects} where they are managed, as listed for each. ${later} ${fix}`;
    return [
      {
        kind: 'mend',
        title: `Mend the ${counted(hits.length, 'object')} that ${code(tag)} would prune or reject.`,
        detail,
      },
    ];
  }
  if (breakingChanges === 0) return [];
  const detail = `Not every object was checked, and the way to ${code(tag)} has ${counted(breakingChanges, 'breaking change')}. \`crdlog plan\` finds the objects that are hit, once it can read them from the cluster. ${fix}`;
  return [{ kind: 'mend', title: 'Mend what the breaking changes hit.', detail }];
}

/** A new CRD comes through the tool that manages the others. */
function managerFor(name: string, { before }: Leg, { managers }: LegContext): Manager | undefined {
  return before.has(name) ? managers.get(name) : managers.values().next().value;
}

/** Where a project keeps its chart elsewhere, the chart is taken to render what the release defines. */
const isRendered = (name: string, { chartCopies, definitions }: Snapshot): boolean =>
  chartCopies.length
    ? chartCopies.some((copy) => copy.name === name && copy.inTemplates)
    : definitions.some((definition) => definition.name === name);

function prepareSteps(leg: Leg, context: LegContext): Draft[] {
  const edited = leg.procedures.filter(
    ({ id, input }) => id === 'replace-crd' || input.switch === 'patch' || input.switch === 'add',
  );
  const managers = edited.flatMap(({ input }) => input.crds).flatMap((name) => context.managers.get(name) ?? []);
  const pauses = distinct(managers.flatMap((manager) => pauseAdvice(manager) ?? []));
  const isDropped = (name: string): boolean =>
    !isRendered(name, leg.snapshot) && (!context.previous || isRendered(name, context.previous));
  const dropped = [...leg.before].filter(
    ([name, { definition }]) =>
      ['helm', 'flux-helm'].includes(context.managers.get(name)?.tool ?? '') &&
      !definition.keepPolicy &&
      isDropped(name),
  );
  return [
    ...drafted('prepare', ...dropped.map(([name]) => procedure('keep-from-helm', { crds: [name] }))),
    ...pauses.map((detail): Draft => ({ kind: 'prepare', title: 'Keep the next edit from being undone.', detail })),
  ];
}

function applyStep(sources: SnapshotDefinition[], leg: Leg, context: LegContext): Draft[] {
  const { tag, before, snapshot } = leg;
  const crds = sources.map(({ name }) => name);
  const chosen = crds.length === snapshot.definitions.length ? [] : crds.map((name) => `--crd=${name}`);
  const pairs = sources.map((source) => ({
    old: before.get(source.name)?.definition,
    next: installedDefinition(source),
  }));
  const install = procedure('install-release', {
    crds,
    words: [...context.source, ...chosen, '--', tag],
    startsPruning: pairs.some(({ old, next }) => old?.prunes === false && next.prunes),
    unhooked: pairs
      .filter(({ old, next }) => old?.conversionWebhook && !next.conversionWebhook)
      .map(({ next }) => next.name),
  });
  const fromChart = crds.some((name) => context.managers.get(name)?.tool === 'helm-crds');
  const detail = fromChart
    ? "Helm installed them from the chart's `crds/` folder, which `helm upgrade` never updates."
    : undefined;
  return [{ kind: 'install', title: `Install the CRDs of ${code(tag)}.`, detail, runs: install && [install.steps] }];
}

function installSteps(leg: Leg, context: LegContext): Draft[] {
  const { tag, before, installs } = leg;
  const byHand =
    "Install them the way the project's own guide does, since its files leave something to the installer, such as a webhook's address.";
  const wayOf = (source: SnapshotDefinition): string | undefined => {
    const manager = managerFor(source.name, leg, context);
    return (
      (manager && installAdvice(manager, tag)) ??
      (isApplicable(source, before.get(source.name)?.definition) ? undefined : byHand)
    );
  };
  return [...groupBy(installs, wayOf)].flatMap(([detail, sources]): Draft[] => {
    if (detail === undefined) return applyStep(sources, leg, context);
    const what = sources.length === installs.length ? 'the CRDs' : names(sources.map(({ name }) => name));
    return [{ kind: 'install', title: `Install ${what} of ${code(tag)}.`, detail }];
  });
}

const operatorStep = ({ tag }: Leg, { operatorAt }: LegContext): Draft =>
  operatorAt
    ? { kind: 'operator', title: `Leave the operator at ${code(operatorAt)}, which it already runs.` }
    : {
        kind: 'operator',
        title: `Upgrade the operator itself to ${code(tag)}.`,
        detail:
          'Wait until it is ready. Its own upgrade notes may ask for more than its CRDs show, such as skipping no release.',
      };

/** Procedures that recreate objects leave the install to the reader, in their middle. */
function aroundInstall(procedures: readonly Procedure[]): { before: Draft[]; after: Draft[] } {
  const parts = mergeProcedures(procedures).map((one) => {
    const isReplacement = one.id === 'replace-crd';
    const [before, , after] = draftsOf('copy', one);
    const subject = names(one.input.crds);
    const first: Partial<Draft> = isReplacement
      ? { kind: 'replace', title: `Delete ${subject}, which cannot be updated in place.`, undo: one.wayBack }
      : { kind: 'back-up', title: `Save the objects of ${subject} for the copy.` };
    return {
      before: before ? [{ ...before, ...first }] : [],
      after: after ? [{ ...after, title: `Create the objects of ${subject} again from the backup.` }] : [],
    };
  });
  return { before: parts.flatMap(({ before }) => before), after: parts.flatMap(({ after }) => after) };
}

function markClosing(drafts: Draft[], leg: Leg, { hits, breakingChanges }: LegContext): void {
  const writes = (draft: Draft): boolean =>
    draft.kind === 'replace' || (draft.kind === 'migrate' && Boolean(draft.runs));
  const isCertain = hits.some(({ issues }) => issues.some(({ effect }) => effect === 'pruned'));
  const [writing, install] = [drafts.find(writes), drafts.find(({ kind }) => kind === 'install')];
  const { procedures, install: byInstall } = leg.closing;
  const deleting = procedures?.kind === 'deleted' ? drafts.find(({ kind }) => kind === 'replace') : undefined;
  const closer = deleting ?? writing;
  if (closer) closer.closes = procedures;
  if (install) install.closes = byInstall;
  const pruning = writing ?? install;
  if (pruning && (isCertain || breakingChanges > 0)) pruning.closes ??= { kind: 'pruned', certain: isCertain };
}

/** Back up, mend, migrate, install, upgrade the operator, verify. */
export function stepsOf(leg: Leg, context: LegContext): Draft[] {
  const replacements = leg.procedures.filter(({ id }) => id === 'replace-crd');
  const migrations = leg.procedures.filter((one) => !replacements.includes(one));
  const recreating = aroundInstall([...replacements, ...context.copies]);
  const mend = mendStep(leg, context);
  const crds = [...leg.before.values()].flatMap(({ definition }) => crdsOf(definition));
  const checks = leg.installs.map(({ manifest }) => {
    const definition = toDefinition(manifest);
    return procedure('verify-release', {
      crds: crdsOf(definition),
      versions: definition.versions.map(({ name }) => name),
    });
  });
  const drafts = joined([
    ...(!context.previous || mend.length ? drafted('back-up', procedure('back-up', { crds })) : []),
    ...mend,
    ...prepareSteps(leg, context),
    ...drafted('migrate', ...migrations),
    ...recreating.before,
    ...installSteps(leg, context),
    ...recreating.after,
    operatorStep(leg, context),
    ...drafted('verify', ...checks).map((draft) => ({ ...draft, title: `Verify ${code(leg.tag)}.` })),
  ]);
  markClosing(drafts, leg, context);
  return drafts;
}
