import type { ApiVersion } from '../../crd/definition';

export type Versions = readonly Pick<ApiVersion, 'name' | 'served' | 'storage'>[];

/** What a cluster's stored objects need before one CRD can replace another. */
export interface StorageHop {
  /** Undefined when the new CRD lists every stored version. */
  migration?: { to: string; switch: 'done' | 'patch' };
  /** `status.storedVersions` once the new CRD is installed. */
  stored: string[];
}

export const storageOf = (versions: Versions): string | undefined => versions.find(({ storage }) => storage)?.name;

export const lists = (versions: Versions, name: string | undefined): boolean =>
  versions.some((version) => version.name === name);

/** Undefined when the two CRDs share no version into which the objects could be rewritten. */
export function storageHop(stored: readonly string[], here: Versions, there: Versions): StorageHop | undefined {
  const after = (kept: readonly string[]): string[] => [...new Set([...kept, storageOf(there) ?? []].flat())];
  if (stored.every((name) => lists(there, name))) return { stored: after(stored) };
  const shared = here.filter(({ name, served }) => served && lists(there, name)).map(({ name }) => name);
  const to = [storageOf(here), storageOf(there), shared.at(-1)].find((name) => name && shared.includes(name));
  if (!to) return undefined;
  return { migration: { to, switch: to === storageOf(here) ? 'done' : 'patch' }, stored: after([to]) };
}

/**
 * The states along a shortest way to the last of `releases`, without `start`. Among ways of one length it takes the
 * latest releases, which have the most fixes. `advance` gives undefined where a release cannot follow a state.
 */
export function fewestStops<Release, State>(
  start: State,
  releases: readonly Release[],
  advance: (state: State, release: Release) => State | undefined,
): State[] | undefined {
  const queue = [{ index: -1, way: [] as State[] }];
  const reached = new Set<number>();
  for (const { index, way } of queue)
    for (let ahead = releases.length - 1; ahead > index; ahead--) {
      const state = reached.has(ahead) ? undefined : advance(way.at(-1) ?? start, releases[ahead] as Release);
      if (state === undefined) continue;
      if (ahead === releases.length - 1) return [...way, state];
      reached.add(ahead);
      queue.push({ index: ahead, way: [...way, state] });
    }
  return undefined;
}
