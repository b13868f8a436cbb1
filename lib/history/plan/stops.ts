import { type Kubernetes, minorOf } from '../../admission/kubernetes';
import type { SnapshotDefinition } from '../../crd/snapshot';
import type { Installed, Stop } from '../../migrate/plan/legs';
import { type Candidate, routeOf, type Shape } from '../../migrate/plan/route';
import type { Blocker } from '../../migrate/plan/types';
import { storageOf } from '../../rules/procedures/stops';
import type { Release } from '../types';
import type { Copy, PlanHistory } from './copies';

export interface Start {
  from: Release;
  installed: ReadonlyMap<string, Installed>;
  /** Whether to install a release's copy of a definition. */
  takes(release: Release, name: string): boolean;
  /** The definitions to which the cluster's installer adds a webhook that the release's files lack. */
  injected: ReadonlySet<string>;
  kubernetes?: Kubernetes;
}

/** The definitions of a release that this version of Kubernetes cannot install. */
export function kubernetesBlockers(release: Release, { kubernetes, takes }: Start): Blocker[] {
  if (!kubernetes) return [];
  return release.definitions.flatMap(({ name: crd, kubernetes: { lowest, highest } }): Blocker[] => {
    const isTooOld = lowest !== null && minorOf(kubernetes) < minorOf(lowest);
    const isTooNew = highest !== null && minorOf(kubernetes) > minorOf(highest);
    const blocker = {
      kind: 'kubernetes',
      release: release.tag,
      crd,
      lowest,
      highest: isTooNew ? highest : null,
    } as const;
    return takes(release, crd) && (isTooOld || isTooNew) ? [blocker] : [];
  });
}

async function candidateOf(release: Release, copies: ReadonlyMap<string, Copy[]>, start: Start): Promise<Candidate> {
  const crds = new Map<string, Shape>();
  for (const { name, versions } of release.definitions) {
    const stored = start.installed.get(name)?.stored;
    if (!stored || !start.takes(release, name)) continue;
    // Only an outline is at hand, and a webhook matters only where there is something to convert.
    const mayConvert = versions.length > 1 && stored.some((version) => version !== storageOf(versions));
    const copy = mayConvert ? copies.get(name)?.find(({ tags }) => tags.includes(release.tag)) : undefined;
    crds.set(name, { versions, webhook: start.injected.has(name) || Boolean((await copy?.load())?.conversionWebhook) });
  }
  return { tag: release.tag, crds };
}

/** The releases to install, ending with `target`. */
export async function stopsTo(
  history: PlanHistory,
  copies: ReadonlyMap<string, Copy[]>,
  start: Start,
  target: Release,
): Promise<Stop[]> {
  const { releases } = history;
  const usable = releases
    .slice(releases.indexOf(start.from) + 1, releases.indexOf(target))
    .filter((one) => !one.prerelease && !one.gap && !one.deleted && kubernetesBlockers(one, start).length === 0);
  const candidates: Candidate[] = [];
  for (const release of [...usable, target]) candidates.push(await candidateOf(release, copies, start));
  const shapes = [...start.installed].map(
    ([name, { definition, stored }]) =>
      [name, { versions: definition.versions, webhook: definition.conversionWebhook, stored }] as const,
  );
  const tags = routeOf(new Map(shapes), candidates);
  const hooked = (source: SnapshotDefinition): SnapshotDefinition =>
    start.injected.has(source.name) ? { ...source, webhookPatch: 'the cluster' } : source;
  return Promise.all(
    releases
      .filter(({ tag }) => tags.includes(tag))
      .map(async (release) => {
        const read = await history.snapshot(release.tag);
        const definitions = read.definitions.map(hooked);
        const installs = definitions.filter(({ name }) => start.takes(release, name));
        return { tag: release.tag, snapshot: { ...read, definitions }, installs };
      }),
  );
}
