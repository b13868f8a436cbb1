import type { Tinypool } from 'tinypool';
import type { BlobAddress } from '../snapshot/files';
import type { BlobTask, BlobTaskResult } from './blob-task';
import { threadCount, threadPool } from './workers';

/** Enough to keep a thread busy while the one that hands out tasks is judging a release. */
export const TASKS_PER_THREAD = 8;

const poolOf = (threads: number): Promise<Tinypool> =>
  threadPool('sync/blob', {
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: TASKS_PER_THREAD,
    teardown: 'closeRepositories',
    resourceLimits: { maxOldGenerationSizeMb: 768 },
  });

/** Node keeps small buffers in one shared block, which cannot be handed to a thread. */
const inOwnBuffer = (bytes: Uint8Array): Uint8Array<ArrayBuffer> =>
  bytes.length > 0 && bytes.length === bytes.buffer.byteLength
    ? (bytes as Uint8Array<ArrayBuffer>)
    : new Uint8Array(bytes);

/** The threads of one ingest. One of them only scans, since each that parses must fill a cache of its own. */
export class BlobThreads {
  private readonly scanners = poolOf(1);
  private readonly parsers = threadCount() > 1 ? poolOf(threadCount() - 1) : this.scanners;
  private readonly closing = new AbortController();

  /** The bytes are handed over. */
  async run(task: BlobTask): Promise<BlobTaskResult> {
    const blobs = task.blobs.map((blob) => ({ ...blob, content: inOwnBuffer(blob.content) }));
    const transferList = blobs.map(({ content }) => content.buffer);
    return (await this.poolFor(task)).run({ ...task, blobs }, { transferList });
  }

  /** Undefined unless the thread could read every file. Git then does not wait while the calling thread is busy. */
  async runByAddress(task: BlobTask<BlobAddress>): Promise<BlobTaskResult | undefined> {
    const done = await (await this.poolFor(task)).run(task);
    // Closing ends the thread's git, which is no reason to ask the source.
    this.closing.signal.throwIfAborted();
    return done;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([...new Set([this.scanners, this.parsers])].map(async (pool) => (await pool).destroy()));
  }

  private async poolFor({ kind }: BlobTask<unknown>): Promise<Tinypool> {
    const pool = await (kind === 'parse' ? this.parsers : this.scanners);
    // A task whose bytes arrive after a failure would start the threads again, and the process would never end.
    this.closing.signal.throwIfAborted();
    return pool;
  }
}
