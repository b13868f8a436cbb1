import { definitionOn } from '../admission/install/older';
import { memoiseObject } from '../base/memo';
import { type Definition, versionOf } from '../crd/definition';
import { installedDefinition, type Snapshot, type SnapshotDefinition } from '../crd/snapshot';
import { type KindsAround, kindsAround } from '../diff/successors/surroundings';
import { RULES } from '../rules/catalogue';
import type { Finding } from '../rules/finding';
import { leftHelmTemplates } from '../rules/helm/left-helm-templates';
import { chartCopiesOf, chartUpgrades, ownedCopy } from '../rules/helm/upgrades';
import type { DefinitionContext, RemovalContext, Waypoint } from '../rules/rule';
import { bumpOf } from './bump';
import { conclude, type ReportDraft } from './conclude';
import { ask, inReportOrder } from './findings';
import { migrationsOf } from './migrations';
import { noticesOf } from './notices';
import { kubernetesNotices } from './on-kubernetes';
import { kubernetesRange, outlineOf } from './outline';
import { isUnchanged, pairDefinitions } from './pairs';
import { illustrate } from './rewrites/illustrate';
import { schemaFindings } from './schema-findings';
import { skippedCrds, skippedCrdsNotice } from './skipped-crds';
import type { CompareOptions, DefinitionOutline, OutlinedRelease, Report } from './types';

const outlinesByName = memoiseObject(
  (outlines: readonly DefinitionOutline[]) => new Map(outlines.map((outline) => [outline.name, outline])),
);

const waypoints = (releases: readonly OutlinedRelease[] | undefined, name: string): Waypoint[] =>
  (releases ?? []).flatMap(({ tag, definitions }) => {
    const versions = outlinesByName(definitions).get(name)?.versions;
    return versions ? { tag, versions } : [];
  });

/** The rules that can find something in an unchanged definition, because its chart changed. */
const CLUSTER_RULES = RULES.filter(({ affects }) => affects === 'cluster');

function surroundings(old: Snapshot, next: Snapshot): RemovalContext {
  const known = new Set(old.problems.map(({ file }) => file));
  const unreadable = next.problems.filter(({ file }) => !known.has(file));
  return {
    unreadable: unreadable.map(({ file }) => file),
    snapshots: { old, next },
  };
}

type Pair = [SnapshotDefinition, SnapshotDefinition];

function contextOf([old, next]: Pair, around: RemovalContext, options: CompareOptions): DefinitionContext {
  return {
    old: installedDefinition(old),
    next: installedDefinition(next),
    proofs: options.proofs ?? true,
    hasHistory: options.earlier !== undefined,
    earlier: waypoints(options.earlier, old.name),
    between: waypoints(options.between, old.name),
    ...around,
  };
}

function chartFindings(pair: Pair, around: RemovalContext, options: CompareOptions): Finding[] {
  const [{ name }] = pair;
  if (Object.values(around.snapshots).every((snapshot) => chartCopiesOf(snapshot, name).length === 0)) return [];
  const context = contextOf(pair, around, options);
  return ask({ crd: name, sides: [context.old, context.next] }, (rule) => rule.definition?.(context), CLUSTER_RULES);
}

function pairFindings(pair: Pair, around: RemovalContext, options: CompareOptions, kinds: KindsAround): Finding[] {
  const context = contextOf(pair, around, options);
  const { old, next, proofs } = context;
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

/** An unchanged definition's outline is the same on both sides, but for its file. */
function unchangedOutlines([old, next]: Pair, stored: readonly DefinitionOutline[] = []): DefinitionOutline[] {
  const { name, kind, group, versions, applySize, kubernetes } = outlinesByName(stored).get(old.name) ?? outlineOf(old);
  return [old, next].map(({ file }) => ({ name, kind, group, file, versions, applySize, kubernetes }));
}

function pairOutline([before, after]: (DefinitionOutline | undefined)[]): ReportDraft['definitions'][number] {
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
  const around = surroundings(old, next);
  const changed = new Set(pairs.shared.filter((pair) => !isUnchanged(pair)));
  const entries = [
    ...pairs.shared.map((pair) =>
      changed.has(pair)
        ? { outlines: pair.map(outlineOf), findings: pairFindings(pair, around, options, kinds) }
        : { outlines: unchangedOutlines(pair, options.outlines), findings: chartFindings(pair, around, options) },
    ),
    ...removed.map((gone) => ({
      outlines: [outlineOf(gone), undefined],
      findings: ask(
        { crd: gone.name },
        (rule) => rule.removed?.(installedDefinition(gone), around),
        next.gap ? [leftHelmTemplates] : undefined,
      ),
    })),
    ...(old.gap ? [] : pairs.added).map((fresh) => ({
      outlines: [undefined, outlineOf(fresh)],
      findings: ask(
        { crd: fresh.name },
        (rule) =>
          rule.added?.(installedDefinition(fresh)) ??
          rule.install?.({ next: fresh, others: old.definitions, kubernetes }),
      ),
    })),
  ];
  const findings = inReportOrder(entries.flatMap((entry) => entry.findings));
  const definitions = entries.map((entry) => pairOutline(entry.outlines)).sort((a, b) => (a.name < b.name ? -1 : 1));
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
    migrations: [...changed].flatMap(([before, after]) =>
      migrationsOf(asKept(before), asKept(after), { renames, kinds }, waypoints(options.between, before.name)),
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
