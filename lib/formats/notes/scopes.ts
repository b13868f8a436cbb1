import { groupBy } from '../../base/group';
import { isWithin } from '../../crd/path';
import { changesOf, type ResolvedChange, resolveChanges } from '../../report/changes';
import { versionName } from '../../report/headline';
import type { Report, VersionMigration } from '../../report/types';
import { type Finding, isLoud } from '../../rules/finding';

/** The kinds that go from one API version to the same other one. */
export interface VersionMove {
  from: string;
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

/** Of the definitions that need a newer cluster, only those that set the release's new minimum call for a step. */
function needsStep({ rule, crd, path, harm, procedures }: Finding, { kubernetes, definitions }: Report): boolean {
  if (rule !== 'needs-newer-kubernetes')
    return harm === 'upgrade-blocked' || harm === 'install-hazard' || (path === null && procedures !== undefined);
  const lowest = definitions.find(({ name }) => name === crd)?.next?.kubernetes.lowest;
  return lowest === kubernetes.to.lowest && lowest !== kubernetes.from.lowest;
}

/** Whether it is the end of an API version whose manifests the notes move to another. */
export const forcesMove = ({ crd, version, path, harm }: Finding, migrations: readonly VersionMigration[]): boolean =>
  harm === 'api-gone' &&
  path === null &&
  migrations.some((migration) => migration.forced && migration.crd === crd && versionName(migration.from) === version);

function shelfOf(change: ResolvedChange, report: Report, isMove: boolean): Shelf {
  const [lead] = change.findings;
  if (lead.affects === 'status') return change.severity === 'docs' ? 'docs' : 'status';
  if (DEPRECATIONS.has(lead.rule) && change.severity !== 'breaking') return 'deprecations';
  if (isMove && lead.rule === 'field-undeclared') return 'table';
  if (!isLoud(change)) {
    return change.severity === 'docs' ? 'docs' : ADDITIONS.has(lead.rule) ? 'additions' : 'compatible';
  }
  if (!isMove && change.findings.some((finding) => needsStep(finding, report))) return 'steps';
  if (change.findings.every((finding) => forcesMove(finding, report.migrations))) return 'steps';
  return change.findings.every(fitsTable) ? 'table' : 'effects';
}

function scopeOf(changes: ResolvedChange[], report: Report, move?: VersionMove): Scope {
  const isMove = move !== undefined || report.apiVersions !== undefined;
  return { move, changes, shelves: Object.fromEntries(groupBy(changes, (change) => shelfOf(change, report, isMove))) };
}

/** The upgrade itself, then each move between two API versions. */
export function scopesOf(report: Report): [Scope, ...Scope[]] {
  const moves = groupBy(
    report.migrations,
    ({ from, to, forced }) => `${versionName(from)} ${versionName(to)} ${forced}`,
  );
  return [
    scopeOf(resolveChanges(report), report),
    ...Array.from(moves.values(), (migrations) => {
      const [{ from, to, forced }] = migrations;
      // The heading gives the versions, so a finding need not say that its own is an alpha.
      const findings = migrations.flatMap((it) => it.findings).map((it) => ({ ...it, alpha: undefined }));
      const move = { from: versionName(from), to: versionName(to), forced, migrations };
      return scopeOf(resolveChanges({ findings, changes: changesOf(findings) }), report, move);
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
