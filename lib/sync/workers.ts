import { type ChildProcess, type ForkOptions, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Piscina } from 'piscina';

/** `sync/blob` stands for lib/sync/blob.worker.ts, which the build puts beside its other chunks. */
type WorkerName = `${string}/${string}`;

/** As in tests, where tsx has to be loaded first. */
const RUNS_FROM_SOURCE = import.meta.url.endsWith('.ts');

const besideThis = (file: string): URL => new URL(import.meta.url.replace(/[^/]*$/, file));

const entryOf = (name: WorkerName): URL =>
  besideThis(RUNS_FROM_SOURCE ? `../${name}.worker.ts` : `${name.split('/')[1]}.worker.js`);

/** Threads that run the default export of a worker. */
export async function threadPool(
  name: WorkerName,
  options: ConstructorParameters<typeof Piscina>[0],
): Promise<Piscina> {
  const pools = await import('piscina');
  const execArgv = RUNS_FROM_SOURCE
    ? ['--require', fileURLToPath(besideThis('../../node_modules/tsx/dist/cjs/index.cjs'))]
    : [];
  return new pools.Piscina({ filename: entryOf(name).href, execArgv, recordTiming: false, ...options });
}

export function startProcess(name: WorkerName, args: string[], options: ForkOptions): ChildProcess {
  const loader = RUNS_FROM_SOURCE ? ['--import', besideThis('../../node_modules/tsx/dist/loader.mjs').href] : [];
  return fork(fileURLToPath(entryOf(name)), args, { ...options, execArgv: [...loader, ...(options.execArgv ?? [])] });
}
