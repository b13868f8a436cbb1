import { posix } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { ObjectReader } from './objects';

/** Each file's blob, and each symbolic link's own. */
export interface Tree {
  files: Map<string, string>;
  links: Map<string, string>;
}

const MOST_HOPS = 8;

/** Gives each link that leads to a file of the same tree that file's blob. `fetch` brings what a blobless clone lacks. */
export function linkFollower(
  objects: ObjectReader,
  fetch: (ids: string[]) => Promise<void>,
): (tree: Tree) => Promise<Tree> {
  const targets = new LRUCache<string, string>({ max: 20_000 });
  return async ({ files, links }) => {
    const unread = [...new Set(links.values())].filter((id) => !targets.has(id));
    await fetch(unread);
    for (const id of unread) targets.set(id, String(await objects.read(id)).slice(0, 4096));
    const blobAt = (path: string, hops: number): string | undefined => {
      const target = targets.get(links.get(path) ?? '');
      if (target === undefined) return files.get(path);
      return hops > 0 && !posix.isAbsolute(target) ? blobAt(posix.join(path, '..', target), hops - 1) : undefined;
    };
    const followed = new Map(files);
    for (const link of links.keys()) {
      const blob = blobAt(link, MOST_HOPS);
      if (blob) followed.set(link, blob);
    }
    return { files: followed, links };
  };
}
