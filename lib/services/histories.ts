import { LRUCache } from 'lru-cache';
import { isUserError } from '../base/error';
import type { SampleFile } from '../crd/snapshot';
import { unknownTag } from '../history/tags';
import type { Globs, History, Release } from '../history/types';
import { RULES_REVISION } from '../rules/revision';
import { inReleaseOrder } from '../snapshot/series';
import type { Contents } from '../store/contents';
import type { ReleaseRecord, SnapshotRecord } from '../store/records';
import type { ProjectRecord, Store } from '../store/store';
import { loadDefinitions, loadSamples, loadSnapshot } from '../sync/stored';
import { rejudge, type Sync, syncSeries } from '../sync/sync';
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
}

async function releasesOf(records: ReleaseRecord[], contents: Contents): Promise<Release[]> {
  const ordered = inReleaseOrder(records);
  const outlines = await contents.getAll<Release['definitions']>(ordered.map(({ verdict }) => verdict.definitions));
  let lastFull: string | null = null;
  return ordered.map(({ tag, date, prerelease, gap, deleted, snapshot, verdict: { baseline, summary } }, i) => {
    const previous = lastFull;
    if (!prerelease && !deleted) lastFull = tag;
    const marks = { ...(gap && { gap }), ...(deleted && { deleted }) };
    return { tag, date, prerelease, previous, baseline, summary, ...marks, snapshot, definitions: outlines[i] ?? [] };
  });
}

async function readHistory(store: Store, { name, series }: ProjectRecord): Promise<StoredHistory> {
  let records = await store.releases(series);
  if (records.some(({ verdict }) => verdict.rules !== String(RULES_REVISION))) {
    await rejudge(store, series);
    records = await store.releases(series);
  }
  const contents = store.contents(series);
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
    snapshot: async (tag) => loadSnapshot(contents, await storedSnapshot(tag)),
    async definition(tag, wanted) {
      const stored = (await storedSnapshot(tag)).definitions.filter((definition) => definition.name === wanted);
      return (await loadDefinitions(contents, stored))[0];
    },
    changes: async (tag) => contents.get(recordOf(tag).verdict.changes),
    samples: async (tag) => loadSamples(contents, await contents.get<SampleFile[]>(recordOf(tag).samples)),
  };
}

type Histories = LRUCache<string, { stamp: string; history: Promise<StoredHistory> }>;
const loaded = new WeakMap<Store, Histories>();

/** A project's stored releases. It never runs git, and gives the same object until they change. */
export async function loadHistory(services: Services, name: string): Promise<StoredHistory> {
  const project = await requireProject(services, name);
  const histories: Histories = loaded.get(services.store) ?? new LRUCache({ max: 256 });
  loaded.set(services.store, histories);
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
    if (!name || !syncedAt || !isUserError(error) || error.kind !== 'unavailable') throw error;
    process.emitWarning(`${error.message} Going on with what was stored at ${syncedAt}.`);
    return undefined;
  }
}

export interface OpenedRepository {
  sync: Sync;
  history: StoredHistory;
  /** Why there is nothing in the history, if so. */
  refusal?: Error;
}

export async function openTarget(
  services: Services,
  target: RepositoryChoice,
  onProgress?: OnProgress,
): Promise<OpenedRepository> {
  const { store } = services;
  const sync = await syncOf(services, target, onProgress);
  const refusal = await syncIfReachable(sync, target);
  const series = await store.series(target.address, target.globs);
  const owner = (await store.projects()).find((project) => project.series.id === series.id);
  const name = target.name ?? owner?.name ?? defaultName(target.address.source);
  return { sync, history: await readHistory(store, { name, series }), refusal };
}

/** The history of a URL, path, bundle or project, brought up to date. It adds no project and changes none. */
export async function openRepository(
  services: Services,
  repo: string,
  globs?: Globs,
  onProgress?: OnProgress,
): Promise<StoredHistory> {
  const { history, refusal } = await openTarget(services, await resolveTarget(services, repo, globs), onProgress);
  if (refusal) throw refusal;
  return history;
}
