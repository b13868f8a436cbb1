import { createReadStream, statSync } from 'node:fs';
import { basename, join } from 'pathe';
import { decodeText } from '../base/decode';
import { UserError } from '../base/error';
import { FILE_TOO_LARGE, LIMITS } from '../base/limits';
import { urlOf } from '../base/remote';
import type { Origin } from '../snapshot/context';
import type { Files } from '../snapshot/files';
import { normaliseGlobs } from '../snapshot/globs';
import { snapshotOfFiles } from '../snapshot/read-snapshot';
import { isArchive } from '../sources/archive/formats';
import { withSubcharts } from '../sources/archive/subcharts';
import { folderFiles, readStream } from '../sources/disk/disk';
import { following, type Side, type SideOptions, sideOfFiles } from './side';

/** A file, a folder, an archive, an address, or `-` for standard input. All but a file choose among copies. */
export async function sideOfPath(typed: string, options: SideOptions, previous?: Side): Promise<Side> {
  const globs = normaliseGlobs(options.globs);
  if (globs.assets) throw new UserError("--asset reads what is published for a repository's tags, so it needs --repo.");

  const ofFiles = (label: string, files: Files, prefix: string, origin: Origin = 'folder'): Promise<Side> =>
    sideOfFiles(label, files, { origin, globs, ...following(previous) }, prefix);

  async function ofBytes(label: string, file: string, packed: Uint8Array): Promise<Side> {
    let bytes: Uint8Array | undefined = packed;
    if (isArchive(packed)) {
      const { memoryFiles, newAllowance, unpack, withoutWrapper } = await import('../sources/archive/unpack');
      const allowance = newAllowance();
      const entries = await unpack(file, packed, allowance);
      bytes = entries.get('');
      if (!bytes)
        return ofFiles(
          label,
          await withSubcharts(memoryFiles(withoutWrapper(entries)), allowance),
          `${basename(file)}/`,
        );
    }
    if (bytes.length > LIMITS.fileBytes) throw new UserError(`${file}: ${FILE_TOO_LARGE}`);
    const text = decodeText(bytes);
    return { label, snapshot: snapshotOfFiles([{ file, text }]), readFile: async () => text, samples: async () => [] };
  }

  if (typed === '-') return ofBytes('standard input', 'stdin', await readStream(process.stdin, 'stdin'));
  if (urlOf(typed)) {
    const { label, content } = await (await import('./download')).download(typed, options.services);
    return content instanceof Uint8Array ? ofBytes(label, label, content) : ofFiles(label, content, '', 'package');
  }
  const stats = statSync(typed, { throwIfNoEntry: false });
  if (!stats)
    throw new UserError(`There is no file or folder ${typed}. To compare git tags, add --repo REPO.`, 'not-found');
  if (stats.isDirectory())
    return ofFiles(typed, await withSubcharts(folderFiles(typed)), join(typed, '-').slice(0, -1));
  return ofBytes(typed, typed, await readStream(createReadStream(typed), typed));
}
