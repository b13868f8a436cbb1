import type { Snapshot } from '../crd/snapshot';
import { releasesAround } from '../history/range';
import type { OutlinedRelease } from '../report/types';
import type { Ordered, Tag } from '../snapshot/series';
import { exclusively, type Listing, listReleases, type Sync } from '../sync/series-sync';
import type { Services } from './context';
import { historyOf, nameOf, type OpenedRepository, openTarget } from './histories';
import { type OnProgress, type RepositoryChoice, syncOf } from './repositories';

/** A history, or as much of it as one comparison needs. */
export interface Excerpt extends OpenedRepository {
  /** Every release, read or not, lowest first. */
  tags: readonly Pick<Tag, 'tag'>[];
  /** The full releases before `from`, as far as its comparison with `next` needs them. */
  earlier(from: [string, Snapshot], next: Snapshot): Promise<readonly OutlinedRelease[] | undefined>;
}

const whole = (opened: OpenedRepository): Excerpt => ({
  ...opened,
  tags: opened.history.releases,
  earlier: async ([from]) => releasesAround(opened.history, from).earlier,
});

/** The tags of the releases among `refs`. The working tree lies past the last release. */
async function endsAmong({ source }: Sync, releases: Ordered<Tag>[], refs: (string | undefined)[]): Promise<string[]> {
  const isRelease = (ref?: string): boolean => releases.some(({ tag }) => tag === ref);
  const latest = (releases.findLast(({ prerelease }) => !prerelease) ?? releases.at(-1))?.tag;
  const ends: (string | undefined)[] = [];
  for (const ref of refs) {
    if (ref === 'latest' || (ref === undefined && isRelease(ends[0]))) ends.push(latest);
    else if (ref !== undefined)
      ends.push(isRelease(ref) || source.origin === 'commit' ? ref : (await source.resolve?.(ref))?.tag);
  }
  return ends.filter((end): end is string => isRelease(end));
}

async function excerptOf(
  sync: Sync,
  name: string,
  { releases }: Listing,
  refs: (string | undefined)[],
): Promise<Excerpt | undefined> {
  const { readEarlier, readExcerpt, spanOf } = await import('../sync/excerpt');
  const span = spanOf(releases, await endsAmong(sync, releases, refs));
  // Reading them all then costs little more, and is stored.
  if (span.length * 2 > releases.length) return undefined;
  const contents = sync.store.contents(sync.series);
  const records = await readExcerpt(sync, contents, releases, span);
  if (
    !records ||
    (refs.includes('latest') && records.findLast(({ tag }) => !span.find((one) => one.tag === tag)?.prerelease)?.gap)
  )
    return undefined;
  return {
    sync,
    tags: releases,
    history: await historyOf({ name, series: sync.series }, records, contents),
    earlier: async (from, next) =>
      records.some(({ tag }) => tag === from[0])
        ? exclusively(sync, () => readEarlier(sync, releases, from, next))
        : undefined,
  };
}

/**
 * What a question about `refs` needs of a repository, where undefined stands for the working tree. Without `refs`, or
 * once the repository has been read whole, that is its history, brought up to date.
 */
export async function openExcerpt(
  services: Services,
  target: RepositoryChoice,
  refs: (string | undefined)[] | undefined,
  onProgress?: OnProgress,
): Promise<Excerpt> {
  const sync = await syncOf(services, target, onProgress);
  if (!refs || sync.series.syncedAt) return whole(await openTarget(services, target, sync));
  const name = await nameOf(services, target, sync.series);
  const listing = await exclusively(sync, () => listReleases(sync));
  const excerpt = listing.refusal ? undefined : await exclusively(sync, () => excerptOf(sync, name, listing, refs));
  return excerpt ?? whole(await openTarget(services, target, { ...sync, listing }));
}
