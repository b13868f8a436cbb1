import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { unzipSync } from 'fflate';
import { unpackTar } from 'modern-tar';
import { join } from 'pathe';
import { UserError } from '../../base/error';
import { inMib, LIMITS } from '../../base/limits';
import type { Files } from '../../snapshot/files';
import { DeliveryError } from '../source';
import { isGzip, isOtherwisePacked, isTar, isZip } from './formats';

/** Files in memory, by their paths. Nothing that is unpacked ever touches the disk. */
export type Entries = Map<string, Uint8Array>;

/** How many more bytes may be unpacked for one release, over all its archives. */
export interface Allowance {
  bytes: number;
}

export const newAllowance = (): Allowance => ({ bytes: LIMITS.unpackedBytes });

export const sha256 = (content: Uint8Array | string): string => createHash('sha256').update(content).digest('hex');

const tooMuch = (name: string): UserError =>
  new DeliveryError(`${name} unpacks to more than the limit of ${inMib(LIMITS.unpackedBytes)}.`, 'oversized');

/** `..` cannot lead out of the archive. */
const pathIn = (...parts: string[]): string => join('/', ...parts).slice(1);

/** No entry is inflated past the size that it declares, so the declared sizes bound the memory. */
function readZip(name: string, bytes: Uint8Array, allowance: Allowance): Entries {
  const files = unzipSync(bytes, {
    filter(entry) {
      allowance.bytes -= Math.max(entry.originalSize, entry.size);
      if (allowance.bytes < 0) throw tooMuch(name);
      return !entry.name.endsWith('/');
    },
  });
  return new Map(Object.entries(files).map(([path, content]) => [pathIn(path), content]));
}

async function readEntries(name: string, packed: Uint8Array, allowance: Allowance): Promise<Entries> {
  if (isZip(packed)) return readZip(name, packed, allowance);
  if (isOtherwisePacked(packed))
    throw new DeliveryError(`${name} is packed in another way than tar, gzip or zip. Unpack it first.`, 'damaged');
  const bytes = isGzip(packed) ? await promisify(gunzip)(packed, { maxOutputLength: allowance.bytes || 1 }) : packed;
  allowance.bytes -= bytes.length;
  if (allowance.bytes < 0) throw tooMuch(name);
  if (!isTar(bytes)) return new Map([['', bytes]]);
  const entries = (await unpackTar(bytes, { strict: true })).map(({ header, data }) => ({
    ...header,
    path: pathIn(header.name),
    data,
  }));
  const files: Entries = new Map();
  for (const { type, path, data } of entries) if (type === 'file') files.set(path, data ?? new Uint8Array());
  for (const { type, path, linkname } of entries) {
    const target =
      linkname && files.get(pathIn(type === 'symlink' && !linkname.startsWith('/') ? `${path}/..` : '', linkname));
    if (target) files.set(path, target);
  }
  return files;
}

/** The files of a zip or tar archive, gzipped or not. Any other content is one file, whose path is empty. */
export async function unpack(name: string, bytes: Uint8Array, allowance = newAllowance()): Promise<Entries> {
  const entries = await readEntries(name, bytes, allowance).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof UserError) throw error;
    if (error.code === 'ERR_BUFFER_TOO_LARGE') throw tooMuch(name);
    throw new DeliveryError(`${name} is a damaged archive (${error.message}). Download or pack it again.`, 'damaged');
  });
  // macOS packs each file's attributes as a binary file with the same ending.
  return new Map([...entries].filter(([path]) => !/(?:^|\/)\._[^/]*$/.test(path)));
}

/** Drops the one folder that charts and source archives wrap their files in. Its name often holds the version. */
export function withoutWrapper(entries: Entries): Entries {
  const [top, other] = new Set([...entries.keys()].map((path) => path.slice(0, path.indexOf('/') + 1)));
  return top && other === undefined
    ? new Map([...entries].map(([path, bytes]) => [path.slice(top.length), bytes]))
    : entries;
}

export function memoryFiles(entries: Entries): Files {
  return {
    paths: [...entries.keys()].sort(),
    async read(path) {
      const bytes = entries.get(path);
      if (!bytes) return 'missing';
      return bytes.length > LIMITS.fileBytes ? 'too-large' : new Uint8Array(bytes);
    },
    idOf: (path) => sha256(entries.get(path) ?? ''),
  };
}
