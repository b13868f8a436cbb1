import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { Command, InvalidArgumentError, Option } from 'commander';
import { describeProgress, isActive, type Job } from '../../history/job';
import { links } from '../../history/links';
import { SLOW_HEAP_GROWTH } from '../../jobs/worker-process';
import { DEFAULT_PORT } from '../../server/listen';
import { readSettings, type Settings } from '../../server/settings';
import { startServer } from '../../server/start';
import { openServices, type Services } from '../../services/context';
import { enqueueAdd, enqueueExample, listJobs } from '../../services/jobs';
import { abortOnSignal, logEnd, projectsOption } from '../daemon';
import { examples, type GlobOptions, globsOf, withGlobOptions } from '../options';
import { print, printError, style } from '../output';
import { withProgress } from '../progress';

interface ServeOptions extends GlobOptions {
  host: string;
  port?: number;
  example?: boolean;
  projects?: string;
}

const POLL_MS = 250;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

function accessText({ hosted, token, gitHosts }: Settings): string {
  if (!hosted) return 'Only this machine can reach it.';
  if (!token) return 'Anyone may read. Changes are off, since CRDLOG_TOKEN is not set.';
  return `Anyone may read. Changes need the token, and repositories come from ${gitHosts.join(', ')}.`;
}

/** Shows a job's progress until it ends, and then how it ended. */
async function follow(services: Services, { id }: Job, url: string, signal: AbortSignal): Promise<void> {
  const ended = await withProgress(async (show) => {
    while (!signal.aborted) {
      const job = (await listJobs(services)).find((candidate) => candidate.id === id);
      if (!job || !isActive(job)) return job;
      if (job.progress) show(`${job.project}: ${describeProgress(job.progress)}`);
      await sleep(POLL_MS);
    }
  });
  if (ended?.state === 'done') print(`${ended.project} is ready: ${url}${links.timeline(ended.project)}`);
  else if (ended) logEnd(ended);
}

async function run(repos: string[], options: ServeOptions): Promise<void> {
  setFlagsFromString(SLOW_HEAP_GROWTH);
  const settings = readSettings(options.host, process.env);
  const services = await openServices();
  const signal = abortOnSignal();
  const onError = (error: unknown): void => printError(String(error instanceof Error ? error.stack : error));
  /** Those that the command line asks for, whose ends `follow` tells. */
  const jobs: Job[] = [];
  const server = await startServer(services, {
    settings,
    port: options.port,
    projectsFile: options.projects,
    log: printError,
    onEnd: (job) => jobs.some(({ id }) => id === job.id) || logEnd(job),
    onError,
  });
  try {
    if (options.example) jobs.push(await enqueueExample(services));
    for (const repo of repos) jobs.push(await enqueueAdd(services, repo, { globs: globsOf(options), trusted: true }));
    print(`crdlog is running at ${style.bold(server.url)}`);
    printError(`${accessText(settings)} Press Ctrl-C to stop.`);
    for (const job of jobs)
      await follow(services, job, settings.publicUrl?.href.replace(/\/$/, '') ?? server.url, signal);
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await server.stop();
  }
}

export const command = withGlobOptions(new Command('serve'))
  .summary('open the dashboard')
  .description('Serves the dashboard and its API, and keeps every project in sync.')
  .argument('[repo...]', 'repositories to add first')
  .addOption(
    new Option('--port <n>', `the port (default: ${DEFAULT_PORT}, or a free one if that is taken)`)
      .env('PORT')
      .argParser(parsePort),
  )
  .option('--host <address>', 'the address to listen on; off loopback, changes need CRDLOG_TOKEN', '127.0.0.1')
  .option('--example', 'add the built-in example')
  .addOption(projectsOption())
  .addHelpText(
    'after',
    examples({
      'Look around without a network': 'crdlog serve --example',
      'Explore a repository': 'crdlog serve https://github.com/org/operator',
      'Host it for others': 'CRDLOG_TOKEN=… CRDLOG_URL=https://crds.example.com crdlog serve --host 0.0.0.0',
    }),
  )
  .action(run);
