import { definitionOn } from '../admission/install/older';
import { type Definition, versionOf } from '../crd/definition';
import { installedDefinition, type Snapshot, type SnapshotDefinition } from '../crd/snapshot';
import { type KindsAround, kindsAround } from '../diff/successors/surroundings';
import type { Finding } from '../rules/finding';
import { leftHelmTemplates } from '../rules/helm/left-helm-templates';
import { chartUpgrades, ownedCopy } from '../rules/helm/upgrades';
import type { DefinitionContext, RemovalContext, Waypoint } from '../rules/rule';
import { bumpOf } from './bump';
import { conclude, type ReportDraft } from './conclude';
import { ask, inReportOrder } from './findings';
import { migrationsOf } from './migrations';
import { noticesOf } from './notices';
import { kubernetesNotices } from './on-kubernetes';
import { kubernetesRange, outlineOf } from './outline';
import { pairDefinitions } from './pairs';
import { illustrate } from './rewrites/illustrate';
import { schemaFindings } from './schema-findings';
import { skippedCrds, skippedCrdsNotice } from './skipped-crds';
import type { CompareOptions, OutlinedRelease, Report } from './types';

const waypoints = (releases: readonly OutlinedRelease[] | undefined, name: string): Waypoint[] =>
  (releases ?? []).flatMap(({ tag, definitions }) =>
    definitions.filter((outline) => outline.name === name).map(({ versions }) => ({ tag, versions })),
  );

function surroundings([old, next]: [Snapshot, Snapshot]): RemovalContext {
  const unreadable = next.problems.filter(({ file }) => !old.problems.some((known) => known.file === file));
  return {
    unreadable: unreadable.map(({ file }) => file),
    snapshots: { old, next },
  };
}

function pairFindings(
  pair: [SnapshotDefinition, SnapshotDefinition],
  snapshots: [Snapshot, Snapshot],
  options: CompareOptions,
  kinds: KindsAround,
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
    ...surroundings(snapshots),
  };
  const { kubernetes } = options;
  const kept = { old: definitionOn(old, kubernetes), next: definitionOn(next, kubernetes) };
  const inVersions = kept.old.versions.flatMap((oldVersion) => {
    const nextVersion = versionOf(kept.next, oldVersion.name);
    if (!oldVersion.served || !nextVersion?.served) return [];
    const both = { ...kept, oldVersion, nextVersion, proofs };
    const hidden = pair.flatMap((side) => side.hidden ?? []).filter(({ version }) => version === oldVersion.name);
    return [
      ...ask({ crd: old.name, version: oldVersion.name, sides: [old, next] }, (rule) => rule.version?.(both)),
      ...schemaFindings(both, { renames: options.renames, kinds, hidden: hidden.map(({ path }) => path) }),
    ];
  });
  const install = { old: pair[0], next: pair[1], kubernetes };
  return [
    ...ask({ crd: old.name, sides: [old, next] }, (rule) => rule.definition?.(context) ?? rule.install?.(install)),
    ...inVersions,
  ];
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
  const { from, to, renames = [], kubernetes } = options;
  const pairs = pairDefinitions(old, next, renames);
  // A gap removes nothing, but Helm still deletes what a chart has stopped rendering.
  const leftChart = ({ name }: SnapshotDefinition): boolean =>
    chartUpgrades(name, { old, next }).some((upgrade) => ownedCopy(upgrade.old) && upgrade.next);
  const removed = next.gap
    ? pairs.removed.filter(leftChart)
    : pairs.removed.filter(({ name }) => !next.unread?.includes(name));
  const kinds = kindsAround(old.definitions, next.definitions);
  const entries = [
    ...pairs.shared.map((pair) => ({
      old: pair[0],
      next: pair[1],
      findings: pairFindings(pair, [old, next], options, kinds),
    })),
    ...removed.map((gone) => ({
      old: gone,
      next: undefined,
      findings: ask(
        { crd: gone.name },
        (rule) => rule.removed?.(installedDefinition(gone), surroundings([old, next])),
        next.gap ? [leftHelmTemplates] : undefined,
      ),
    })),
    ...(old.gap ? [] : pairs.added).map((fresh) => ({
      old: undefined,
      next: fresh,
      findings: ask(
        { crd: fresh.name },
        (rule) =>
          rule.added?.(installedDefinition(fresh)) ??
          rule.install?.({ next: fresh, others: old.definitions, kubernetes }),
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
  const skippedByHelm = skippedCrds(findings, old, next);
  const asKept = (side: SnapshotDefinition): Definition => definitionOn(installedDefinition(side), kubernetes);
  const report = conclude({
    schemaVersion: 1,
    from,
    to,
    findings,
    problems: [...new Map(problems.map((problem) => [`${problem.file} ${problem.message}`, problem])).values()],
    definitions,
    migrations: pairs.shared.flatMap(([before, after]) =>
      migrationsOf(asKept(before), asKept(after), { renames, kinds }),
    ),
    kubernetes: { from: rangeOf('old'), to: rangeOf('next') },
    ...(kubernetes && { judgedAs: kubernetes }),
    notices: [
      ...(kubernetes ? kubernetesNotices(kubernetes, pairs.shared, findings) : []),
      ...skippedByHelm.map(skippedCrdsNotice),
      ...noticesOf(
        [
          [from, old],
          [to, next],
        ],
        pairs,
        options.earlier !== undefined,
      ),
    ],
    bump: bumpOf(from, to),
    ...(skippedByHelm.length > 0 && { skippedByHelm }),
  });
  return options.proofs === false ? report : illustrate(report, old, next);
}
