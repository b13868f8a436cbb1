import { setTimeout } from 'node:timers/promises';
import type { UserError } from '../base/error';
import { canonicalJson } from '../base/json';
import type { Progress } from '../history/job';
import type { Alternative, Globs } from '../history/types';
import { hasGlobs, NO_GLOBS } from '../snapshot/globs';
import { chooseSeries, inReleaseOrder, type Ordered, type Tag } from '../snapshot/series';
import type { Repository } from '../sources/git/repository';
import type { Contents } from '../store/contents';
import type { ReleaseRecord, SeriesRecord, SnapshotRecord } from '../store/records';
import type { Store } from '../store/store';
import { Lineage } from './lineage';
import { noDefinitions, noReleases } from './refusals';

export interface Sync {
  store: Store;
  series: SeriesRecord;
  repository: Repository;
  onProgress?: (progress: Progress) => void;
}

export interface SyncResult {
  /** The tags that were new or had moved. */
  read: string[];
  /** Set when there is nothing to show: no releases, or no definitions in any. */
  refusal?: UserError;
}

/** Runs `work` once no other process is ingesting the repository. */
export async function exclusively<T>({ store, series }: Sync, work: () => Promise<T>): Promise<T> {
  for (;;) {
    const lease = await store.takeLease(`repository ${series.repository}`);
    if (lease) return work().finally(() => lease.release());
    await setTimeout(100);
  }
}

/** Stores what is new, and judges again what now follows another release. Gives all records, and the tags read. */
async function storeReleases(
  { store, series, repository, onProgress }: Sync,
  releases: Ordered<Tag>[],
  contents: Contents,
): Promise<[ReleaseRecord[], string[]]> {
  const stored = new Map((await store.releases(series)).map((record) => [record.tag, record]));
  const isStored = ({ tag, commit }: Tag): boolean =>
    stored.get(tag)?.commit === commit && !stored.get(tag)?.provisional;
  const pending = releases.filter((release) => !isStored(release));
  const live = new Set(releases.map(({ tag }) => tag));
  const deleted = [...stored.values()].filter(({ tag }) => !live.has(tag));
  const reading = { repository, contents, globs: series.globs, releases, pending, onProgress };
  // The parsers are slow to load, and a sync that finds nothing new needs none.
  const reader = pending.length ? (await import('./release-reader')).releaseReader(reading) : undefined;
  const lineage = new Lineage(contents);
  const records: ReleaseRecord[] = [];
  try {
    for (const release of inReleaseOrder<Tag>([...releases, ...deleted])) {
      const { tag, date, prerelease } = release;
      const known = stored.get(tag);
      const unjudged =
        isStored(release) || !live.has(tag) ? known : await reader?.read(release, await lineage.precedent());
      if (!unjudged) continue;
      const record = await lineage.judge({ ...unjudged, date, deleted: live.has(tag) ? undefined : true });
      if (canonicalJson(record) !== canonicalJson(known)) await store.saveRelease(series, record, contents);
      lineage.pass(record, prerelease);
      records.push(record);
    }
  } finally {
    await reader?.close();
  }
  return [records, pending.map(({ tag }) => tag)];
}

function alternativesOf(globs: Globs, channels: string[], otherSeries: string[][]): Alternative[] {
  const include = channels.map((channel) => (/\.(?:ya?ml|json)$/.test(channel) ? channel : `${channel}/**`));
  return [
    ...(hasGlobs(globs) ? [{ label: 'The default channel and tags', globs: NO_GLOBS }] : []),
    ...include.map((glob) => ({
      label: `The channel in ${glob.replace('/**', '')}`,
      globs: { ...globs, include: [glob] },
    })),
    ...otherSeries.map((tags) => ({ label: `The tags ${tags.join(', ')}`, globs: { ...globs, tags } })),
  ].slice(0, 12);
}

/** Fetches, then reads and stores the tags that are new or have moved. Each release is one transaction. */
export function syncSeries(sync: Sync): Promise<SyncResult> {
  const { store, series, repository, onProgress } = sync;
  onProgress?.({ phase: 'fetching', done: 0, total: 0 });
  return exclusively(sync, async () => {
    await repository.update();
    const tags = await repository.tags();
    const { releases, others } = chooseSeries(tags, series.globs.tags);
    if (releases.length === 0) return { read: [], refusal: await noReleases(repository, tags, series.globs) };
    const contents = store.contentsToWalk(series);
    const [records, read] = await storeReleases(sync, releases, contents);
    const latest = records.findLast(({ verdict }) => verdict.count > 0);
    const channels = latest ? (await contents.get<SnapshotRecord>(latest.snapshot)).channels : [];
    await store.finishSync(series, alternativesOf(series.globs, channels, others));
    return { read, refusal: latest ? undefined : noDefinitions(series.address.source, series.globs) };
  });
}

/** Works out stored verdicts again under today's rules, without git. */
export async function rejudge(store: Store, series: SeriesRecord): Promise<void> {
  const contents = store.contentsToWalk(series);
  const lineage = new Lineage(contents);
  for (const { version: _, prerelease, ...known } of inReleaseOrder(await store.releases(series))) {
    const record = await lineage.judge(known);
    if (record.verdict !== known.verdict) await store.saveRelease(series, record, contents);
    lineage.pass(record, prerelease);
    // Lets a server answer other requests meanwhile.
    await setTimeout(0);
  }
}
