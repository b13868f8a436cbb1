import { UserError } from '../base/error';
import type { Cache } from '../base/memo';
import { type Chunk, type OpenedChunk, openChunk, pack } from './chunks';
import { batchesOf, insertNew, type Queries } from './database';
import type { Leases } from './leases';

export type ValueCache = Cache<{ value: unknown }>;

/** One repository's content-addressed values. What is put here is readable at once, and written with the next commit. */
export class Contents {
  private readonly chunks = new Map<string, Uint8Array>();
  private readonly blobResults = new Map<string, string>();

  constructor(
    private readonly db: Queries,
    private readonly leases: Leases,
    private readonly repository: number,
    private readonly cache: ValueCache,
  ) {}

  /** Gives the value's address. */
  put(value: unknown): string {
    return pack(value, (hash, body) => this.chunks.has(hash) || this.chunks.set(hash, body()));
  }

  putChunks(chunks: readonly Chunk[]): void {
    for (const { hash, body } of chunks) this.chunks.set(hash, body);
  }

  /** Keeps at hand the value of an address whose chunks are put. `size` is about the length of its text. */
  remember(address: string, value: unknown, size: number): void {
    this.cache.set(address, { value }, { size });
  }

  putBlobResult(key: string, result: unknown): void {
    this.blobResults.set(key, JSON.stringify(result));
  }

  async blobResultsOf(keys: string[]): Promise<Map<string, unknown>> {
    const stored = this.db.selectFrom('blobs').select(['key', 'result']).where('repository', '=', this.repository);
    const rows = await Promise.all(batchesOf(keys).map((batch) => stored.where('key', 'in', batch).execute()));
    return new Map(rows.flat().map(({ key, result }) => [key, JSON.parse(result)]));
  }

  async get<T>(address: string): Promise<T> {
    return (await this.getAll<T>([address]))[0] as T;
  }

  /** The values are shared with other readers, and must not be changed. */
  async getAll<T>(addresses: readonly string[]): Promise<T[]> {
    const values = new Map<string, unknown>();
    const opened = new Map<string, OpenedChunk>();
    for (let level = addresses; level.length > 0; ) {
      const wanted = [...new Set(level)].filter((hash) => {
        const cached = this.cache.get(hash);
        if (cached) values.set(hash, cached.value);
        return !values.has(hash) && !opened.has(hash);
      });
      for (const { hash, body } of await this.bodies(wanted)) opened.set(hash, openChunk(body));
      level = wanted.flatMap((hash) => opened.get(hash)?.links ?? []);
    }
    const valueAt = (hash: string): unknown => {
      if (values.has(hash)) return values.get(hash);
      const chunk = opened.get(hash);
      if (!chunk) throw new UserError('That release is no longer in the store. Add its project again.', 'not-found');
      const entry = this.cache.get(hash) ?? { value: chunk.close(valueAt) };
      this.cache.set(hash, entry, { size: chunk.size });
      values.set(hash, entry.value);
      return entry.value;
    };
    return addresses.map(valueAt) as T[];
  }

  /** Writes everything that was put, and whatever `alongside` writes, in one transaction. */
  async commit(alongside?: (transaction: Queries) => Promise<unknown>): Promise<void> {
    const { repository } = this;
    const chunks = [...this.chunks].map(([hash, body]) => ({ repository, hash, body }));
    const blobs = [...this.blobResults].map(([key, result]) => ({ repository, key, result }));
    await this.db.transaction().execute(async (transaction) => {
      await this.leases.confirm(transaction);
      await insertNew(transaction, 'chunks', chunks);
      await insertNew(transaction, 'blobs', blobs);
      await alongside?.(transaction);
    });
    for (const { hash } of chunks) this.chunks.delete(hash);
    for (const { key } of blobs) this.blobResults.delete(key);
  }

  private async bodies(hashes: string[]): Promise<Chunk[]> {
    const unwritten = hashes.flatMap((hash) => {
      const body = this.chunks.get(hash);
      return body ? [{ hash, body }] : [];
    });
    const stored = this.db.selectFrom('chunks').select(['hash', 'body']).where('repository', '=', this.repository);
    const batches = batchesOf(hashes.filter((hash) => !this.chunks.has(hash)));
    return unwritten.concat(
      ...(await Promise.all(batches.map((batch) => stored.where('hash', 'in', batch).execute()))),
    );
  }
}
