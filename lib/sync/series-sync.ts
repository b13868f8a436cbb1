import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { UserError } from '../base/error';
import type { IndexedRelease } from '../history/field-indexer';
import type { Progress } from '../history/job';
import type { History } from '../history/types';
import { chooseSeries, type Series, type Tag } from '../snapshot/series';
import type { Source } from '../sources/source';
import type { SeriesRecord } from '../store/records';
import type { Store } from '../store/store';
import { noReleases } from './refusals';

const REQUESTS_AT_ONCE = 6;

/** A source's releases. `refusal` says why there are none. */
export interface Listing extends Series {
  /** Its tags, releases or not. */
  all: Tag[];
  refusal?: UserError;
}

/** A series in the store, and the source that fills it. */
export interface Sync {
  store: Store;
  series: SeriesRecord;
  source: Source;
  onProgress?: (progress: Progress) => void;
  /** Shown each release in order, while its definitions are in memory. Only a series' first sync calls it. */
  onRelease?: (release: IndexedRelease, load: History['definition']) => Promise<void>;
  /** Set if it was fetched a moment ago. */
  listing?: Listing;
}

/** Runs `work` once no other process is fetching or ingesting the same source. */
export async function exclusively<T>({ store, series }: Sync, work: () => Promise<T>): Promise<T> {
  for (;;) {
    const lease = await store.takeLease(`repository ${series.repository}`);
    if (lease) return work().finally(() => lease.release());
    await setTimeout(100);
  }
}

/** Fetches the source's tags and picks the releases. Call it `exclusively`. */
export async function listReleases({ source, series, onProgress, listing }: Sync): Promise<Listing> {
  if (listing) return listing;
  onProgress?.({ phase: 'fetching', done: 0, total: 0 });
  const tags = await source.tags();
  const chosen = { ...chooseSeries(tags, series.globs.tags), all: tags };
  return chosen.releases.length > 0 ? chosen : { ...chosen, refusal: await noReleases(source, series, tags) };
}

/** The tags with their ids and dates, which some sources must ask for one by one. */
export function identified<T extends Tag>({ source }: Sync, tags: T[]): Promise<T[]> {
  const limit = pLimit(REQUESTS_AT_ONCE);
  const identify = async (tag: T): Promise<T> => ({ ...tag, ...(await source.identify?.(tag)) });
  return Promise.all(tags.map((tag) => limit(identify, tag))).finally(limit.clearQueue);
}
