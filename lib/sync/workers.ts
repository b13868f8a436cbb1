import { type ChildProcess, type ForkOptions, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Options, Tinypool } from 'tinypool';

/** `sync/blob` stands for lib/sync/blob.worker.ts, which the build puts beside its other chunks. */
type WorkerName = `${string}/${string}`;

/** As in tests, where tsx has to be loaded first. */
const RUNS_FROM_SOURCE = import.meta.url.endsWith('.ts');

const besideThis = (file: string): URL => new URL(import.meta.url.replace(/[^/]*$/, file));

const entryOf = (name: WorkerName): URL =>
  besideThis(RUNS_FROM_SOURCE ? `../${name}.worker.ts` : `${name.split('/')[1]}.worker.js`);

/** Threads that run the default export of a worker. */
export async function threadPool(name: WorkerName, options: Options): Promise<Tinypool> {
  const pools = await import('tinypool');
  // The loader that `startProcess` uses does not register itself in a thread.
  const tsx = JSON.stringify(besideThis('../../node_modules/tsx/dist/esm/api/index.mjs'));
  const execArgv = RUNS_FROM_SOURCE ? ['--import', `data:text/javascript,(await import(${tsx})).register()`] : [];
  return new pools.Tinypool({ filename: fileURLToPath(entryOf(name)), execArgv, ...options });
}

export function startProcess(name: WorkerName, args: string[], options: ForkOptions): ChildProcess {
  const loader = RUNS_FROM_SOURCE ? ['--import', besideThis('../../node_modules/tsx/dist/loader.mjs').href] : [];
  return fork(fileURLToPath(entryOf(name)), args, { ...options, execArgv: [...loader, ...(options.execArgv ?? [])] });
}
