import { createReadStream, statSync } from 'node:fs';
import { join } from 'pathe';
import { decodeText } from '../base/decode';
import { UserError } from '../base/error';
import type { Files } from '../snapshot/files';
import { normaliseGlobs } from '../snapshot/globs';
import { snapshotOfFiles } from '../snapshot/read-snapshot';
import { withSubcharts } from '../sources/archive/subcharts';
import { folderFiles, readStream } from '../sources/disk/disk';
import { following, type Side, type SideOptions, sideOfFiles } from './side';

/** A file, a folder, or `-` for standard input. A folder chooses among copies as a release does. */
export async function sideOfPath(typed: string, { globs }: SideOptions, previous?: Side): Promise<Side> {
  const ofFiles = async (label: string, files: Files, folder: string): Promise<Side> => {
    const context = { origin: 'folder' as const, globs: normaliseGlobs(globs), ...following(previous) };
    return sideOfFiles(label, await withSubcharts(files), context, join(folder, '-').slice(0, -1));
  };

  async function ofBytes(label: string, file: string, bytes: Uint8Array): Promise<Side> {
    const text = decodeText(bytes);
    return { label, snapshot: snapshotOfFiles([{ file, text }]), readFile: async () => text, samples: async () => [] };
  }

  if (typed === '-') return ofBytes('standard input', 'stdin', await readStream(process.stdin, 'stdin'));
  const stats = statSync(typed, { throwIfNoEntry: false });
  if (!stats)
    throw new UserError(`There is no file or folder ${typed}. To compare git tags, add --repo REPO.`, 'not-found');
  if (stats.isDirectory()) return ofFiles(typed, folderFiles(typed), typed);
  return ofBytes(typed, typed, await readStream(createReadStream(typed), typed));
}
