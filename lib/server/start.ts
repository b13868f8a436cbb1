import { createServer } from 'node:http';
import { basePathOf } from '../history/base-path';
import { installationOf, type Services } from '../services/context';
import { replaceBackend } from '../services/queries';
import { Answers } from './answers';
import { type Dashboard, openDashboard } from './dashboard';
import { createFrontDoor, type Handler, sendJson } from './front-door';
import { type JobOptions, startJobs } from './jobs';
import { drain, listen } from './listen';
import { Readers } from './readers';
import { delegatingBackend, withReads } from './reads';
import type { Settings } from './settings';
import { isWebhook, receiveWebhook } from './webhook';

export interface RunningServer {
  url: string;
  /** Finishes the requests under way. An interrupted ingest resumes at the next start. */
  stop(): Promise<void>;
}

export interface ServerOptions extends JobOptions {
  settings: Settings;
  port?: number;
  /** In place of the built one. */
  dashboard?: Dashboard;
  onError: (error: unknown) => void;
}

/** Starts the dashboard behind its guards, the processes that answer for it, and the runner that works through ingests. */
export async function startServer(
  services: Services,
  { settings, port, dashboard: given, onError, ...jobOptions }: ServerOptions,
): Promise<RunningServer> {
  if (settings.hosted) services.allowedHosts = settings.gitHosts;
  services.projectsFile = jobOptions.projectsFile;
  const runner = await startJobs(services, settings, jobOptions);
  const readers = new Readers(installationOf(services), settings.readers);
  const answers = new Answers(services, readers);
  replaceBackend(services, delegatingBackend(answers));
  try {
    const dashboard = given ?? (await openDashboard(basePathOf(settings.publicUrl)));
    const read = withReads(answers, dashboard.handle);
    const handle: Handler = async (request, response) =>
      isWebhook(request)
        ? sendJson(response, 202, { jobs: await receiveWebhook(services, settings.webhookSecret, request) })
        : read(request, response);
    const checkHealth = (): Promise<unknown> => services.store.catalogue.revision();
    const frontDoor = createFrontDoor({ settings, handle, checkHealth, onError });
    // Idle connections outlive the 60 s that proxies usually keep theirs, so that no request meets a closing one.
    const server = createServer({ keepAliveTimeout: 65_000, requestTimeout: 30_000 }, frontDoor);
    return {
      url: await listen(server, settings.host, port),
      async stop() {
        await Promise.all([drain(server), runner.stop()]);
        await Promise.all([dashboard.close(), readers.close()]);
      },
    };
  } catch (error) {
    await Promise.all([runner.stop(), readers.close()]);
    throw error;
  }
}
