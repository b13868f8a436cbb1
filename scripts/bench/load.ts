import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { httpBackend } from '../../lib/client/http';
import { isActive } from '../../lib/history/job';
import { openServices, type Services } from '../../lib/services/context';
import { cancelJob, enqueueAdd } from '../../lib/services/jobs';
import { generateHistory } from './generate';
import type { BenchContext, Row } from './row';
import { runNode } from './run';
import { withServer } from './server';

const [PROJECTS, RELEASES, READERS, SECONDS] = [200, 100, 50, 8];

interface Outcome {
  p95: number;
  errors: number;
}

/** Each reader asks for one project's report after another, without a pause. */
async function read(url: string, keepGoing: () => boolean): Promise<Outcome> {
  const backend = httpBackend(url);
  const times: number[] = [];
  let [next, errors] = [0, 0];
  async function reader(): Promise<void> {
    while (keepGoing() || next < PROJECTS) {
      const start = performance.now();
      await backend.report(`project-${next++ % PROJECTS}`, 'v1.90.0', `v1.${RELEASES - 1}.0`).catch(() => errors++);
      times.push(performance.now() - start);
    }
  }
  await Promise.all(Array.from({ length: READERS }, reader));
  return { p95: times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)] ?? Number.NaN, errors };
}

/** Reads from the ingest's first release until it ends or the time is up. */
async function readDuringIngest(url: string, services: Services, repository: string): Promise<Outcome> {
  const { id } = await enqueueAdd(services, repository, { name: 'ingested' });
  let job = await services.store.jobs.find(id);
  const refresh = setInterval(async () => {
    job = await services.store.jobs.find(id);
  }, 50);
  while (job && isActive(job) && job.progress?.phase !== 'reading') await setTimeout(20);
  const end = Date.now() + SECONDS * 1000;
  const outcome = await read(url, () => Date.now() < end && job?.state === 'running');
  clearInterval(refresh);
  const { state } = await cancelJob(services, id);
  return { ...outcome, errors: outcome.errors + Number(state === 'failed') };
}

export async function measure(context: BenchContext): Promise<Row[]> {
  const services = await openServices(join(context.scratch, 'crowded'));
  const small = await generateHistory(join(context.scratch, 'small.git'), { tags: RELEASES, crds: 1, sections: 1 });
  // A glob of its own gives each project its own releases.
  for (let i = 0; i < PROJECTS; i++)
    runNode([context.cli, 'add', small, '--name', `project-${i}`, '--exclude', `${i}`], services.folder);
  return withServer({ ...context, data: services.folder }, async (url) => {
    const warming = await read(url, () => false);
    const end = Date.now() + SECONDS * 1000;
    const quiet = await read(url, () => Date.now() < end);
    const busy = await readDuringIngest(url, services, context.repository);
    const crowd = `${READERS} readers of ${PROJECTS} projects`;
    return [
      {
        work: `p95 of a cached report for ${crowd} during an ingest, against none`,
        value: busy.p95,
        baseline: quiet.p95,
        unit: 'ms',
        limit: 3,
      },
      { work: 'Errors meanwhile', value: warming.errors + quiet.errors + busy.errors, unit: 'errors', limit: 0 },
    ];
  });
}
