import { versionOf } from '../crd/definition';
import { type ChartCopy, installedDefinition, type Snapshot, type SnapshotDefinition } from '../crd/snapshot';
import type { Finding } from '../rules/finding';
import type { DefinitionContext, RemovalContext, Waypoint } from '../rules/rule';
import { bumpOf } from './bump';
import { conclude, type ReportDraft } from './conclude';
import { ask, inReportOrder } from './findings';
import { migrationsOf } from './migrations';
import { noticesOf } from './notices';
import { kubernetesRange, outlineOf } from './outline';
import { pairDefinitions } from './pairs';
import { schemaFindings } from './schema-findings';
import type { CompareOptions, OutlinedRelease, Report } from './types';

const waypoints = (releases: readonly OutlinedRelease[] | undefined, name: string): Waypoint[] =>
  (releases ?? []).flatMap(({ tag, definitions }) =>
    definitions.filter((outline) => outline.name === name).map(({ versions }) => ({ tag, versions })),
  );

function surroundings(name: string, [old, next]: [Snapshot, Snapshot]): RemovalContext {
  const copies = ({ chartCopies }: Snapshot): ChartCopy[] => chartCopies.filter((copy) => copy.name === name);
  const unreadable = next.problems.filter(({ file }) => !old.problems.some((known) => known.file === file));
  return {
    oldChartCopies: copies(old),
    nextChartCopies: copies(next),
    unreadable: unreadable.map(({ file }) => file),
    snapshots: { old, next },
  };
}

function pairFindings(
  pair: [SnapshotDefinition, SnapshotDefinition],
  snapshots: [Snapshot, Snapshot],
  options: CompareOptions,
): Finding[] {
  const [old, next] = [installedDefinition(pair[0]), installedDefinition(pair[1])];
  const proofs = options.proofs ?? true;
  const context: DefinitionContext = {
    old,
    next,
    proofs,
    hasHistory: options.earlier !== undefined,
    earlier: waypoints(options.earlier, old.name),
    between: waypoints(options.between, old.name),
    ...surroundings(old.name, snapshots),
  };
  const inVersions = old.versions.flatMap((oldVersion) => {
    const nextVersion = versionOf(next, oldVersion.name);
    if (!oldVersion.served || !nextVersion?.served) return [];
    const both = { old, next, oldVersion, nextVersion, proofs };
    const hidden = pair.flatMap((side) => side.hidden ?? []).filter(({ version }) => version === oldVersion.name);
    return [
      ...ask({ crd: old.name, version: oldVersion.name, sides: [old, next] }, (rule) => rule.version?.(both)),
      ...schemaFindings(both, { renames: options.renames, hidden: hidden.map(({ path }) => path) }),
    ];
  });
  return [...ask({ crd: old.name, sides: [old, next] }, (rule) => rule.definition?.(context)), ...inVersions];
}

function pairOutline(
  old: SnapshotDefinition | undefined,
  next: SnapshotDefinition | undefined,
): ReportDraft['definitions'][number] {
  const [before, after] = [old && outlineOf(old), next && outlineOf(next)];
  return {
    name: (before ?? after)?.name ?? '',
    kind: (after ?? before)?.kind ?? '',
    old: before,
    next: after,
  };
}

/** Everything that differs between two snapshots, and what it means for the people who use them. */
export function compareSnapshots(old: Snapshot, next: Snapshot, options: CompareOptions): Report {
  const { from, to, renames = [] } = options;
  const pairs = pairDefinitions(old, next, renames);
  const entries = [
    ...pairs.shared.map((pair) => ({
      old: pair[0],
      next: pair[1],
      findings: pairFindings(pair, [old, next], options),
    })),
    ...(next.gap ? [] : pairs.removed).map((gone) => ({
      old: gone,
      next: undefined,
      findings: ask({ crd: gone.name }, (rule) =>
        rule.removed?.(installedDefinition(gone), surroundings(gone.name, [old, next])),
      ),
    })),
    ...(old.gap ? [] : pairs.added).map((fresh) => ({
      old: undefined,
      next: fresh,
      findings: ask({ crd: fresh.name }, (rule) =>
        rule.added?.(installedDefinition(fresh), old.definitions.map(installedDefinition)),
      ),
    })),
  ];
  const findings = inReportOrder(entries.flatMap((entry) => entry.findings));
  const definitions = entries
    .map((entry) => pairOutline(entry.old, entry.next))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const problems = [...old.problems, ...next.problems];
  const rangeOf = (side: 'old' | 'next'): Report['kubernetes']['from'] =>
    kubernetesRange(definitions.flatMap((pair) => pair[side] ?? []));
  return conclude({
    schemaVersion: 1,
    from,
    to,
    findings,
    problems: [...new Map(problems.map((problem) => [`${problem.file} ${problem.message}`, problem])).values()],
    definitions,
    migrations: pairs.shared.flatMap(([before, after]) =>
      migrationsOf(installedDefinition(before), installedDefinition(after), { renames }),
    ),
    kubernetes: { from: rangeOf('old'), to: rangeOf('next') },
    notices: noticesOf(
      [
        [from, old],
        [to, next],
      ],
      pairs,
      options.earlier !== undefined,
    ),
    bump: bumpOf(from, to),
  });
}
