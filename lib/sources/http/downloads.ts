import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { LIMITS } from '../../base/limits';
import { DeliveryError } from '../source';
import { type Question, refusalOf, type Web } from './web';

/** The forms that the distribution spec registers. Nothing else may become a file's name. */
export const isDigest = (text: string): boolean => /^(?:sha256:[\da-f]{64}|sha512:[\da-f]{128})$/.test(text);

export const digestOf = (content: Uint8Array | string, algorithm = 'sha256'): string =>
  `${algorithm}:${createHash(algorithm).update(content).digest('hex')}`;

const matches = (bytes: Uint8Array, digest: string): boolean =>
  isDigest(digest) && digestOf(bytes, digest.slice(0, 6)) === digest;

/** What was last downloaded from an address. */
interface Receipt {
  digest: string;
  etag?: string;
}

/** One source's downloads, each in a file named after its digest. Without a folder that it can write, it only checks. */
export class Downloads {
  /** Starts high, so that the first write trims what earlier runs left. */
  private writtenSinceTrim = Number.POSITIVE_INFINITY;

  constructor(private readonly folder: string) {}

  /** The content that has this digest: from the cache, or else from `download`. `name` is for messages. */
  async byDigest(digest: string, name: string, download: () => Promise<Buffer>): Promise<Buffer> {
    const cached = await this.cached(digest);
    if (cached) return cached;
    const bytes = await download();
    if (!matches(bytes, digest))
      throw new DeliveryError(`${name} does not match its digest ${digest.slice(0, 80)}.`, 'wrong-digest');
    await this.write(digest, bytes);
    return bytes;
  }

  /**
   * The content at an address whose digest is not published. With `edition` it counts as unchanged for as long as that
   * is. Otherwise the server is asked whether it has changed.
   */
  async byAddress(web: Web, url: URL, asked: Question & { edition?: string; login?: string }): Promise<Buffer> {
    const receiptName = `from-${digestOf(`${url.href} ${asked.edition}`)}`;
    const receipt = await this.read(receiptName)
      .then((text): Receipt => JSON.parse(String(text)))
      .catch(() => undefined);
    const cached = receipt && (await this.cached(receipt.digest));
    if (cached && asked.edition) return cached;
    const headers = { ...asked.headers, ...(cached && receipt.etag && { 'if-none-match': receipt.etag }) };
    const answer = await web.ask(url, { ...asked, headers });
    if (cached && answer.status === 304) return cached;
    if (answer.status !== 200)
      throw refusalOf(answer, url, { login: asked.login, isOneOfMany: Boolean(asked.edition) });
    const fresh: Receipt = { digest: digestOf(answer.body), etag: answer.header('etag') };
    // A login page or an error page in place of the file must not be remembered.
    if ((fresh.etag || asked.edition) && !isWebPage(answer.body)) {
      await this.write(fresh.digest, answer.body);
      await this.write(receiptName, JSON.stringify(fresh));
    }
    return answer.body;
  }

  private async cached(digest: string): Promise<Buffer | undefined> {
    const bytes = isDigest(digest) ? await this.read(digest) : undefined;
    return bytes && matches(bytes, digest) ? bytes : undefined;
  }

  private fileOf(name: string): string {
    return join(this.folder, name.replace(':', '-'));
  }

  private read(name: string): Promise<Buffer | undefined> {
    return readFile(this.fileOf(name)).catch(() => undefined);
  }

  private async write(name: string, content: Buffer | string): Promise<void> {
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      if (this.writtenSinceTrim > LIMITS.cachedBytes / 8) await this.trim();
      this.writtenSinceTrim += content.length;
      await writeFileAtomic(this.fileOf(name), content, { fsync: false });
    } catch {
      // A cache that cannot be written costs only another download.
    }
  }

  /** Deletes the oldest files past the limit. */
  private async trim(): Promise<void> {
    this.writtenSinceTrim = 0;
    const paths = (await readdir(this.folder)).map((name) => join(this.folder, name));
    const files = await Promise.all(
      paths.map(async (path) => ({ path, stats: await stat(path).catch(() => undefined) })),
    );
    let kept = 0;
    for (const { path, stats } of files.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))) {
      kept += stats?.size ?? 0;
      if (kept > LIMITS.cachedBytes) await rm(path, { force: true });
    }
  }
}

export const isWebPage = (bytes: Uint8Array): boolean =>
  /^\s*<(?:!doctype html|html)/i.test(Buffer.from(bytes.subarray(0, 200)).toString());
