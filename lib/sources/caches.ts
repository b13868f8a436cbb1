import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Where the data folder keeps what was fetched from each source. All of it can be fetched again. */

const keyOf = (source: string): string => createHash('sha256').update(source).digest('hex').slice(0, 24);

export const cloneFolder = (dataFolder: string, source: string): string =>
  join(dataFolder, 'git', `${keyOf(source)}.git`);

export const downloadFolder = (dataFolder: string, source: string): string =>
  join(dataFolder, 'downloads', keyOf(source));

export const cachesOf = (dataFolder: string, source: string): string[] => [
  cloneFolder(dataFolder, source),
  downloadFolder(dataFolder, source),
];

export async function removeCaches(dataFolder: string, source: string): Promise<void> {
  for (const folder of cachesOf(dataFolder, source)) await rm(folder, { recursive: true, force: true });
}

/** The caches of every source that has one. */
export async function allCaches(dataFolder: string): Promise<string[]> {
  const listings = cachesOf(dataFolder, '')
    .map((cache) => dirname(cache))
    .map(async (root) => (await readdir(root).catch(() => [])).map((name) => join(root, name)));
  return (await Promise.all(listings)).flat();
}
