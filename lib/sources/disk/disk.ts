import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../base/error';
import { FILE_TOO_LARGE, inMib, LIMITS } from '../../base/limits';
import type { Absence, Files, Unread } from '../../snapshot/files';
import { CHART_FILE, isManifestFile } from '../../snapshot/places';
import { isArchive } from '../archive/formats';

/** What is no file, such as a broken link or a pipe, reads as empty. */
function readFile(path: string): Uint8Array | Unread {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return new Uint8Array();
    return stats.size > LIMITS.fileBytes ? 'too-large' : readFileSync(path);
  } catch {
    return 'denied';
  }
}

/** `paths` are relative to `root`. */
export const diskFiles = (root: string, paths: readonly string[], absent?: Files['absent']): Files => ({
  paths,
  absent,
  read: async (path) => readFile(join(root, path)),
  isLink: (path) => lstatSync(join(root, path)).isSymbolicLink(),
});

/** Links to folders are followed, and each folder is entered once, so a loop cannot trap it. */
function filesIn(root: string, folder = '', inChart = false, entered = new Set<string>()): string[] {
  const real = realpathSync(join(root, folder));
  if (entered.has(real)) return [];
  entered.add(real);
  // Links come last, so that a file goes by its own name where it has one under `root`.
  const entries = readdirSync(real, { withFileTypes: true }).sort(
    (a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()),
  );
  const listsAll = inChart || entries.some(({ name }) => name === CHART_FILE);
  return entries.flatMap((entry) => {
    const path = join(real, entry.name);
    const isFolder = entry.isSymbolicLink() ? existsSync(path) && statSync(path).isDirectory() : entry.isDirectory();
    if (!isFolder) return listsAll || isManifestFile(entry.name) ? [folder + entry.name] : [];
    return entry.name === '.git' || entry.name === 'node_modules'
      ? []
      : filesIn(root, `${folder}${entry.name}/`, listsAll, entered);
  });
}

export const manifestFilesIn = (root: string): string[] => filesIn(root).filter(isManifestFile).sort();

/** A folder's files. A submodule that it declares and has no file of was not checked out. */
export function folderFiles(root: string): Files {
  const paths = filesIn(root).sort();
  const declared = readFile(join(root, '.gitmodules'))
    .toString()
    .matchAll(/^\s*path *= *(.*\S)/gm);
  const empty = [...declared].flatMap(([, folder = '']): [string, Absence][] =>
    paths.some((path) => path.startsWith(`${folder}/`)) ? [] : [[folder, 'submodule']],
  );
  return diskFiles(root, paths, new Map(empty));
}

/** Stops at the size limit for a file, or at the higher one for an archive. */
export async function readStream(stream: AsyncIterable<Uint8Array>, name: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= LIMITS.fileBytes) continue;
    if (!isArchive(chunks[0] ?? chunk)) throw new UserError(`${name}: ${FILE_TOO_LARGE}`);
    if (size > LIMITS.downloadBytes)
      throw new UserError(`${name} is larger than the limit of ${inMib(LIMITS.downloadBytes)}. Unpack it first.`);
  }
  return Buffer.concat(chunks);
}
