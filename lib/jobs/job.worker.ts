import { isUserError } from '../base/error';
import type { Job, Progress } from '../history/job';
import type { Installation, Services } from '../services/context';
import { refreshHistory } from '../services/histories';
import type { JobRequest } from '../services/jobs';
import { ensureListed } from '../services/listing';
import { ingestProject, syncProject } from '../services/projects';
import { withoutCredentials } from '../sources/address';
import { Outage } from '../store/failures';
import { leaveOneCoreFree } from '../sync/workers';
import { workerServices } from './worker-services';

const PROGRESS_EVERY_MS = 200;

export interface JobTask {
  installation: Installation;
  job: Job;
}

/** `interrupted` is no fault of the job's, so it is run again. */
export type JobOutcome = { state: 'done' | 'interrupted' } | { state: 'failed'; error: string };

async function carryOut(services: Services, { id, project }: Job): Promise<void> {
  const { jobs } = services.store;
  let reported = { at: 0, phase: '' };
  function onProgress(progress: Progress): void {
    if (progress.phase === reported.phase && Date.now() - reported.at < PROGRESS_EVERY_MS) return;
    reported = { at: Date.now(), phase: progress.phase };
    // If the store cannot be written, the ingest itself is about to say so.
    jobs.saveProgress(id, progress).catch(() => {});
  }

  const request = await jobs.requestOf<JobRequest>(id);
  if (request?.plan) await ingestProject(services, request.plan, onProgress);
  else if (request?.reindex) await refreshHistory(services, project).then(() => ensureListed(services, project));
  else if (request) await syncProject(services, project, { onProgress });
}

export default async function runJob({ installation, job }: JobTask): Promise<JobOutcome> {
  leaveOneCoreFree();
  try {
    await carryOut(await workerServices(installation), job);
    return { state: 'done' };
  } catch (error) {
    if (error instanceof Outage) return { state: 'interrupted' };
    if (isUserError(error)) return { state: 'failed', error: error.message };
    process.stderr.write(`${withoutCredentials((error as Error).stack ?? '')}\n`);
    return { state: 'failed', error: "The ingest failed unexpectedly. The server's log has the details." };
  }
}
