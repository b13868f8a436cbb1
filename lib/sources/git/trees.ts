import { UserError } from '../../base/error';
import { LIMITS } from '../../base/limits';
import { memo } from '../../base/memo';
import { CHART_FILE, mayHoldPins } from '../../snapshot/places';

const MODES = { '100': 'file', '120': 'link', '160': 'submodule', '400': 'folder' } as const;

export interface TreeEntry {
  path: string;
  id: string;
  kind: (typeof MODES)[keyof typeof MODES] | undefined;
}

const MAX_FOLDER_DEPTH = 100;
/** Vendored files are listed though never read, so this is above the limit on files. */
const MAX_LISTED = 5 * LIMITS.files;

/** A tree object holds, for each entry, a mode, a space, a name, a zero byte and the id's bytes. */
function entriesOf(tree: Buffer, idBytes: number, wanted: (name: string) => boolean): TreeEntry[] {
  const entries: TreeEntry[] = [];
  for (let at = 0, end = tree.indexOf(0); end !== -1; at = end + 1 + idBytes, end = tree.indexOf(0, at)) {
    const line = tree.toString('utf8', at, end);
    const kind = MODES[line.slice(0, 3) as keyof typeof MODES];
    const path = line.slice(line.indexOf(' ') + 1);
    if (kind !== 'file' || wanted(path))
      entries.push({ path, kind, id: tree.toString('hex', end + 1, end + 1 + idBytes) });
  }
  return entries;
}

/** Lists a commit's submodules, YAML and JSON files, and all files of its charts. An unchanged folder is read once. */
export function treeLister(read: (id: string) => Promise<Buffer | string>): (commit: string) => Promise<TreeEntry[]> {
  const remember = memo<Promise<TreeEntry[]>>(30_000);

  async function readTree(id: string, idBytes: number, depth: number, inChart: boolean): Promise<TreeEntry[]> {
    const tree = await read(id);
    if (typeof tree === 'string')
      throw new UserError(`The repository lacks the object ${id}. Check it with \`git fsck\`.`, 'unavailable');
    const listsAll = inChart || tree.includes(` ${CHART_FILE}\0`);
    const wanted = (name: string): boolean => listsAll || mayHoldPins(name);
    const entries = entriesOf(tree, idBytes, wanted);
    const listed = entries.filter(({ kind, path }) => kind === 'submodule' || (kind !== 'folder' && wanted(path)));
    const folders = depth < MAX_FOLDER_DEPTH ? entries.filter(({ kind }) => kind === 'folder') : [];
    const listings = await Promise.all(folders.map((folder) => list(folder.id, idBytes, depth + 1, listsAll)));
    listings.forEach((listing, i) => {
      if (listed.length + listing.length > MAX_LISTED)
        throw new UserError(`A tag holds more YAML and JSON files than the limit of ${MAX_LISTED}.`);
      for (const { path, id, kind } of listing) listed.push({ path: `${folders[i]?.path}/${path}`, id, kind });
    });
    return listed;
  }

  function list(id: string, idBytes: number, depth: number, inChart: boolean): Promise<TreeEntry[]> {
    const work = (): Promise<TreeEntry[]> => readTree(id, idBytes, depth, inChart);
    // The top levels change with every tag and are the longest, so remembering them would only use memory.
    return depth > 1 ? remember(`${id} ${inChart}`, work) : work();
  }

  return (commit) => list(`${commit}^{tree}`, commit.length / 2, 0, false);
}
