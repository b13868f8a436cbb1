import { type JobRunner, type RunnerOptions, startJobRunner } from '../jobs/job-runner';
import { installationOf, openInstallation, type Services } from '../services/context';
import { readDeclarations } from '../services/declared';
import type { Settings } from './settings';

export type JobOptions = Pick<RunnerOptions, 'projectsFile' | 'log' | 'onEnd'>;

/** Starts the runner of a server or a worker. A fault in the file of projects is refused now, and later only logged. */
export async function startJobs(services: Services, settings: Settings, options: JobOptions): Promise<JobRunner> {
  if (options.projectsFile) await readDeclarations(options.projectsFile);
  // On a connection of its own, so that no reader waits while it waits for a lock.
  const own = await openInstallation(installationOf(services));
  const syncEveryMs = settings.syncMinutes * 60_000 || undefined;
  const runner = startJobRunner(own, { ...options, jobs: settings.jobs, syncEveryMs });
  return { stop: () => runner.stop().then(() => own.store.close()) };
}
