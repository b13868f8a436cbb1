import { LRUCache } from 'lru-cache';
import { UserError } from '../../base/error';
import { LIMITS } from '../../base/limits';
import { isManifestFile } from '../../snapshot/places';
import type { Tree } from './links';
import type { ObjectReader } from './objects';

type Listing = [file: string, blob: string, isLink: boolean][];

const MAX_FOLDER_DEPTH = 100;
/** Vendored files are listed though never read, so this is above the limit on files. */
const MAX_LISTED = 5 * LIMITS.files;

/** Lists a commit's YAML and JSON files. Most folders are the same from tag to tag, and are read once. */
export function treeLister(objects: ObjectReader): (commit: string) => Promise<Tree> {
  const listings = new LRUCache<string, Promise<Listing>>({ max: 30_000 });

  async function readTree(id: string, idBytes: number, depth: number): Promise<Listing> {
    const tree = await objects.read(id);
    if (typeof tree === 'string')
      throw new UserError(`The repository lacks the object ${id}. Check it with \`git fsck\`.`, 'unavailable');
    const files: Listing = [];
    const folders: Promise<[string, Listing]>[] = [];
    for (let at = 0; at < tree.length; ) {
      const [space, end] = [tree.indexOf(32, at), tree.indexOf(0, at)];
      if (end === -1) break;
      const [mode, name] = [tree.toString('latin1', at, space), tree.toString('utf8', space + 1, end)];
      at = end + 1 + idBytes;
      const child = tree.toString('hex', end + 1, at);
      if (/^1[02]0/.test(mode) && isManifestFile(name)) files.push([name, child, mode === '120000']);
      if (mode === '40000' && depth < MAX_FOLDER_DEPTH)
        folders.push(list(child, idBytes, depth + 1).then((listing) => [name, listing]));
    }
    for (const [folder, listing] of await Promise.all(folders)) {
      if (files.length + listing.length > MAX_LISTED)
        throw new UserError(`A tag holds more YAML and JSON files than the limit of ${MAX_LISTED}.`);
      for (const [file, blob, isLink] of listing) files.push([`${folder}/${file}`, blob, isLink]);
    }
    return files;
  }

  function list(id: string, idBytes: number, depth: number): Promise<Listing> {
    const listing = listings.get(id) ?? readTree(id, idBytes, depth);
    // The top levels change with every tag and are the longest, so keeping them would only grow.
    if (depth > 1) listings.set(id, listing);
    return listing;
  }

  return async (commit) => {
    const tree: Tree = { files: new Map(), links: new Map() };
    for (const [file, blob, isLink] of await list(`${commit}^{tree}`, commit.length / 2, 0))
      tree[isLink ? 'links' : 'files'].set(file, blob);
    return tree;
  };
}
