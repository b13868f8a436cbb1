import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import type { Options, Tinypool } from 'tinypool';
import { optimiseLightly } from '../optimiser';

/** `sync/blob` stands for lib/sync/blob.worker.ts, which the build puts beside its other chunks. */
export type WorkerName = `${string}/${string}`;

/** As in tests, where tsx has to be loaded first. */
const RUNS_FROM_SOURCE = import.meta.url.endsWith('.ts');

const besideThis = (file: string): URL => new URL(import.meta.url.replace(/[^/]*$/, file));

const entryOf = (name: WorkerName): URL =>
  besideThis(RUNS_FROM_SOURCE ? `../${name}.worker.ts` : `${name.split('/')[1]}.worker.js`);

/** What a pool needs to load a worker. */
export function workerOptions(name: WorkerName): { filename: string; execArgv: string[] } {
  // Imported in the usual way, tsx does not register itself in a thread.
  const tsx = JSON.stringify(besideThis('../../node_modules/tsx/dist/esm/api/index.mjs'));
  const execArgv = RUNS_FROM_SOURCE ? ['--import', `data:text/javascript,(await import(${tsx})).register()`] : [];
  return { filename: fileURLToPath(entryOf(name)), execArgv };
}

const MOST_THREADS = 4;
let coresLeftFree = 0;

/** For a process that runs beside a server's readers. Each thread also has caches of its own, which add up. */
export function leaveOneCoreFree(): void {
  coresLeftFree = 1;
}

export const threadCount = (): number => Math.min(MOST_THREADS, Math.max(1, availableParallelism() - coresLeftFree));

/** Threads that run the default export of a worker. */
export async function threadPool(name: WorkerName, options: Options): Promise<Tinypool> {
  // The threads fill the cores, so V8's helpers only take time from them: a fifth of a long ingest's.
  setFlagsFromString('--no-parallel-scavenge');
  optimiseLightly();
  const pools = await import('tinypool');
  return new pools.Tinypool({ ...workerOptions(name), ...options });
}
