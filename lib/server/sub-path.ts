import { cp, mkdtemp, readFile, symlink, writeFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import onHeaders from 'on-headers';
import { glob } from 'tinyglobby';
import { isUnder, withoutBase } from '../history/base-path';
import { PACKAGE_ROOT } from '../package';

/** Takes the sub-path off a request, unless a proxy has done so, and puts it back on a redirect. */
export function leaveSubPath(request: IncomingMessage, response: ServerResponse, base: string): void {
  request.headers['x-forwarded-prefix'] = base;
  if (!base) return;
  request.url = withoutBase(request.url ?? '/', base);
  onHeaders(response, () => {
    const location = String(response.getHeader('location') ?? '');
    if (/^\/(?!\/)/.test(location) && !isUnder(location, base)) response.setHeader('location', base + location);
  });
}

/** The built files that hold the address of the scripts, each with how it is written there. */
const ADDRESSES: [files: string, text: string, moved: (base: string) => string][] = [
  ['server/**/*_client-reference-manifest.js', '"/_next/', (base) => `"${base}/_next/`],
  ['static/chunks/turbopack-*.js', '"/_next/"', (base) => `"${base}/_next/"`],
  ['required-server-files.{js,json}', '"assetPrefix": ""', (base) => `"assetPrefix": "${base}"`],
];

/**
 * Next fixes the address of its scripts when it builds, and people run a ready build. So this makes a temporary copy of
 * the build with that address under `base`, and answers with its folder.
 */
export async function copyBuildUnder(base: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'crdlog-dashboard-'));
  const [built, copy] = [join(PACKAGE_ROOT, '.next'), join(folder, '.next')];
  const unused = ['cache', 'dev', 'node_modules'].map((name) => join(built, name));
  await cp(built, copy, { recursive: true, filter: (path) => !unused.includes(path) && !path.endsWith('.map') });
  for (const [files, text, moved] of ADDRESSES)
    for (const file of await glob(files, { cwd: copy, absolute: true }))
      await writeFile(file, (await readFile(file, 'utf8')).replaceAll(text, moved(base)));
  const packages = dirname(dirname(createRequire(import.meta.url).resolve('next/package.json')));
  await symlink(packages, join(folder, 'node_modules'), 'junction');
  await symlink(join(PACKAGE_ROOT, 'public'), join(folder, 'public'), 'junction');
  const config = { assetPrefix: base, compress: false, poweredByHeader: false };
  await writeFile(join(folder, 'next.config.mjs'), `export default ${JSON.stringify(config)};`);
  return folder;
}
