import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { digest } from '@/lib/base/digest';
import { UserError } from '@/lib/base/error';
import { type FilePair, readBundle, writeBundle } from './bundle';

/** In characters. Longer addresses are cut by chat and mail programs. */
export const LONGEST_FRAGMENT = 8000;

/** The fragment that carries the files, and the one that only names them. A browser sends neither to a server. */
const [CARRIED, KEPT] = ['#files=', '#kept='];

export const namesFiles = (hash: string): boolean => hash.startsWith(CARRIED) || hash.startsWith(KEPT);
export const carriesFiles = (hash: string): boolean => hash.startsWith(CARRIED);

export const digestOf = ({ old, next }: FilePair): string => digest([old.file, old.text, next.file, next.text]);

const through = (part: BlobPart, stream: CompressionStream | DecompressionStream): Response =>
  new Response(new Blob([part]).stream().pipeThrough(stream));

export async function fragmentFor(files: FilePair): Promise<string> {
  const packed = await through(writeBundle(files), new CompressionStream('deflate')).arrayBuffer();
  const carried = CARRIED + toBase64url(new Uint8Array(packed));
  return carried.length <= LONGEST_FRAGMENT ? carried : KEPT + digestOf(files);
}

async function unpack(packed: string): Promise<FilePair | undefined> {
  const bytes = new Uint8Array(fromBase64url(packed));
  return readBundle(await through(bytes, new DecompressionStream('deflate')).text());
}

/** The files that a fragment stands for. `kept` are those in this browser's form. */
export async function filesAt(hash: string, kept: FilePair | undefined): Promise<FilePair> {
  if (!carriesFiles(hash)) {
    if (kept && hash === KEPT + digestOf(kept)) return kept;
    throw new UserError(
      'The files were too large for an address, so they stayed in the browser that compared them. ' +
        'Save the comparison there as a file, and open that file on either side below.',
    );
  }
  // The length also bounds what the text can unpack to.
  const files = hash.length <= LONGEST_FRAGMENT && (await unpack(hash.slice(CARRIED.length)).catch(() => undefined));
  if (files) return files;
  throw new UserError('This address was cut short or altered, so its files cannot be read. Ask for the link again.');
}
