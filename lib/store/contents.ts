import type { LRUCache } from 'lru-cache';
import { UserError } from '../base/error';
import { type Chunk, type OpenedChunk, openChunk, pack } from './chunks';
import type { Database, Statement } from './database';

export type ValueCache = LRUCache<string, { value: unknown }>;

const ROWS_PER_INSERT = 200;

function inserts(table: string, repository: number, rows: [string, string | Uint8Array][]): Statement[] {
  const statements: Statement[] = [];
  for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
    const some = rows.slice(at, at + ROWS_PER_INSERT);
    const sql = `INSERT OR IGNORE INTO ${table} VALUES ${some.map(() => '(?, ?, ?)').join()}`;
    statements.push([sql, ...some.flatMap((row) => [repository, ...row])]);
  }
  return statements;
}

/** One repository's content-addressed values. What is put here is readable at once, and written with the next commit. */
export class Contents {
  private readonly chunks = new Map<string, Uint8Array>();
  private readonly blobResults = new Map<string, string>();

  constructor(
    private readonly database: Database,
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

  putBlobResult(key: string, result: unknown): void {
    this.blobResults.set(key, JSON.stringify(result));
  }

  async blobResultsOf(keys: string[]): Promise<Map<string, unknown>> {
    const rows = await this.database.all<{ key: string; result: string }>(
      'SELECT key, result FROM blobs WHERE repository = ? AND key IN (SELECT value FROM json_each(?))',
      this.repository,
      JSON.stringify(keys),
    );
    return new Map(rows.map(({ key, result }) => [key, JSON.parse(result)]));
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
      for (const [hash, body] of await this.bodies(wanted)) opened.set(hash, openChunk(body));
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

  /** Writes everything that was put, and `statements`, in one transaction. */
  async commit(statements: Statement[] = []): Promise<void> {
    const [chunks, results] = [[...this.chunks], [...this.blobResults]];
    await this.database.transaction([
      ...inserts('chunks', this.repository, chunks),
      ...inserts('blobs', this.repository, results),
      ...statements,
    ]);
    for (const [hash] of chunks) this.chunks.delete(hash);
    for (const [key] of results) this.blobResults.delete(key);
  }

  private async bodies(hashes: string[]): Promise<[string, Uint8Array][]> {
    const unwritten = hashes.flatMap((hash): [string, Uint8Array][] => {
      const body = this.chunks.get(hash);
      return body ? [[hash, body]] : [];
    });
    if (unwritten.length === hashes.length) return unwritten;
    const rows = await this.database.all<{ hash: string; body: ArrayBuffer }>(
      'SELECT hash, body FROM chunks WHERE repository = ? AND hash IN (SELECT value FROM json_each(?))',
      this.repository,
      JSON.stringify(hashes.filter((hash) => !this.chunks.has(hash))),
    );
    return [...unwritten, ...rows.map(({ hash, body }): [string, Uint8Array] => [hash, new Uint8Array(body)])];
  }
}
