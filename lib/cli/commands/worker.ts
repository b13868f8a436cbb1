import { once } from 'node:events';
import { Command } from 'commander';
import { UserError } from '../../base/error';
import { counted } from '../../base/prose';
import { startJobs } from '../../server/jobs';
import { readSettings } from '../../server/settings';
import { openServices } from '../../services/context';
import { abortOnSignal, logEnd, projectsOption } from '../daemon';
import { examples } from '../options';
import { print, printError } from '../output';

async function work({ projects }: { projects?: string }): Promise<void> {
  const settings = readSettings('127.0.0.1', process.env);
  if (settings.jobs === 0) throw new UserError('With CRDLOG_JOBS=0 a worker would do nothing. Set it to 1 or more.');
  const signal = abortOnSignal();
  // It cannot tell who asked for a job, so it is as careful as a hosted server.
  const services = { ...(await openServices()), allowedHosts: settings.gitHosts };
  const runner = await startJobs(services, settings, { projectsFile: projects, log: printError, onEnd: logEnd });
  print(`The worker is running, for up to ${counted(settings.jobs, 'job')} at a time.`);
  if (!signal.aborted) await once(signal, 'abort');
  await runner.stop();
}

export const command = new Command('worker')
  .summary('run ingests for the servers of a store')
  .description('Runs queued ingests and scheduled syncs, and serves nothing. Any number may share a store.')
  .addOption(projectsOption())
  .addHelpText(
    'after',
    examples({ 'Four jobs at a time': 'CRDLOG_DATABASE_URL=postgres://crdlog@db/crdlog CRDLOG_JOBS=4 crdlog worker' }),
  )
  .action(work);
