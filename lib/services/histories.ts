import { isUnavailable } from '../base/error';
import { boundedCache, memoiseObject } from '../base/memo';
import type { SampleFile } from '../crd/snapshot';
import { unknownTag } from '../history/tags';
import type { History, ReadOptions, Release } from '../history/types';
import { RULES_REVISION } from '../rules/revision';
import { inReleaseOrder, type Tag } from '../snapshot/series';
import type { Contents } from '../store/contents';
import type { ReleaseRecord, SeriesRecord, SnapshotRecord } from '../store/records';
import type { ProjectRecord, Store } from '../store/store';
import type { Sync } from '../sync/series-sync';
import { loadDefinitions, loadSamples, loadSnapshot } from '../sync/stored';
import { hasOldVerdicts, judgedAgain, rejudge, syncSeries } from '../sync/sync';
import type { Services } from './context';
import {
  defaultName,
  type OnProgress,
  type RepositoryChoice,
  requireProject,
  resolveTarget,
  syncOf,
  toProject,
} from './repositories';

export interface StoredHistory extends History {
  /** Changes whenever a release does. */
  revision: string;
  /** A release's tag as its source listed it. */
  refOf(tag: string): Tag;
}

async function releasesOf(records: ReleaseRecord[], contents: Contents): Promise<Release[]> {
  const ordered = inReleaseOrder(records);
  const outlines = await contents.getAll<Release['definitions']>(ordered.map(({ verdict }) => verdict.definitions));
  let lastFull: string | null = null;
  return ordered.map(
    ({ tag, date, prerelease, gap, deleted, leftSeries, snapshot, verdict: { baseline, summary, headline } }, i) => {
      const previous = lastFull;
      if (!prerelease && !deleted) lastFull = tag;
      const marks = { ...(gap && { gap }), ...(deleted && { deleted }), ...(leftSeries && { leftSeries }) };
      return {
        tag,
        date,
        prerelease,
        previous,
        baseline,
        summary,
        headline,
        ...marks,
        snapshot,
        definitions: outlines[i] ?? [],
      };
    },
  );
}

/** Verdicts of older rules are worked out again in memory. `refreshHistory` is what saves them. */
async function readHistory(store: Store, project: ProjectRecord): Promise<StoredHistory> {
  const [records, contents] = [await store.releases(project.series), store.contents(project.series)];
  return historyOf(project, hasOldVerdicts(records) ? await judgedAgain(records, contents) : records, contents);
}

async function refreshSeries(store: Store, series: SeriesRecord): Promise<void> {
  if (hasOldVerdicts(await store.releases(series))) await rejudge(store, series);
}

/** Saves a project's verdicts under today's rules, if older ones made them. It needs no source. */
export const refreshHistory = async (services: Services, name: string): Promise<void> =>
  refreshSeries(services.store, (await requireProject(services, name)).series);

export async function historyOf(
  { name, series }: ProjectRecord,
  records: ReleaseRecord[],
  contents: Contents,
): Promise<StoredHistory> {
  const releases = await releasesOf(records, contents);
  const byTag = new Map(records.map((record) => [record.tag, record]));
  const recordOf = (tag: string): ReleaseRecord => {
    const record = byTag.get(tag);
    if (record) return record;
    throw unknownTag(
      tag,
      name,
      releases.map((release) => release.tag),
    );
  };
  const storedSnapshot = (tag: string): Promise<SnapshotRecord> => contents.get(recordOf(tag).snapshot);
  return {
    project: toProject({ name, series }),
    releases,
    revision: `${series.id}.${series.revision}.${RULES_REVISION}`,
    refOf: (tag) => ({ tag, id: recordOf(tag).commit, date: recordOf(tag).date }),
    snapshot: async (tag) => loadSnapshot(contents, await storedSnapshot(tag)),
    async definition(tag, wanted) {
      const stored = (await storedSnapshot(tag)).definitions.filter((definition) => definition.name === wanted);
      return (await loadDefinitions(contents, stored))[0];
    },
    changes: async (tag) => contents.get(recordOf(tag).verdict.changes),
    samples: async (tag) => loadSamples(contents, await contents.get<SampleFile[]>(recordOf(tag).samples)),
  };
}

const historiesOf = memoiseObject((_: Store) =>
  boundedCache<{ stamp: string; history: Promise<StoredHistory> }>({ max: 256 }),
);

/** A project's stored releases. It never asks the source, and gives the same object until they change. */
export async function loadHistory(services: Services, name: string): Promise<StoredHistory> {
  const project = await requireProject(services, name);
  const histories = historiesOf(services.store);
  const stamp = `${project.series.id} ${project.series.revision} ${project.series.syncedAt}`;
  const known = histories.get(project.name);
  if (known?.stamp === stamp) return known.history;
  const history = readHistory(services.store, project);
  histories.set(project.name, { stamp, history });
  history.catch(() => histories.delete(project.name));
  return history;
}

/** Syncs, or makes do with what is stored of a project whose repository is out of reach. */
async function syncIfReachable(sync: Sync, { name }: RepositoryChoice): Promise<Error | undefined> {
  try {
    return (await syncSeries(sync)).refusal;
  } catch (error) {
    const { syncedAt } = sync.series;
    if (!name || !syncedAt || !isUnavailable(error)) throw error;
    process.emitWarning(`${error.message} Going on with what was stored at ${syncedAt}.`);
    await refreshSeries(sync.store, sync.series);
    return undefined;
  }
}

export interface OpenedRepository {
  sync: Sync;
  history: StoredHistory;
  /** Why there is nothing in the history, if so. */
  refusal?: Error;
}

/** The name of the project that a repository was added as, or else the one that it would get. */
export async function nameOf({ store }: Services, target: RepositoryChoice, { id }: SeriesRecord): Promise<string> {
  const owner = target.name ?? (await store.projects()).find(({ series }) => series.id === id)?.name;
  return owner ?? defaultName(target.address.source);
}

export async function openTarget(services: Services, target: RepositoryChoice, sync: Sync): Promise<OpenedRepository> {
  const { store } = services;
  const refusal = await syncIfReachable(sync, target);
  const series = await store.series(target.address, target.globs);
  const name = await nameOf(services, target, series);
  return { sync, history: await readHistory(store, { name, series }), refusal };
}

/** The history of a URL, path, bundle or project, brought up to date. It adds no project and changes none. */
export async function openRepository(
  services: Services,
  repo: string,
  globs?: Partial<ReadOptions>,
  onProgress?: OnProgress,
): Promise<StoredHistory> {
  const target = await resolveTarget(services, repo, globs);
  const { history, refusal } = await openTarget(services, target, await syncOf(services, target, onProgress));
  if (refusal) throw refusal;
  return history;
}
