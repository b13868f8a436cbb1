import { setTimeout } from 'node:timers/promises';
import type { UserError } from '../base/error';
import { canonicalJson } from '../base/json';
import type { Alternative, ReadOptions } from '../history/types';
import { RULES_REVISION } from '../rules/revision';
import { hasGlobs, NO_GLOBS } from '../snapshot/globs';
import { READER_REVISION } from '../snapshot/revision';
import { inReleaseOrder, type Tag } from '../snapshot/series';
import type { Contents } from '../store/contents';
import type { ReleaseRecord, SeriesRecord, SnapshotRecord } from '../store/records';
import type { Store } from '../store/store';
import { Lineage } from './lineage';
import { noDefinitions } from './refusals';
import { ReleaseWriter } from './release-writer';
import { exclusively, identified, listReleases, type Sync } from './series-sync';

export interface SyncResult {
  /** The tags that were new or had moved. */
  read: string[];
  /** Set when there is nothing to show: no releases, or no definitions in any. */
  refusal?: UserError;
}

/** The releases that are new or moved, were read by an older reader, or follow one whose missing files are back. */
async function pendingAmong({ source }: Sync, releases: Tag[], stored: Map<string, ReleaseRecord>): Promise<Tag[]> {
  const missing = [...new Set(releases.flatMap(({ tag }) => stored.get(tag)?.missing ?? []))];
  const back = new Set(missing.length > 0 ? await source.present(missing) : []);
  const repaired = releases.findIndex(({ tag }) => stored.get(tag)?.missing?.some((id) => back.has(id)));
  return releases.filter(({ tag, id }, i) => {
    const known = stored.get(tag);
    return known?.commit !== id || known.reader !== READER_REVISION || (repaired >= 0 && i >= repaired);
  });
}

/** Stores what is new, and judges again what now follows another release. Gives all records, and the tags read. */
async function storeReleases(
  sync: Sync,
  releases: Tag[],
  all: Tag[],
  contents: Contents,
): Promise<[ReleaseRecord[], string[]]> {
  const { store, series } = sync;
  const stored = new Map((await store.releases(series)).map((record) => [record.tag, record]));
  const pending = await pendingAmong(sync, releases, stored);
  const [live, unread, existing] = [releases, pending, all].map((tags) => new Map(tags.map((tag) => [tag.tag, tag])));
  const deleted = [...stored.values()].filter(({ tag }) => !live?.has(tag));
  // The parsers are slow to load, and a sync that finds nothing new needs none.
  const reader = pending.length
    ? new (await import('./release-reader')).ReleaseReader(sync, contents, releases)
    : undefined;
  const lineage = new Lineage(contents);
  const writer = new ReleaseWriter(store, series, contents);
  const records: ReleaseRecord[] = [];
  try {
    await reader?.expect(pending);
    for (const { tag, date, prerelease } of inReleaseOrder([...releases, ...deleted])) {
      const [known, toRead] = [stored.get(tag), unread?.get(tag)];
      const fresh = toRead && (await reader?.read(toRead, await lineage.precedent()));
      // What was once read whole is not given up because the source has since lost a file.
      const isWorse = fresh?.missing && known?.commit === fresh.commit && !known.missing && !known.provisional;
      const unjudged = isWorse ? { ...known, reader: READER_REVISION } : (fresh ?? known);
      if (!unjudged) continue;
      const record = await lineage.judge({
        ...unjudged,
        date: date || known?.date || new Date().toISOString(),
        deleted: live?.has(tag) ? undefined : true,
        leftSeries: (!live?.has(tag) && existing?.has(tag)) || undefined,
      });
      if (!known || canonicalJson(record) !== canonicalJson(known)) await writer.add(record);
      if (stored.size === 0 && sync.onRelease) await lineage.show(record, prerelease, sync.onRelease);
      lineage.pass(record, prerelease);
      records.push(record);
    }
  } finally {
    await Promise.all([writer.flush(), reader?.close()]);
  }
  return [records, pending.map(({ tag }) => tag)];
}

function alternativesOf({ values: _, ...globs }: ReadOptions, channels: string[], others: string[][]): Alternative[] {
  const include = channels.map((channel) => (/\.(?:ya?ml|json)$/.test(channel) ? channel : `${channel}/**`));
  return [
    ...(hasGlobs({ ...globs, assets: [] })
      ? [{ label: 'The default channel and tags', globs: { ...globs, ...NO_GLOBS } }]
      : []),
    ...include.map((glob) => ({
      label: `The channel in ${glob.replace('/**', '')}`,
      globs: { ...globs, include: [glob] },
    })),
    ...others.map((tags) => ({ label: `The tags ${tags.join(', ')}`, globs: { ...globs, tags } })),
  ].slice(0, 12);
}

/** Fetches, then reads and stores the tags that are new or have moved. */
export function syncSeries(sync: Sync): Promise<SyncResult> {
  const { store, series } = sync;
  return exclusively(sync, async () => {
    const { releases, others, all, refusal } = await listReleases(sync);
    if (refusal) return { read: [], refusal };
    const contents = series.syncedAt ? store.contents(series) : store.contentsToWalk(series);
    const [records, read] = await storeReleases(sync, await identified(sync, releases), all, contents);
    const latest = records.findLast(({ verdict }) => verdict.count > 0);
    const channels = latest ? (await contents.get<SnapshotRecord>(latest.snapshot)).channels : [];
    await store.finishSync(series, alternativesOf(series.globs, channels, others));
    return { read, refusal: latest ? undefined : noDefinitions(sync.source, series, records) };
  });
}

export const hasOldVerdicts = (records: ReleaseRecord[]): boolean =>
  records.some(({ verdict }) => verdict.rules !== String(RULES_REVISION));

/** The records under today's rules. What changes is put into `contents`, and passed to `onChange`. */
export async function judgedAgain(
  records: ReleaseRecord[],
  contents: Contents,
  onChange?: (record: ReleaseRecord) => Promise<void>,
): Promise<ReleaseRecord[]> {
  const lineage = new Lineage(contents);
  const judged: ReleaseRecord[] = [];
  for (const { version: _, prerelease, ...known } of inReleaseOrder(records)) {
    const record = await lineage.judge(known);
    if (record.verdict !== known.verdict) await onChange?.(record);
    lineage.pass(record, prerelease);
    judged.push(record);
    // Lets a server answer other requests meanwhile.
    await setTimeout(0);
  }
  return judged;
}

/** Works out and saves a series' verdicts under today's rules, without its source. */
export async function rejudge(store: Store, series: SeriesRecord): Promise<void> {
  const contents = store.contentsToWalk(series);
  const writer = new ReleaseWriter(store, series, contents);
  await judgedAgain(await store.releases(series), contents, (record) => writer.add(record));
  await writer.flush();
}
