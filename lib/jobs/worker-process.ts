import { getPriority, setPriority } from 'node:os';
import type { Tinypool } from 'tinypool';
import { UserError } from '../base/error';
import { type WorkerName, workerOptions } from '../sync/workers';

const HEAP_LIMIT_MB = 1536;
/** Left alone, V8 lets garbage pile up to several times what is live, and a server has several such processes. */
export const SLOW_HEAP_GROWTH = '--heap-growing-percent=50';
const LOWEST_PRIORITY = 19;

export interface ProcessOptions {
  /** How far its priority is below this process's. Its threads and its git inherit that. */
  niceness: number;
  /** It ends after this long without a task. */
  idleMs: number;
  /** It ends after a task that leaves more than this many bytes on its heap. */
  keptBytes?: number;
}

/**
 * Runs a worker's default export in a process of its own, which starts when it is needed. Unlike a thread, a process
 * can be ended in the middle of native code, and running out of memory harms nobody else.
 */
export class WorkerProcess<Task, Result> {
  private pool?: Tinypool;

  constructor(
    private readonly name: WorkerName,
    private readonly options: ProcessOptions,
  ) {}

  /** One task at a time. The signal ends the process. Rejects with a `UserError` only if the task threw one. */
  async run(task: Task, signal: AbortSignal): Promise<Result> {
    const pools = await import('tinypool');
    this.pool ??= this.open(pools.Tinypool);
    const isStarting = this.pool.threads.length === 0;
    const result = this.pool.run(task, { signal });
    const pid = this.pool.threads[0]?.threadId;
    if (isStarting && pid) setPriority(pid, Math.min(getPriority() + this.options.niceness, LOWEST_PRIORITY));
    return result.catch((error) => {
      // An error arrives as a plain copy of its fields.
      if (error.name === 'UserError') throw new UserError(error.message, error.kind);
      throw error instanceof Error ? error : Object.assign(new Error(), error);
    });
  }

  async close(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    await pool?.destroy().catch(() => {});
  }

  private open(Pool: typeof Tinypool): Tinypool {
    const { filename, execArgv } = workerOptions(this.name);
    const pool = new Pool({
      filename,
      runtime: 'child_process',
      serialization: 'advanced',
      execArgv: [...execArgv, `--max-old-space-size=${HEAP_LIMIT_MB}`, SLOW_HEAP_GROWTH],
      env: process.env as Record<string, string>,
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: this.options.idleMs,
      maxMemoryLimitBeforeRecycle: this.options.keptBytes,
    });
    // A process that dies while it starts would leave its task waiting for ever.
    return pool.on('error', () => this.pool === pool && this.close());
  }
}
