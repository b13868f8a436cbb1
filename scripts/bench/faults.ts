import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { api } from '../../lib/api/router';
import { isActive, type Job } from '../../lib/history/job';
import { openServices, type Services } from '../../lib/services/context';
import { storeBackend } from '../../lib/services/queries';
import { NO_GLOBS } from '../../lib/snapshot/globs';
import type { SnapshotRecord } from '../../lib/store/records';
import { loadSnapshot } from '../../lib/sync/stored';
import { freePort, Postgres } from '../conformance/postgres';
import { Supervised } from './fleet';
import { generateHistory } from './generate';
import type { BenchContext, Row } from './row';
import { git, runNode } from './run';

/** A project is added whenever fewer jobs than this are open, so that there is always work to interrupt. */
const OPEN_JOBS = 3;
const LONGEST_PAUSE_MS = 1500;
/** Longer than a lease lasts. */
const STUCK_MS = 300_000;

const questionsOn = (name: string): string[] => [
  `/projects/${name}/timeline`,
  `/projects/${name}/snapshots/latest`,
  `/projects/${name}/compare/v1.0.0...latest`,
  `/projects/${name}/blame?crd=Kind0&path=spec.section0.field1`,
  `/projects?q=${name}`,
  `/search?q=${name}`,
];

const nameOf = (index: number): string => `fault${String(index).padStart(4, '0')}`;

/** A copy of the history. Every other one is a bundle, which a worker has to clone as it would a remote. */
function makeProject(history: string, index: number): { name: string; repo: string } {
  const name = nameOf(index);
  const repo = join(dirname(history), `${name}.${index % 2 ? 'bundle' : 'git'}`);
  git(history, index % 2 ? ['bundle', 'create', repo, '--all'] : ['clone', '--bare', '.', repo]);
  return { name, repo };
}

/** The stored releases that point to something that is not stored. Projects that are still being added count too. */
async function brokenReleases({ store }: Services, checked: Set<string>): Promise<string[]> {
  const broken: string[] = [];
  for (const { source } of await store.repositories()) {
    const series = await store.series({ kind: 'folder', source, location: source }, NO_GLOBS);
    const contents = store.contentsToWalk(series);
    for (const { tag, snapshot, samples, verdict } of await store.releases(series)) {
      if (checked.has(`${source} ${tag}`)) continue;
      checked.add(`${source} ${tag}`);
      await contents
        .getAll<SnapshotRecord>([snapshot, samples, verdict.changes, verdict.definitions])
        .then(([record]) => record && loadSnapshot(contents, record))
        .catch(() => broken.push(`${source} ${tag}`));
    }
  }
  return broken;
}

/** Without what tells one copy of the history from another. A failure equals nothing. */
async function answerOf(response: Response | Promise<Response>): Promise<string | symbol> {
  const answered = await response;
  return answered.ok
    ? (await answered.text()).replace(/fault\d{4}(?:\.git|\.bundle)?|"syncedAt":"[^"]*"/g, '')
    : Symbol('failed');
}

export async function measure({ cli, scratch, kills }: BenchContext): Promise<Row[]> {
  const history = await generateHistory(join(scratch, 'faults.git'), { tags: 40, crds: 2, sections: 2 });
  runNode([cli, 'add', makeProject(history, 0).repo], join(scratch, 'clean'));
  const clean = await openServices(join(scratch, 'clean'));
  const context = { services: clean, backend: storeBackend(clean), origin: '' };
  const expected = await Promise.all(
    questionsOn(nameOf(0)).map((path) => answerOf(api.fetch(new Request(`http://localhost/api/v1${path}`), context))),
  );

  const postgres = await Postgres.create();
  const url = await postgres.newDatabase();
  const start = (name: string, args: string[], env = {}): Supervised =>
    new Supervised([cli, ...args], {
      CRDLOG_DATABASE_URL: url,
      CRDLOG_DATA: join(scratch, name),
      CRDLOG_SYNC_MINUTES: '0',
      ...env,
    });
  const ports = [await freePort(), await freePort()];
  const servers = ports.map((port) => start(`server-${port}`, ['serve', '--port', String(port)], { CRDLOG_JOBS: '0' }));
  const fleet = [...servers, start('worker-1', ['worker']), start('worker-2', ['worker'])];
  const apis = ports.map((port) => `http://127.0.0.1:${port}/api/v1`);
  const shared = await openServices(join(scratch, 'observer'), url);

  /** Asks one server and then the other, until one has accepted the job. */
  async function submit(project: object): Promise<Job> {
    for (let attempt = 0; ; attempt++) {
      const request = fetch(`${apis[attempt % 2]}/projects`, { method: 'POST', body: JSON.stringify(project) });
      const job = await request.then((response) => response.status === 202 && response.json()).catch(() => false);
      if (job) return job;
      await setTimeout(200);
    }
  }

  const [submitted, broken, checked] = [[] as Promise<Job>[], [] as string[], new Set<string>()];
  const ended = new Map<number, Job>();
  let duringJobs = 0;
  /** The store forgets old jobs, so their ends are noted as they come. Answers with those that have not ended. */
  async function observe(): Promise<Job[]> {
    const jobs = await shared.store.jobs.list();
    for (const job of jobs) if (!isActive(job)) ended.set(job.id, job);
    broken.push(...(await brokenReleases(shared, checked)));
    return jobs.filter(isActive);
  }

  try {
    while (!fleet.every(({ isUp }) => isUp)) await setTimeout(100);
    const draws = fc.sample(fc.noBias(fc.tuple(fc.nat(LONGEST_PAUSE_MS), fc.nat(fleet.length))), {
      seed: 17,
      numRuns: kills,
    });
    for (const [pause, victim] of draws) {
      if (submitted.length - ended.size < OPEN_JOBS) submitted.push(submit(makeProject(history, submitted.length + 1)));
      await setTimeout(pause);
      // A process that is killed while it starts has nothing to lose.
      while (fleet[victim]?.isUp === false) await setTimeout(20);
      if ((await observe().catch(() => [])).some(({ state }) => state === 'running')) duringJobs++;
      await (fleet[victim]?.kill() ?? postgres.kill().then(() => postgres.start()));
    }
    const accepted = await Promise.all(submitted);
    for (const deadline = Date.now() + STUCK_MS; Date.now() < deadline; await setTimeout(500))
      if ((await observe().catch(() => accepted)).length === 0 && fleet.every(({ isUp }) => isUp)) break;

    const lost = accepted.map((job) => ended.get(job.id) ?? job).filter(({ state }) => state !== 'done');
    const different: string[] = [];
    for (const { project } of accepted)
      for (const [i, path] of questionsOn(project).entries())
        for (const root of apis) if ((await answerOf(fetch(root + path))) !== expected[i]) different.push(path);
    const crashes = fleet.flatMap((member) => member.crashes);
    for (const fault of [...lost, ...broken, ...different, ...crashes]) console.error(fault);
    const setting = `2 servers, 2 workers and PostgreSQL under ${kills} kill -9, ${duringJobs} of them while a job ran`;
    return [
      { work: `${setting}: of ${accepted.length} jobs, lost or stuck`, value: lost.length, unit: 'jobs', limit: 0 },
      { work: `Of ${checked.size} releases, half stored`, value: broken.length, unit: 'releases', limit: 0 },
      {
        work: `Of ${apis.length * accepted.length * expected.length} answers, unlike a clean run on SQLite`,
        value: different.length,
        unit: 'answers',
        limit: 0,
      },
      { work: 'Processes that ended by themselves', value: crashes.length, unit: 'processes', limit: 0 },
    ];
  } finally {
    await Promise.all([shared.store.close(), ...fleet.map((member) => member.stop())]);
    await postgres.remove();
  }
}
