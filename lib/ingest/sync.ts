import { setTimeout } from 'node:timers/promises';
import type { UserError } from '../crd/error';
import type { Progress } from '../history/job';
import type { Alternative, Globs } from '../history/types';
import type { Contents } from '../store/contents';
import type { ReleaseRecord, SeriesRecord, SnapshotRecord } from '../store/records';
import type { Store } from '../store/store';
import type { Setting } from './assemble';
import type { CommitReader } from './commit-reader';
import type { Repository } from './git/repository';
import { hasGlobs, NO_GLOBS } from './globs';
import { Lineage, type Unjudged } from './lineage';
import { momentsIn } from './moment';
import { noDefinitions, noReleases } from './refusals';
import { chooseSeries, inReleaseOrder, type Ordered, type Tag } from './series';

/** Threads take longer to start than this many tags take to read. */
const TAGS_WORTH_THREADS = 12;
/** How many releases the threads may be ahead of the one that is being stored. */
const LOOKAHEAD = 6;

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

/** Reads `pending` in order. Later ones are started early so that their blobs are ready, and are read again in turn. */
function releaseReader(
  reader: CommitReader,
  contents: Contents,
  pending: Ordered<Tag>[],
  settingOf: (release: Ordered<Tag>) => Promise<Setting>,
): (release: Ordered<Tag>) => Promise<Unjudged> {
  let started = 0;
  let provisional = false;
  return async (release) => {
    const reading = settingOf(release).then((setting) => reader.read(release.commit, setting));
    const position = pending.indexOf(release);
    const ahead = pending.length > TAGS_WORTH_THREADS ? position + 1 + LOOKAHEAD : 0;
    for (const later of pending.slice(Math.max(started, position + 1), ahead))
      settingOf(later)
        .then((setting) => reader.read(later.commit, setting))
        .catch(() => {});
    started = ahead;
    const { snapshot, samples, complete } = await reading;
    // The choice among copies at a later release may rest on this one.
    provisional ||= !complete;
    const { tag, date, commit } = release;
    const stored = { snapshot: contents.put(snapshot), samples: contents.put(samples), gap: snapshot.gap };
    return { tag, date, commit, ...stored, ...(provisional && { provisional }) };
  };
}

async function storeReleases(
  sync: Sync,
  live: Ordered<Tag>[],
  contents: Contents,
): Promise<[ReleaseRecord[], string[]]> {
  const { store, series, repository, onProgress } = sync;
  const stored = new Map((await store.releases(series)).map((record) => [record.tag, record]));
  const pending = live.filter(({ tag, commit }) => stored.get(tag)?.commit !== commit || stored.get(tag)?.provisional);
  const lineage = new Lineage(contents);
  const total = pending.length;
  const reader = total
    ? new (await import('./commit-reader')).CommitReader(repository, contents, total > TAGS_WORTH_THREADS)
    : undefined;
  const momentAt = momentsIn(live);
  const settingOf = async ({ version }: Ordered<Tag>): Promise<Setting> => ({
    globs: series.globs,
    moment: momentAt(version.numbers, true),
    precedent: await lineage.precedent(),
  });
  try {
    await reader?.prefetch(
      pending.map(({ commit }) => commit),
      series.globs,
      (done) => onProgress?.({ phase: 'scanning', done, total }),
    );
    const read = reader && releaseReader(reader, contents, pending, settingOf);
    const liveTags = new Set(live.map(({ tag }) => tag));
    const gone = inReleaseOrder([...stored.values()].filter(({ tag }) => !liveTags.has(tag)));
    const records: ReleaseRecord[] = [];
    let done = 0;
    for (const release of inReleaseOrder<Tag>([...live, ...gone])) {
      const { tag, date } = release;
      const [known, next] = [stored.get(tag), pending[done]];
      if (next?.tag === tag) onProgress?.({ phase: 'reading', done: done++, total, tag });
      const unjudged = next?.tag === tag ? await read?.(next) : known;
      if (!unjudged) continue;
      const record = await lineage.judge({ ...unjudged, date, deleted: liveTags.has(tag) ? undefined : true });
      if (JSON.stringify(record) !== JSON.stringify(known)) await store.saveRelease(series, record, contents);
      lineage.pass(record, release.prerelease);
      records.push(record);
    }
    return [records, pending.map(({ tag }) => tag)];
  } finally {
    await reader?.close();
  }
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
    const contents = store.contents(series);
    const [records, read] = await storeReleases(sync, releases, contents);
    const latest = records.findLast(({ verdict }) => verdict.count > 0);
    const channels = latest ? (await contents.get<SnapshotRecord>(latest.snapshot)).channels : [];
    await store.finishSync(series, alternativesOf(series.globs, channels, others));
    return { read, refusal: latest ? undefined : noDefinitions(series.address.source, series.globs) };
  });
}

/** Works out stored verdicts again under today's rules, without git. */
export async function rejudge(store: Store, series: SeriesRecord): Promise<void> {
  const contents = store.contents(series);
  const lineage = new Lineage(contents);
  for (const { version: _, prerelease, ...known } of inReleaseOrder(await store.releases(series))) {
    const record = await lineage.judge(known);
    if (record.verdict !== known.verdict) await store.saveRelease(series, record, contents);
    lineage.pass(record, prerelease);
    // Lets a server answer other requests meanwhile.
    await setTimeout(0);
  }
}
