import { execFile } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ensureChromium } from '../../e2e/support/chromium';
import { serveCrdlog } from '../../lib/cli/testing/processes';
import { crd } from '../../lib/crd/testing/widgets';
import { toYaml } from '../../lib/crd/yaml';
import { PACKAGE_ROOT } from '../../lib/package';
import { INTEGER, object, STRING } from '../../lib/rules/example';
import { createRepository, temporaryFolder, writeFiles } from '../../lib/sources/git/testing/repository';

const old = crd(object({ size: INTEGER }));
const next = crd(object({ size: STRING }));
const manifest = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: { size: 1 } };

/** `npm run` describes this checkout in variables that would mislead an npm elsewhere. */
const OWN_VARIABLES = /^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV$|INIT_CWD$)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN_VARIABLES.test(name)));

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 28 })).stdout;

const filesOf = (folder) =>
  ['.', ...readdirSync(folder, { recursive: true })]
    .sort()
    .map((path) => `${path} ${statSync(join(folder, path)).mtimeMs}`);

const SOURCES = {
  'npm pack': async (folder) => {
    await run(PACKAGE_ROOT, 'npm', 'pack', '--pack-destination', folder);
    return join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.tgz')),
    );
  },
  'a git URL': async () => `git+${pathToFileURL(PACKAGE_ROOT).href.replace(/\/$/, '')}`,
};

const CONSUMER = `
import { check, compare, notes, type Report } from 'crdlog';
const [old, next, manifest] = ${JSON.stringify([old, next, manifest].map(toYaml))} as const;
const report: Report = compare(old, next, { from: 'v1', to: 'v2' });
// @ts-expect-error The types are real, and not \`any\`.
const mistyped: number = report.findings[0]?.severity;
console.log(mistyped, check(manifest, { crds: next }).results[0]?.verdict, notes(report).split('\\n')[0]);
`;

describe.each(Object.entries(SOURCES))('installed from %s', (_, source) => {
  const folder = temporaryFolder();
  const installed = join(folder, 'node_modules/crdlog');
  const cli = join(folder, 'node_modules/.bin/crdlog');
  let pristine: string[];

  beforeAll(async () => {
    writeFiles(folder, {
      'package.json': '{"type": "module"}',
      'old.yaml': old,
      'next.yaml': next,
      'use.ts': CONSUMER,
    });
    await run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await source(folder));
    pristine = filesOf(installed);
  });
  afterAll(() => rm(folder, { recursive: true }));

  it('runs `crdlog diff`', async () => {
    await expect(run(folder, cli, 'diff', 'old.yaml', 'next.yaml')).rejects.toMatchObject({
      code: 1,
      stdout: expect.stringContaining('spec.size'),
    });
  });

  it('serves a compare page with its editor, exports a site, and stops cleanly', async () => {
    const repository = createRepository({ 'v1.0.0': { 'crd.yaml': old }, 'v2.0.0': { 'crd.yaml': next } });
    const server = await serveCrdlog([repository.path], { cli, cwd: folder });
    onTestFinished(server.stop);
    const browser = await chromium.launch({ executablePath: ensureChromium() });
    onTestFinished(() => browser.close());
    await server.printed(/widgets is ready/);

    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    const address = `${server.url}/p/widgets/compare/v1.0.0...v2.0.0`;
    await page.goto(address);
    await page.getByText('spec.size').first().waitFor();
    const preview = await page.locator('meta[property="og:image"]').getAttribute('content');
    expect((await page.request.get(preview)).headers()['content-type']).toBe('image/png');
    await page.goto(`${address}?view=yaml`);
    await page.locator('.monaco-editor .view-line').first().waitFor();
    expect(errors).toEqual([]);

    expect(server.crdlog('export', 'site')).toMatchObject({ code: 0 });
    expect(readdirSync(join(folder, 'site'))).toContain('index.html');
    expect(await server.stop()).toBe(0);
  });

  it('is a typed library', async () => {
    const tsc = join(PACKAGE_ROOT, 'node_modules/typescript/bin/tsc');
    await run(
      folder,
      process.execPath,
      tsc,
      'use.ts',
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2022',
      '--skipLibCheck',
      'false',
    );
    expect(await run(folder, process.execPath, 'use.js')).toBe('breaking rejected ## Upgrading from v1 to v2\n');
  });

  it('has written nothing inside its own folder', () => {
    expect(filesOf(installed)).toEqual(pristine);
  });
});
