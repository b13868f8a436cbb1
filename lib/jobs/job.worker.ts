import { constants, getPriority, setPriority } from 'node:os';
import { isUserError } from '../base/error';
import type { Progress } from '../history/job';
import { openServices } from '../services/context';
import { ingestProject, type Plan, syncProject } from '../services/projects';
import { withoutCredentials } from '../sources/address';

const PROGRESS_EVERY_MS = 200;

// Readers come first. Threads and git inherit the priority.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
// The server is gone, and the next one will go on with the job.
process.on('disconnect', () => process.kill(process.pid));
process.channel?.unref();

const { id, folder, allowedHosts } = JSON.parse(process.argv[2] ?? '') as {
  id: number;
  folder: string;
  allowedHosts?: string[];
};
const services = { ...(await openServices(folder)), allowedHosts };
const { jobs } = services.store;

let reported = { at: 0, phase: '' };
function onProgress(progress: Progress): void {
  if (progress.phase === reported.phase && Date.now() - reported.at < PROGRESS_EVERY_MS) return;
  reported = { at: Date.now(), phase: progress.phase };
  // If the store cannot be written, the ingest itself is about to say so.
  jobs.markRunning(id, progress).catch(() => {});
}

try {
  const [job, request] = [await jobs.find(id), await jobs.requestOf<{ plan?: Plan }>(id)];
  if (request?.plan) await ingestProject(services, request.plan, onProgress);
  else if (request && job) await syncProject(services, job.project, { onProgress });
  await jobs.finish(id, 'done');
  // Saves the first search the work. If it fails, that search does it instead.
  if (job)
    await import('../services/queries').then(({ indexProject }) => indexProject(services, job.project)).catch(() => {});
} catch (error) {
  if (!isUserError(error)) process.stderr.write(`${withoutCredentials((error as Error).stack ?? '')}\n`);
  await jobs.finish(
    id,
    'failed',
    isUserError(error) ? error.message : "The ingest failed unexpectedly. The server's log has the details.",
  );
}
