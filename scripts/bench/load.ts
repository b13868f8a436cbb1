import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { serveCrdlog } from '../../lib/cli/testing/processes';
import { openServices, type Services } from '../../lib/services/context';
import { enqueueAdd } from '../../lib/services/jobs';
import { COMMON_WORDS, fillStore, TAGS, wordOf } from './crowd';
import type { BenchContext, Row } from './row';

const [FEW, READERS, PAGE] = [50, 50, 50];
const [WARMING_MS, READING_MS, FINISHING_MS] = [5000, 20_000, 40_000];

interface Read {
  /** The path of the `n`th request, in a store of that many projects. */
  path(n: number, projects: number): string;
  /** What a right answer holds. */
  mark: string;
}

/** Visits a range in a scattered order. */
const scattered = (n: number, range: number): number => (n * 7919) % range;

const READS: Record<string, Read> = {
  'the project list': {
    path: (n, projects) => `/projects?limit=${PAGE}&offset=${scattered(n, Math.ceil(projects / PAGE)) * PAGE}`,
    mark: '"latest"',
  },
  'a search': {
    // One in four is for a word that all projects have. `n` keeps the server from answering out of its cache.
    path: (n, projects) =>
      `/search?n=${n}&q=${n % 4 ? wordOf(scattered(n, projects), 1 + (n % 20)) : COMMON_WORDS[(n / 4) % COMMON_WORDS.length]}`,
    mark: '"field"',
  },
  'a cached report': {
    path: (n) => `/projects/${wordOf(n % FEW)}/compare/${TAGS[0]}...${TAGS.at(-1)}`,
    mark: '"field-removed"',
  },
};

/** The resident memory of a process and all of its descendants. Pages that they share count for each. */
async function treeMib(root: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const sum = (id?: number): number =>
    rows.reduce((total, [pid, parent, kib = 0]) => total + (pid === id ? kib : parent === id ? sum(pid) : 0), 0);
  return sum(root) / 1024;
}

/** Starts an ingest unless one is under way. Answers false if the last one failed. */
async function keepIngesting(services: Services, repository: string): Promise<boolean> {
  const [last] = await services.store.jobs.list();
  const name = `ingest-${last?.id ?? 0}`;
  // A glob of its own has each ingest store and compare the releases anew.
  if (!last || last.finishedAt) await enqueueAdd(services, repository, { name, globs: { exclude: [name] } });
  return last?.state !== 'failed';
}

interface Outcome {
  p95: number[];
  errors: number;
  peakMib: number;
}

async function serveAndRead({ cli, scratch, repository }: BenchContext, projects: number): Promise<Outcome> {
  const services = await openServices(join(scratch, `crowd-${projects}`));
  await fillStore(services, projects);
  const server = await serveCrdlog([], { cli, env: { CRDLOG_DATA: services.folder, CRDLOG_SYNC_MINUTES: '0' } });
  const reads = Object.values(READS).map((read) => ({ ...read, asked: 0, times: [] as number[] }));
  let [errors, peakMib, isTimed] = [0, 0, false];

  async function ask(read: (typeof reads)[number]): Promise<void> {
    const start = performance.now();
    const answer = fetch(`${server.url}/api/v1${read.path(read.asked++, projects)}`);
    const text = await answer.then((response) => (response.ok ? response.text() : '')).catch(() => '');
    if (!text.includes(read.mark)) errors++;
    if (isTimed) read.times.push(performance.now() - start);
  }

  try {
    for (let i = 0; i < FEW; i++) for (const read of reads) await ask(read);
    const start = Date.now();
    const isGoing = (): boolean => Date.now() - start < WARMING_MS + READING_MS;
    // Each reader asks for one thing after another, without a pause.
    const readers = Array.from({ length: READERS }, async () => {
      while (isGoing()) for (const read of reads) await ask(read);
    });
    for (; isGoing(); await setTimeout(500)) {
      isTimed = Date.now() - start > WARMING_MS;
      if (!(await keepIngesting(services, repository))) errors++;
      peakMib = Math.max(peakMib, await treeMib(server.process.pid ?? 0));
    }
    await Promise.all(readers);
    // Readers come first, so the ingest has yet to reach its peak.
    const deadline = Date.now() + FINISHING_MS;
    while (Date.now() < deadline && !(await services.store.jobs.list())[0]?.finishedAt) {
      peakMib = Math.max(peakMib, await treeMib(server.process.pid ?? 0));
      await setTimeout(500);
    }
    if ((await services.store.jobs.list())[0]?.state === 'failed') errors++;
  } finally {
    await server.stop();
  }
  const p95 = reads.map(({ times }) => times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)] ?? Number.NaN);
  return { p95, errors, peakMib };
}

export async function measure(context: BenchContext): Promise<Row[]> {
  const [few, many] = [await serveAndRead(context, FEW), await serveAndRead(context, context.projects)];
  const crowd = `${context.projects.toLocaleString('en')} projects, against ${FEW}; ${READERS} readers and an ingest`;
  return [
    ...Object.keys(READS).map((name, i) => ({
      work: `p95 of ${name} with ${crowd}`,
      value: many.p95[i] ?? Number.NaN,
      baseline: few.p95[i],
      unit: 'ms',
      limit: 2,
    })),
    { work: 'Errors meanwhile', value: few.errors + many.errors, unit: 'errors', limit: 0 },
    { work: "Peak memory of all the server's processes", value: many.peakMib, unit: 'MiB', limit: 1024 },
  ];
}
