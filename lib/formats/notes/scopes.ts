import { distinct, groupBy } from '../../base/group';
import { memoiseObject } from '../../base/memo';
import { code, listOf } from '../../base/prose';
import { isWithin } from '../../crd/path';
import { changesOf, type ResolvedChange, resolveChanges } from '../../report/changes';
import { versionName } from '../../report/headline';
import type { Report, VersionMigration } from '../../report/types';
import { type Finding, isLoud } from '../../rules/finding';
import { kindsText, type Writing } from './writing';

/** The kinds that go to the same API version. */
export interface VersionMove {
  /** The versions that they come from. */
  from: string[];
  to: string;
  forced: boolean;
  migrations: VersionMigration[];
}

/** Where the notes tell a change. */
export type Shelf = 'steps' | 'table' | 'effects' | 'deprecations' | 'additions' | 'compatible' | 'status' | 'docs';

/** The changes that come at one time: with the upgrade itself, or with a move to another API version. */
export interface Scope {
  move?: VersionMove;
  changes: ResolvedChange[];
  shelves: Partial<Record<Shelf, ResolvedChange[]>>;
}

const REMOVALS = new Set(['field-removed', 'field-undeclared']);
const ADDITIONS = new Set(['field-added', 'crd-added', 'version-added']);
const DEPRECATIONS = new Set(['field-deprecated', 'version-deprecated']);

export const isRemoval = ({ rule }: Finding): boolean => REMOVALS.has(rule);

/** Whether the table says all there is to say: the field went, or its value converts exactly. */
const fitsTable = (finding: Finding): boolean =>
  finding.rule === 'field-removed' ||
  (finding.successors ?? []).some(
    ({ from, certain, conversion }) => from === finding.path && certain && conversion?.kind !== 'manual',
  );

const pairsByName = memoiseObject((pairs: Report['definitions']) => new Map(pairs.map((pair) => [pair.name, pair])));

const migrationsByName = memoiseObject((migrations: readonly VersionMigration[]) =>
  groupBy(migrations, ({ crd }) => crd),
);

/** The one of `migrations` that leaves a finding's API version. */
export const migrationFrom = (
  { crd, version }: Finding,
  migrations: readonly VersionMigration[],
): VersionMigration | undefined =>
  migrationsByName(migrations)
    .get(crd)
    ?.find(({ from }) => versionName(from) === version);

/** Of the definitions that need a newer cluster, only those that set the release's new minimum call for a step. */
function needsStep({ rule, crd, path, harm, procedures }: Finding, { kubernetes, definitions }: Report): boolean {
  if (rule !== 'needs-newer-kubernetes')
    return harm === 'upgrade-blocked' || harm === 'install-hazard' || (path === null && procedures !== undefined);
  const lowest = pairsByName(definitions).get(crd)?.next?.kubernetes.lowest;
  return lowest === kubernetes.to.lowest && lowest !== kubernetes.from.lowest;
}

/** Whether it is the end of an API version whose manifests the notes move to another. */
export const forcesMove = (finding: Finding, migrations: readonly VersionMigration[]): boolean =>
  finding.harm === 'api-gone' && finding.path === null && Boolean(migrationFrom(finding, migrations)?.forced);

/** Whether an old API version loses fields, because objects are stored as one that lacks them. */
export const isDivergence = ({ severity, findings: [{ rule, affects }] }: ResolvedChange): boolean =>
  severity === 'breaking' && rule === 'versions-diverge' && affects === 'manifests';

export const sourcesText = ({ from }: VersionMove): string => listOf(from.map(code), 5, 'or');

function shelfOf(change: ResolvedChange, report: Report, isMove: boolean): Shelf {
  const [lead] = change.findings;
  if (lead.affects === 'status') return change.severity === 'docs' ? 'docs' : 'status';
  if (DEPRECATIONS.has(lead.rule) && change.severity !== 'breaking') return 'deprecations';
  if (isMove && lead.rule === 'field-undeclared') return 'table';
  if (!isLoud(change)) {
    return change.severity === 'docs' ? 'docs' : ADDITIONS.has(lead.rule) ? 'additions' : 'compatible';
  }
  if (isDivergence(change)) return 'steps';
  if (!isMove && change.findings.some((finding) => needsStep(finding, report))) return 'steps';
  // The release as a whole needed that cluster before.
  if (lead.rule === 'needs-newer-kubernetes' && !report.judgedAs) return 'compatible';
  if (change.findings.every((finding) => forcesMove(finding, report.migrations))) return 'steps';
  return change.findings.every(fitsTable) ? 'table' : 'effects';
}

function scopeOf(changes: ResolvedChange[], report: Report, move?: VersionMove): Scope {
  const isMove = move !== undefined || report.apiVersions !== undefined;
  return { move, changes, shelves: Object.fromEntries(groupBy(changes, (change) => shelfOf(change, report, isMove))) };
}

const placeKey = ({ crd, path }: Finding): string => `${crd} ${path}`;

/** The upgrade itself, then each move to another API version. */
export function scopesOf(report: Report): [Scope, ...Scope[]] {
  const moves = groupBy(report.migrations, ({ to, forced }) => `${versionName(to)} ${forced}`);
  const told = new Set(report.changes.map(({ id }) => id));
  const added = new Set(report.findings.filter(({ rule }) => rule === 'field-added').map(placeKey));
  return [
    scopeOf(resolveChanges(report), report),
    ...Array.from(moves.values(), (migrations) => {
      const [{ to, forced }] = migrations;
      // Only what the latest of the old versions lacks is news.
      const additions = [...groupBy(migrations, ({ crd }) => crd).values()]
        .flatMap((own) => own.map((it) => it.additions ?? []).reduce((a, b) => (b.length < a.length ? b : a)))
        .filter((addition) => !added.has(placeKey(addition)))
        .map((addition) => ({ ...addition, version: null }));
      // The heading gives the versions, so a finding need not say that its own is an alpha.
      const findings = [...migrations.flatMap((it) => it.findings), ...additions].map((it) => ({
        ...it,
        alpha: undefined,
      }));
      const move = {
        from: distinct(migrations.map(({ from }) => versionName(from))),
        to: versionName(to),
        forced,
        migrations,
      };
      // What the upgrade itself does to the new version shows between the two versions too, and is told once.
      const changes = changesOf(findings).filter(({ id }) => !told.has(id));
      return scopeOf(resolveChanges({ findings, changes }), report, move);
    }),
  ];
}

/** Whether a field is new only because a scope's old fields moved to it, or into it. */
export function destinationTest({ changes }: Scope): (finding: Finding) => boolean {
  const arrivals = changes.flatMap(({ findings }) =>
    findings.flatMap(({ crd, successors = [] }) =>
      successors.flatMap((successor) => (successor.certain ? { crd: successor.crd ?? crd, to: successor.to } : [])),
    ),
  );
  const byDefinition = groupBy(arrivals, ({ crd }) => crd);
  return ({ crd, path }) => path !== null && (byDefinition.get(crd) ?? []).some(({ to }) => isWithin(to, path));
}

/** The kinds that make a move, where the notes cover others too. */
export const moversText = ({ migrations }: VersionMove, { definitions }: Report, writing: Writing): string | false =>
  distinct(migrations.map(({ crd }) => crd)).length < definitions.length && kindsText(migrations, writing);
