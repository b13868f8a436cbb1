import { join } from 'node:path';
import sirv from 'sirv';
import { PACKAGE_ROOT } from '../package';
import type { Handler } from './front-door';

/** Where the build leaves a Brotli copy of each script and style sheet, under its address. */
export const PACKED_SCRIPTS = join(PACKAGE_ROOT, 'dist/packed');

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Compressing a page's scripts for each new reader takes longer than drawing the page. Their names hold their hashes. */
export function withPackedScripts(handle: Handler): Handler {
  const send = sirv(PACKED_SCRIPTS, { brotli: true, extensions: [], immutable: true, maxAge: YEAR_SECONDS });
  return (request, response) => send(request, response, async () => void (await handle(request, response)));
}
