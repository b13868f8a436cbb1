import {
  fewestStops,
  lists,
  type StorageHop,
  storageHop,
  storageOf,
  type Versions,
} from '../../rules/procedures/stops';

/** As much of a CRD as decides whether it can follow another. */
export interface Shape {
  versions: Versions;
  webhook: boolean;
}

export interface StoredShape extends Shape {
  stored: readonly string[];
}

/** A release at which an upgrade can stop, with the CRDs that it would install there. */
export interface Candidate {
  tag: string;
  crds: ReadonlyMap<string, Shape>;
}

/** As `storageHop`. Before a webhook goes, it also has to convert whatever is left to convert. */
export function hopOf(here: StoredShape, there: Shape): StorageHop | undefined {
  const to = storageOf(there.versions);
  const canConvert = here.webhook && here.versions.some(({ name, served }) => served && name === to);
  if (!to || there.webhook || !canConvert || here.stored.every((name) => name === to))
    return storageHop(here.stored, here.versions, there.versions);
  return { migration: { to, switch: to === storageOf(here.versions) ? 'done' : 'patch' }, stored: [to] };
}

/** Without a webhook a version is only relabelled, which loses what the project's own conversion would have moved. */
function skipsConversion(here: StoredShape, there: Shape, passed: readonly Shape[]): boolean {
  const to = storageOf(there.versions);
  const converts = (shape: Shape, from: string): boolean =>
    shape.webhook && lists(shape.versions, from) && lists(shape.versions, to);
  return here.stored.some(
    (from) =>
      from !== to && !converts(here, from) && !converts(there, from) && passed.some((shape) => converts(shape, from)),
  );
}

function search(start: ReadonlyMap<string, StoredShape>, candidates: readonly Candidate[]): string[] | undefined {
  const way = fewestStops({ index: -1, crds: start }, [...candidates.entries()], (state, [index, release]) => {
    const crds = new Map(state.crds);
    for (const [name, here] of state.crds) {
      const there = release.crds.get(name);
      if (!there) continue;
      const hop = hopOf(here, there);
      const passed = candidates.slice(state.index + 1, index).flatMap((other) => other.crds.get(name) ?? []);
      if (!hop || skipsConversion(here, there, passed)) return undefined;
      crds.set(name, { ...there, stored: hop.stored });
    }
    return { index, crds };
  });
  return way?.map(({ index }) => candidates[index]?.tag ?? '');
}

/**
 * The fewest releases, ending with the last candidate, through which every object stays readable. A CRD that no route
 * can carry has no say, since it needs other means wherever the upgrade stops.
 */
export function routeOf(start: ReadonlyMap<string, StoredShape>, candidates: readonly Candidate[]): string[] {
  const carried = [...start].filter((entry) => search(new Map([entry]), candidates));
  return search(new Map(carried), candidates) ?? candidates.slice(-1).map(({ tag }) => tag);
}
