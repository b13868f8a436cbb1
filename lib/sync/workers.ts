import { type ChildProcess, type ForkOptions, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Worker, type WorkerOptions } from 'node:worker_threads';

/** `sync/blob` stands for lib/sync/blob.worker.ts, which the build puts beside its other chunks. */
type WorkerName = `${string}/${string}`;

/** As in tests, where tsx has to be loaded first. */
const RUNS_FROM_SOURCE = import.meta.url.endsWith('.ts');

const besideThis = (file: string): URL => new URL(import.meta.url.replace(/[^/]*$/, file));

const entryOf = (name: WorkerName): URL =>
  besideThis(RUNS_FROM_SOURCE ? `../${name}.worker.ts` : `${name.split('/')[1]}.worker.js`);

export function startThread(name: WorkerName, options: WorkerOptions): Worker {
  if (!RUNS_FROM_SOURCE) return new Worker(entryOf(name), options);
  const [tsx, entry] = [besideThis('../../node_modules/tsx/dist/esm/api/index.mjs'), entryOf(name)].map((url) =>
    JSON.stringify(url),
  );
  return new Worker(`import(${tsx}).then(({ register }) => register() && import(${entry}))`, {
    ...options,
    eval: true,
    execArgv: [],
  });
}

export function startProcess(name: WorkerName, args: string[], options: ForkOptions): ChildProcess {
  const loader = RUNS_FROM_SOURCE ? ['--import', besideThis('../../node_modules/tsx/dist/loader.mjs').href] : [];
  return fork(fileURLToPath(entryOf(name)), args, { ...options, execArgv: [...loader, ...(options.execArgv ?? [])] });
}
