import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { UserError } from '../base/error';
import type { BlobRunner, BlobTask, BlobTaskResult } from './blob-task';
import { startThread } from './workers';

const MAX_THREADS = 4;
/** One to work on, and one for git to read meanwhile. */
const TASKS_PER_THREAD = 2;
const THREAD_LIMITS = { maxOldGenerationSizeMb: 768 };

interface Pending {
  id: number;
  task: BlobTask;
  resolve(result: BlobTaskResult): void;
  reject(error: Error): void;
}

interface Answer {
  id: number;
  result: BlobTaskResult;
  failure?: { name: string; message: string };
}

/** Spreads tasks over threads, each of which reads from a git of its own. */
export function poolRunner(): BlobRunner {
  // These threads take every core, so the collector's helper threads would only spin while they wait for one.
  setFlagsFromString('--no-parallel-scavenge');
  // Left alone, V8 lets garbage pile up to several times what is live, and more so the longer an ingest runs.
  setFlagsFromString('--heap-growing-percent=40');
  const queue: Pending[] = [];
  let nextId = 0;
  let failure: Error | undefined;

  const threads = Array.from({ length: Math.min(MAX_THREADS, availableParallelism()) }, () => {
    const worker = startThread('sync/blob', { resourceLimits: THREAD_LIMITS });
    const running = new Map<number, Pending>();
    worker.on('error', fail);
    worker.on('message', ({ id, result, failure }: Answer) => {
      if (!failure) running.get(id)?.resolve(result);
      else
        fail(failure.name === 'UserError' ? new UserError(failure.message, 'unavailable') : new Error(failure.message));
      running.delete(id);
      dispatch();
    });
    return { worker, running };
  });

  function fail(error: Error): void {
    failure ??= error;
    const running = threads.flatMap((thread) => [...thread.running.values()]);
    for (const { reject } of [...running, ...queue.splice(0)]) reject(failure);
  }

  function dispatch(): void {
    const idlest = threads.reduce((a, b) => (b.running.size < a.running.size ? b : a));
    const pending = idlest.running.size < TASKS_PER_THREAD ? queue.shift() : undefined;
    if (!pending) return;
    idlest.running.set(pending.id, pending);
    idlest.worker.postMessage({ id: pending.id, task: pending.task });
  }

  return {
    run: (task) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        queue.push({ id: nextId++, task, resolve, reject });
        dispatch();
      }),
    async close() {
      fail(new Error('The repository was closed.'));
      await Promise.all(threads.map(({ worker }) => worker.terminate()));
    },
  };
}
