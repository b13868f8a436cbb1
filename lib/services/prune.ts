import { rm } from 'node:fs/promises';
import { allCaches, cachesOf, removeCaches } from '../sources/caches';
import type { Services } from './context';

export interface Pruned {
  /** The sources whose stored releases and clones went. */
  removed: string[];
  /** Those that another process is reading, and that stay. */
  busy: string[];
  /** Clones and downloads of sources that the store no longer has, as when a project was removed on another machine. */
  strayClones: number;
}

/** Deletes what is kept of repositories that belong to no project: what `--repo` read, and adds that failed. */
export async function pruneCaches({ store, folder }: Services): Promise<Pruned> {
  // Listed before the store is asked, so that a clone made meanwhile is not taken for a stray one.
  const strays = new Set(await allCaches(folder));
  const jobs = [...(await store.jobs.inState('queued')), ...(await store.jobs.inState('running'))];
  const result: Pruned = { removed: [], busy: [], strayClones: 0 };
  for (const { id, source, named } of await store.repositories()) {
    for (const cache of cachesOf(folder, source)) strays.delete(cache);
    if (named) continue;
    const lease = !jobs.some((job) => job.source === source) && (await store.takeLease(`repository ${id}`));
    if (!lease) result.busy.push(source);
    else if (await store.removeRepository(id).finally(lease.release)) {
      await removeCaches(folder, source);
      result.removed.push(source);
    }
  }
  for (const stray of strays) await rm(stray, { recursive: true, force: true });
  await store.shrink();
  return { ...result, strayClones: strays.size };
}
