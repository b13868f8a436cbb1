import type { KnownChange } from '../migrate/types';
import type { History, Release } from './types';

/** The releases that lead to `tag`, one comparison after another, lowest first. */
function releasesUpTo(releases: readonly Release[], tag: string): Release[] {
  const byTag = new Map(releases.map((release) => [release.tag, release]));
  const chain: Release[] = [];
  for (let release = byTag.get(tag); release; release = byTag.get(release.baseline ?? '')) chain.unshift(release);
  return chain;
}

/** What the releases up to `tag` broke or moved, oldest first. */
export async function pastChanges(history: History, tag: string): Promise<KnownChange[]> {
  const byRelease = releasesUpTo(history.releases, tag).map(async ({ tag: since }) =>
    (await history.changes(since))
      .filter(({ severity, movedTo }) => movedTo || severity === 'breaking')
      .map(({ group: _group, harm: _harm, ...change }) => ({ ...change, since })),
  );
  return (await Promise.all(byRelease)).flat();
}
