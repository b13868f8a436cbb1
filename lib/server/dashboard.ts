import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { UserError } from '../base/error';
import { decodeSegments } from '../history/links';
import { PACKAGE_ROOT } from '../package';
import type { Handler } from './front-door';
import { withPackedScripts } from './packed-scripts';
import { copyBuildUnder } from './sub-path';

export interface Dashboard {
  handle: Handler;
  close(): Promise<void>;
}

/** It would write its cache into the package, and no page uses it. */
const isImageOptimiser = (url = ''): boolean =>
  /^\/+_next\/+image/i.test(decodeSegments(URL.parse(url, 'http://localhost')?.pathname ?? ''));

/** The built Next app, whose pages load their scripts from under `base`. */
export async function openDashboard(base: string): Promise<Dashboard> {
  if (!existsSync(join(PACKAGE_ROOT, '.next/BUILD_ID')))
    throw new UserError('The dashboard is not built. Run `npm run build`, or `npm start` to build and serve.');
  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  const copy = base ? await copyBuildUnder(base) : undefined;
  // Next listens for WebSocket upgrades on `httpServer`. On the real one they would go round the guards.
  const app = next({ dev: false, dir: copy ?? PACKAGE_ROOT, httpServer: createServer() });
  await app.prepare();
  const handleRequest = app.getRequestHandler();
  return {
    handle: withPackedScripts((request, response) =>
      isImageOptimiser(request.url) ? response.writeHead(404).end() : handleRequest(request, response),
    ),
    async close() {
      await app.close();
      if (copy) await rm(copy, { recursive: true, force: true });
    },
  };
}
