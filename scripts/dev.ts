import { join } from 'node:path';
import next from 'next';
import { PACKAGE_ROOT } from '../lib/package';
import type { Dashboard } from '../lib/server/dashboard';
import { readSettings } from '../lib/server/settings';
import { startServer } from '../lib/server/start';
import { openServices } from '../lib/services/context';
import { enqueueExample } from '../lib/services/jobs';
import { buildAssets } from './build-assets';

// Rules that are being worked on must not write into the store that the developer uses.
process.env.CRDLOG_DATA ??= join(PACKAGE_ROOT, 'node_modules/.cache/crdlog');
process.env.NEXT_TELEMETRY_DISABLED = '1';

const app = next({ dev: true, dir: PACKAGE_ROOT });
const [services] = await Promise.all([openServices(), app.prepare(), buildAssets()]);
const handleRequest = app.getRequestHandler();
const dashboard: Dashboard = {
  handle(request, response) {
    // Hot reload evaluates scripts and sets styles in ways that the policy forbids.
    response.removeHeader('Content-Security-Policy');
    return handleRequest(request, response);
  },
  close: () => app.close(),
};

const settings = readSettings('127.0.0.1', process.env);
const port = process.env.PORT ? Number(process.env.PORT) : undefined;
const { url } = await startServer(services, { settings, port, dashboard, onError: console.error });
await enqueueExample(services);
console.log(`crdlog is running at ${url}, with hot reload and the built-in example.`);
