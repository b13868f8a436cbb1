import { createServer } from 'node:http';
import type { Services } from '../services/context';
import { startJobRunner } from '../services/jobs';
import { listProjects } from '../services/projects';
import { openDashboard } from './dashboard';
import { createFrontDoor } from './front-door';
import { drain, listen } from './listen';
import type { Settings } from './settings';

export interface RunningServer {
  url: string;
  /** Finishes the requests under way. An interrupted ingest resumes at the next start. */
  stop(): Promise<void>;
}

export interface ServerOptions {
  settings: Settings;
  port?: number;
  onError: (error: unknown) => void;
}

/** Starts the dashboard behind its guards, and the runner that works through ingests. */
export async function startServer(
  services: Services,
  { settings, port, onError }: ServerOptions,
): Promise<RunningServer> {
  if (settings.hosted) services.allowedHosts = settings.gitHosts;
  const dashboard = await openDashboard();
  const checkHealth = (): Promise<unknown> => listProjects(services);
  const frontDoor = createFrontDoor({ settings, handle: dashboard.handle, checkHealth, onError });
  // Idle connections outlive the 60 s that proxies usually keep theirs, so that no request meets a closing one.
  const server = createServer({ keepAliveTimeout: 65_000, requestTimeout: 30_000 }, frontDoor);
  const url = await listen(server, settings.host, port);
  const runner = startJobRunner(services, { syncEveryMs: settings.syncMinutes * 60_000 || undefined });
  return {
    url,
    async stop() {
      await Promise.all([drain(server), runner.stop()]);
      await dashboard.close();
    },
  };
}
