import { asString, dig } from '../../base/json';
import { applySize } from '../../crd/apply-size';
import { toDefinition } from '../../crd/definition';
import { type Distance, distanceOf } from '../../migrate/plan/likeness';
import { managerOf } from '../../migrate/plan/live';
import type { DefinitionMatch, LiveDefinition, Position, Workload } from '../../migrate/plan/types';
import { namesIn } from '../../rules/procedures/choose';
import type { Release } from '../types';
import type { Copy, PlanHistory } from './copies';

/** Equal copies differ in size only by their labels. */
const LABEL_BYTES = 200;

/** Copies are loaded by how near their size is, and once one is equal only its likes still are. */
async function match({ name, manifest, stored }: LiveDefinition, copies: Copy[]): Promise<DefinitionMatch> {
  const live = toDefinition(manifest);
  const versionsOf = (one: { versions: { name: string }[] }): string => String(one.versions.map((v) => v.name).sort());
  const alike = copies.filter(({ outline }) => versionsOf(outline) === versionsOf(live));
  const size = applySize(toDefinition({ ...manifest, metadata: { name }, status: null }));
  const offBy = ({ outline }: Copy, bytes: number): number => Math.abs(outline.applySize - bytes);
  const measured: (Copy & Distance)[] = [];
  let equal: Copy | undefined;
  for (const copy of (alike.length ? alike : copies).toSorted((a, b) => offBy(a, size) - offBy(b, size))) {
    const definition = equal && offBy(copy, equal.outline.applySize) > LABEL_BYTES ? undefined : await copy.load();
    if (!definition) continue;
    const distance = distanceOf(live, definition);
    measured.push({ ...copy, ...distance });
    if (distance.substance + distance.docs === 0) equal ??= copy;
  }
  const least = Math.min(...measured.map(({ substance }) => substance));
  const best = measured.filter(({ substance, docs }) => substance === least && !(equal && docs));
  const releases = best.flatMap(({ tags }) => tags);
  return { name, releases, exact: least === 0, storedVersions: stored, manager: managerOf(manifest) };
}

const numbersOf = (version: string | undefined): string | undefined => /\d+\.\d+.*$/.exec(version ?? '')?.[0];

/** Whether a project only carries a copy of a group's CRDs: its address names another of its groups, and not this one. */
export function isBorrowed(name: string, { project }: PlanHistory, { definitions }: Release): boolean {
  const isNamed = (group: string): boolean =>
    namesIn(group).some((label) => `${project.name} ${project.source}`.includes(label));
  const group = definitions.find((definition) => definition.name === name)?.group;
  return group !== undefined && !isNamed(group) && definitions.some((other) => isNamed(other.group));
}

function operatorOf(workloads: readonly Workload[], charts: string[], releases: readonly Release[]) {
  for (const { name, chart, appVersion } of workloads) {
    if (!charts.includes(chart.replace(/-v?\d+\.\d+.*$/, ''))) continue;
    for (const version of [appVersion, chart].map(numbersOf)) {
      const release = version && releases.find(({ tag }) => numbersOf(tag) === version);
      if (release) return { release: release.tag, workload: name };
    }
  }
  return undefined;
}

/** Matches a cluster's definitions to a project's releases by what they say, since labels are often stale or absent. */
export async function locate(
  history: PlanHistory,
  copies: ReadonlyMap<string, Copy[]>,
  cluster: { definitions: LiveDefinition[]; workloads?: Workload[] },
  target: Release,
): Promise<Position> {
  const { releases, project } = history;
  const order = new Map(releases.map(({ tag }, index) => [tag, index]));
  const indexOf = (tag: string | undefined): number => order.get(tag ?? '') ?? -1;
  const matches: DefinitionMatch[] = [];
  for (const live of cluster.definitions) matches.push(await match(live, copies.get(live.name) ?? []));
  for (const found of matches) {
    found.releases.sort((a, b) => indexOf(a) - indexOf(b));
    if (!found.exact && isBorrowed(found.name, history, target)) found.untouched = 'foreign';
  }
  const own = matches.some(({ untouched }) => !untouched) ? matches.filter(({ untouched }) => !untouched) : matches;
  const lastSeen = new Map(
    own.map(({ name }) => [name, Math.max(...(copies.get(name) ?? []).flatMap(({ tags }) => tags.map(indexOf)))]),
  );
  const isRetiredAt = (name: string, tag: string): boolean => (lastSeen.get(name) ?? 0) < indexOf(tag);
  const matchedBy = ({ tag }: Release): number => own.filter((found) => found.releases.includes(tag)).length;
  const fitting = releases.filter(
    (release) =>
      matchedBy(release) > 0 &&
      own.every((found) => found.releases.includes(release.tag) || isRetiredAt(found.name, release.tag)),
  );

  const { chartCopies } = await history.snapshot(target.tag);
  const operator = operatorOf(
    cluster.workloads ?? [],
    [project.name, ...chartCopies.map(({ chart }) => chart)],
    releases,
  );
  const labelled = cluster.definitions.map(({ manifest }) =>
    asString(dig(manifest, 'metadata', 'labels', 'app.kubernetes.io/version')),
  );
  const hinted = new Set([operator?.release, ...labelled].map(numbersOf).filter(Boolean));
  const merits = (release: Release): number[] => [
    Number(indexOf(release.tag) <= indexOf(target.tag)),
    matchedBy(release),
    matchedBy(release) - release.definitions.length,
    Number(hinted.has(numbersOf(release.tag))),
    Number(!release.prerelease),
    indexOf(release.tag),
  ];
  const [best] = fitting.toSorted(
    (a, b) =>
      merits(b)
        .map((merit, at) => merit - (merits(a)[at] ?? 0))
        .find(Boolean) ?? 0,
  );
  // Of mixed definitions the oldest decides, unless the project has dropped it.
  const current = own.filter(({ name }) => !isRetiredAt(name, target.tag));
  const oldest = Math.min(...(current.length ? current : own).map((found) => indexOf(found.releases.at(-1))));
  const release = best?.tag ?? releases[oldest]?.tag ?? target.tag;

  for (const found of own) {
    if (isRetiredAt(found.name, release)) found.untouched = 'leftover';
    else if (indexOf(found.releases[0]) > indexOf(target.tag)) found.untouched = 'ahead';
  }
  const same = fitting.filter((other) => best && other.definitions.length === best.definitions.length);
  const isAhead = indexOf(operator?.release) > Math.max(indexOf(release), ...fitting.map(({ tag }) => indexOf(tag)));
  return {
    release,
    releases: same.map(({ tag }) => tag),
    mixed: !best,
    definitions: matches,
    operator: operator && { ...operator, ahead: isAhead },
  };
}
