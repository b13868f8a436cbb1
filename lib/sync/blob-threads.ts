import type { Tinypool } from 'tinypool';
import type { BlobOutcome, BlobRequest, BlobRunner } from './blob-runner';
import { threadCount, threadPool } from './workers';

/** Enough to keep a thread busy while the one that hands out tasks is judging a release. */
export const TASKS_PER_THREAD = 64;

const poolOf = (threads: number): Promise<Tinypool> =>
  threadPool('sync/blob', {
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: TASKS_PER_THREAD,
    name: 'run',
    teardown: 'close',
  });

/** Node keeps small buffers in one shared block, which cannot be handed to a thread. */
const inOwnBuffer = (bytes: Uint8Array): Uint8Array<ArrayBuffer> =>
  bytes.length > 0 && bytes.length === bytes.buffer.byteLength
    ? (bytes as Uint8Array<ArrayBuffer>)
    : new Uint8Array(bytes);

/** The threads of one ingest. One of them only scans, since each that parses must fill a cache of its own. */
export class BlobThreads implements BlobRunner {
  private readonly scanners = poolOf(1);
  private readonly parsers = threadCount() > 1 ? poolOf(threadCount() - 1) : this.scanners;

  /** The requests are of one kind. Their bytes are handed over. */
  async run(requests: BlobRequest[]): Promise<(BlobOutcome | undefined)[]> {
    const pool = await (requests[0]?.kind === 'parse' ? this.parsers : this.scanners);
    const transferList: ArrayBuffer[] = [];
    const movable = requests.map((request) => {
      if (!(request.content instanceof Uint8Array)) return request;
      const content = inOwnBuffer(request.content);
      transferList.push(content.buffer);
      return { ...request, content };
    });
    return pool.run(movable, { transferList });
  }

  async close(): Promise<void> {
    await Promise.all([...new Set([this.scanners, this.parsers])].map(async (pool) => (await pool).destroy()));
  }
}
