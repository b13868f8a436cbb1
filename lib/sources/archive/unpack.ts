import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { unpackTar } from 'modern-tar';
import { join } from 'pathe';
import { UserError } from '../../base/error';
import { inMib, LIMITS } from '../../base/limits';
import type { Files } from '../../snapshot/files';

/** Files in memory, by their paths. Nothing that is unpacked ever touches the disk. */
export type Entries = Map<string, Uint8Array>;

/** How many more bytes may be unpacked for one release, over all its archives. */
export interface Allowance {
  bytes: number;
}

export const newAllowance = (): Allowance => ({ bytes: LIMITS.unpackedBytes });

export const sha256 = (content: Uint8Array | string): string => createHash('sha256').update(content).digest('hex');

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;
const isTar = (bytes: Uint8Array): boolean => Buffer.from(bytes.subarray(257, 262)).toString() === 'ustar';

const tooMuch = (name: string): UserError =>
  new UserError(`${name} unpacks to more than the limit of ${inMib(LIMITS.unpackedBytes)}.`);

async function readEntries(name: string, packed: Uint8Array, allowance: Allowance): Promise<Entries> {
  const bytes = isGzip(packed) ? await promisify(gunzip)(packed, { maxOutputLength: allowance.bytes || 1 }) : packed;
  allowance.bytes -= bytes.length;
  if (allowance.bytes < 0) throw tooMuch(name);
  if (!isTar(bytes)) return new Map([['', bytes]]);
  const entries = (await unpackTar(bytes, { strict: true })).map(({ header, data }) => ({
    ...header,
    path: join('/', header.name).slice(1),
    data,
  }));
  const files: Entries = new Map();
  for (const { type, path, data } of entries) if (type === 'file') files.set(path, data ?? new Uint8Array());
  for (const { type, path, linkname } of entries) {
    const target = linkname && files.get(join('/', type === 'symlink' ? `${path}/..` : '', linkname).slice(1));
    if (target) files.set(path, target);
  }
  return files;
}

/** The files of a tar archive, gzipped or not. Any other content is one file, whose path is empty. */
export function unpack(name: string, bytes: Uint8Array, allowance = newAllowance()): Promise<Entries> {
  return readEntries(name, bytes, allowance).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof UserError) throw error;
    if (error.code === 'ERR_BUFFER_TOO_LARGE') throw tooMuch(name);
    throw new UserError(`${name} is a damaged archive (${error.message}). Download or pack it again.`);
  });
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
      const bytes = entries.get(path) ?? 'missing';
      return bytes.length > LIMITS.fileBytes ? 'too-large' : bytes;
    },
    idOf: (path) => sha256(entries.get(path) ?? ''),
  };
}
