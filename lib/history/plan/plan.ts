import { type Kubernetes, minorOf } from '../../admission/kubernetes';
import { UserError } from '../../base/error';
import { code, listOf } from '../../base/prose';
import type { Definition } from '../../crd/definition';
import { installedDefinition, type Snapshot } from '../../crd/snapshot';
import { type Leg, legsOf } from '../../migrate/plan/legs';
import { type Draft, draftsOf, toPlanStep } from '../../migrate/plan/step';
import { stepsOf } from '../../migrate/plan/steps';
import { emptySurvey, journeyOf, type Survey, surveyObjects } from '../../migrate/plan/survey';
import type { Blocker, ClusterState, Plan, Position } from '../../migrate/plan/types';
import { describeBlindSpot, describeBlocker } from '../../migrate/plan/wording';
import type { KnownRename, Report } from '../../report/types';
import { copyOf } from '../../rules/procedures/choose';
import { procedure } from '../../rules/procedures/registry';
import type { Procedure } from '../../rules/procedures/types';
import { findRelease } from '../tags';
import type { Release } from '../types';
import { copiesOf, type PlanHistory } from './copies';
import { sourceWords } from './source-words';
import { startOfCluster, startOfRelease } from './start';
import { kubernetesBlockers, type Start, stopsTo } from './stops';

export interface PlanRequest {
  to: string;
  /** A tag, or what is known of a cluster. */
  from: string | ClusterState;
  report(from: string, to: string, kubernetes?: Kubernetes): Promise<Report>;
  /** In place of the cluster's own. */
  kubernetes?: Kubernetes;
  renames?: readonly KnownRename[];
  /** The kubectl context that the commands name. */
  context?: string;
  /** Further arguments with which `crdlog show` reads the project as the plan did. */
  extraWords?: string[];
  /** Keep a result for each object, and not only for those with something to tell. */
  keepAll?: boolean;
  onCount?: (objects: number) => void;
}

/** Each installed definition at the target, under its own name or the one that it moved to. */
function heirsOf({ installed }: Start, { definitions }: Snapshot, { findings }: Report): Map<string, Definition> {
  const byName = new Map(definitions.map((source) => [source.name, installedDefinition(source)]));
  const moves = findings.filter(({ rule }) => rule === 'crd-renamed' || rule === 'crd-removed');
  return new Map(
    [...installed.keys()].flatMap((name) => {
      const heir = byName.get(name) ?? byName.get(moves.find(({ crd }) => crd === name)?.movedTo ?? '');
      return heir ? [[name, heir]] : [];
    }),
  );
}

/** What is known by the time that the steps are written. */
interface Course {
  history: PlanHistory;
  request: PlanRequest;
  start: Start & { position?: Position };
  legs: Leg[];
  report: Report;
  heirs: ReadonlyMap<string, Definition>;
  /** Undefined where no objects were read. */
  survey?: Survey;
}

/** The definitions that the target lacks: the copies to make of their objects, and what is left to the reader. */
function departures({ start, heirs, survey }: Course, leg: Leg): { copies: Procedure[]; last: Draft[] } {
  const gone = [...start.installed.keys()].filter((name) => heirs.get(name)?.name !== name);
  const copies: Procedure[] = [];
  const last: Draft[] = [];
  for (const name of gone) {
    const [old, heir] = [leg.before.get(name)?.definition, heirs.get(name)];
    if (!old || !heir || survey?.counts.get(name) === 0) continue;
    // Objects under the new name may be copies already, which a second copy would run into.
    const copy = survey?.counts.get(heir.name) ? undefined : copyOf(old, heir);
    if (copy?.id === 'copy-objects') copies.push(copy);
    else
      last.push({
        kind: 'copy',
        title: `See that each object of ${code(name)} has its counterpart in ${code(heir.name)}.`,
      });
  }
  const detail =
    'No step deletes a CRD that the project dropped, since that deletes its objects and whatever they own. Take them out of use first.';
  if (gone.length) last.push({ kind: 'retire', title: `Stop using ${listOf(gone.map(code), 4)}.`, detail });
  return { copies, last };
}

function kubernetesCheck({ start, report }: Course): Draft[] {
  const { from, to } = report.kubernetes;
  if (start.kubernetes || !to.lowest || to.lowest === from.lowest) return [];
  const check = procedure('check-kubernetes', { crds: [], minor: minorOf(to.lowest) });
  return check ? draftsOf('check', check) : [];
}

function writeSteps(course: Course): Pick<Plan, 'steps' | 'wayBackCloses'> {
  const { history, request, start, legs, report, survey } = course;
  const indexOf = (tag: string | undefined): number => history.releases.findIndex((release) => release.tag === tag);
  const { definitions = [], operator } = start.position ?? {};
  const managers = new Map(
    definitions.flatMap(({ name, manager, untouched }) => (manager && !untouched ? [[name, manager]] : [])),
  );
  const since = new Map(report.findings.map((finding) => [finding.id, finding.since]));
  const breaking = report.changes.filter(({ severity }) => severity === 'breaking');
  const isAllSeen = survey?.unseen.length === 0;
  const drafts = legs.flatMap((leg, index) => {
    const here = legs[index - 1]?.tag ?? start.from.tag;
    const { copies, last } = leg === legs.at(-1) ? departures(course, leg) : { copies: [], last: [] };
    const isBrought = (id: string): boolean => {
      const at = indexOf(since.get(id) ?? report.to);
      return at > indexOf(here) && at <= indexOf(leg.tag);
    };
    const own = stepsOf(leg, {
      previous: legs[index - 1]?.snapshot,
      source: [...sourceWords(history.project), ...(request.extraWords ?? [])],
      managers,
      hits: survey?.results.filter(({ release }) => release === leg.tag) ?? [],
      breakingChanges: isAllSeen ? 0 : breaking.filter(({ findings }) => findings.some(isBrought)).length,
      copies,
      operatorAt: indexOf(operator?.release) >= indexOf(leg.tag) ? operator?.release : undefined,
    });
    return [...(index === 0 ? kubernetesCheck(course) : []), ...own, ...last].map((draft) => ({ draft, tag: leg.tag }));
  });
  const closer = drafts.findIndex(({ draft }) => draft.closes);
  const closing = drafts[closer]?.draft.closes;
  return {
    steps: drafts.map(({ draft, tag }) => toPlanStep(draft, tag, request.context)),
    wayBackCloses: closing ? { ...closing, step: closer + 1 } : null,
  };
}

function blockersOf({ start, legs, report }: Course, target: Release): Blocker[] {
  if (legs.length === 0) return [];
  const refused = report.findings.filter(
    ({ rule, severity, crd }) => rule === 'crd-rejected' && severity === 'breaking' && start.takes(target, crd),
  );
  return [
    ...kubernetesBlockers(target, start),
    ...refused.map(
      ({ crd, error, message }): Blocker => ({ kind: 'refused', release: target.tag, crd, error: error ?? message }),
    ),
    ...legs.flatMap(({ blockers }) => blockers),
  ];
}

const blindPlan = (to: string): Omit<Plan, 'unseen'> => ({
  schemaVersion: 1,
  from: null,
  to,
  stops: [to],
  basis: 'cluster',
  outcome: 'partial',
  breakingChanges: 0,
  summary: emptySurvey().summary,
  results: [],
  blockers: [],
  steps: [],
  wayBackCloses: null,
});

/** The one way in for `crdlog plan` and for the page's Plan tab. */
export async function planUpgrade(history: PlanHistory, request: PlanRequest): Promise<Plan> {
  const { releases } = history;
  const target = findRelease(history, request.to);
  if (target.gap)
    throw new UserError(`${code(target.tag)} is a gap in the record. ${target.gap} Choose another release.`);
  const cluster = typeof request.from === 'string' ? undefined : request.from;
  const worded = (spots: Survey['unseen']): Plan['unseen'] =>
    spots.map((spot) => ({ ...spot, message: describeBlindSpot(spot) }));
  if (cluster?.unseen?.some(({ what }) => what === 'definitions'))
    return { ...blindPlan(target.tag), context: request.context, unseen: worded(cluster.unseen) };

  const copies = copiesOf(history);
  const kubernetes = request.kubernetes ?? cluster?.kubernetes;
  const found = cluster
    ? await startOfCluster(history, copies, cluster, target)
    : await startOfRelease(history, findRelease(history, String(request.from)));
  const start: Course['start'] = { ...found, kubernetes };
  const { from, position, installed } = start;
  if (releases.indexOf(from) > releases.indexOf(target))
    throw new UserError(
      `The upgrade would start at ${code(from.tag)}, which is later than ${code(target.tag)}. A plan only goes forward: choose a later release.`,
    );

  const isThere =
    from === target && (position?.definitions.every(({ exact, untouched }) => exact || untouched) ?? true);
  const legs = legsOf(installed, isThere ? [] : await stopsTo(history, copies, start, target));
  const report = await request.report(from.tag, target.tag, kubernetes);
  const to = legs.at(-1)?.snapshot ?? (await history.snapshot(target.tag));
  const heirs = heirsOf(start, to, report);
  const journeys = [...installed].map(([name, { definition }]) => journeyOf(definition, heirs.get(name), legs));
  const { renames, keepAll = false, onCount } = request;
  const survey =
    cluster?.list &&
    (await surveyObjects(cluster.list, journeys, {
      to,
      tag: target.tag,
      report,
      renames,
      kubernetes,
      legs,
      keepAll,
      onCount,
    }));

  const course: Course = { history, request, start, legs, report, heirs, survey };
  const blockers = blockersOf(course, target);
  const { summary, results, unseen: missed } = survey ?? emptySurvey();
  const unseen = worded([...(cluster?.unseen ?? []), ...missed]);
  const breakingChanges = report.headline.counts.breaking;
  const breaks = blockers.length > 0 || (survey ? summary.rejected + summary.pruned : breakingChanges) > 0;
  return {
    schemaVersion: 1,
    from: from.tag,
    to: target.tag,
    stops: legs.map(({ tag }) => tag),
    basis: survey ? 'cluster' : cluster ? 'definitions' : 'history',
    outcome: breaks ? 'breaks' : unseen.length ? 'partial' : 'clear',
    context: request.context,
    kubernetes,
    position,
    breakingChanges,
    summary,
    unseen,
    blockers: blockers.map((blocker) => ({ ...blocker, message: describeBlocker(blocker) })),
    ...(blockers.length ? { steps: [], wayBackCloses: null } : writeSteps(course)),
    results,
  };
}
