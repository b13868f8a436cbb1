import { readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { cacheFolder } from '../sources/git/repository';
import type { Services } from './context';

export interface Pruned {
  /** The sources whose stored releases and clones went. */
  removed: string[];
  /** Those that another process is reading, and that stay. */
  busy: string[];
  /** Clones of sources that the store no longer has, as when a project was removed on another machine. */
  strayClones: number;
}

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

/** Deletes what is kept of repositories that belong to no project: what `--repo` read, and adds that failed. */
export async function pruneCaches({ store, folder }: Services): Promise<Pruned> {
  // Listed before the store is asked, so that a clone made meanwhile is not taken for a stray one.
  const root = dirname(cacheFolder(folder, ''));
  const strays = new Set((await readdir(root).catch(() => [])).map((name) => join(root, name)));
  const jobs = [...(await store.jobs.inState('queued')), ...(await store.jobs.inState('running'))];
  const result: Pruned = { removed: [], busy: [], strayClones: 0 };
  for (const { id, source, named } of await store.repositories()) {
    strays.delete(cacheFolder(folder, source));
    if (named) continue;
    const lease = !jobs.some((job) => job.source === source) && (await store.takeLease(`repository ${id}`));
    if (!lease) result.busy.push(source);
    else if (await store.removeRepository(id).finally(lease.release)) {
      await remove(cacheFolder(folder, source));
      result.removed.push(source);
    }
  }
  for (const stray of strays) await remove(stray);
  await store.shrink();
  return { ...result, strayClones: strays.size };
}
