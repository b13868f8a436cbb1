import { execFileSync, spawnSync } from 'node:child_process';
import { readFile, rm, utimes, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { glob } from 'tinyglobby';
import { PROGRAM_FILE, PROGRAM_PARAMETERS } from '../lib/cli/compiled-program';
import { PACKAGE_ROOT } from '../lib/package';
import { buildAssets } from './build-assets';
import { packScripts } from './build-packed';
import { buildSite } from './build-site';
import { bundle, writeNotices } from './notices';

const FOR_NODE: BuildOptions = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  outdir: 'dist',
  // Names stay, so that a stack trace in a bug report can be read.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 400,
  mainFields: ['module', 'main'],
  external: ['next', 'pg', 'pg-boss', 'tinypool'],
  // Bundled CommonJS packages count on `require` and `__filename`.
  define: { __filename: 'import.meta.filename' },
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  logLevel: 'warning',
};

function runTool(script: string, ...args: string[]): void {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };
  execFileSync(process.execPath, [`node_modules/${script}`, ...args], { stdio: 'inherit', env });
}

/** A build with new rules under an old revision would go on serving what the old rules stored. */
function checkRevisions(): void {
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', 'scripts/revisions.ts', '--check'], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exit(1);
}

/** Large, and needed by few commands. In files of their own, the others do not load them. */
const APART = [
  'badge-maker',
  'compression',
  'feed',
  'kysely',
  'rate-limiter-flexible',
  'undici',
  'yaml',
  'zod',
  'zod-openapi',
];

const packagesApart: Plugin = {
  name: 'packages apart',
  setup(build) {
    const filter = new RegExp(`^(${APART.join('|')})$`);
    build.onResolve({ filter }, ({ path }) => ({ path: `./${path}.cjs`, external: true }));
  },
};

/** One function, as lib/cli/compiled-program.ts calls it. */
async function buildProgram(): Promise<void> {
  const packages = APART.map((name) => ({ in: name, out: name }));
  await bundle({
    ...FOR_NODE,
    entryPoints: packages,
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: {},
    banner: {},
  });
  await bundle({
    ...FOR_NODE,
    entryPoints: [{ in: 'lib/cli/main.ts', out: basename(PROGRAM_FILE, '.js') }],
    format: 'cjs',
    plugins: [packagesApart],
    define: { 'import.meta.url': 'programUrl' },
    banner: { js: `(function (${PROGRAM_PARAMETERS}) {'use strict';` },
    footer: { js: '})' },
  });
  const program = await readFile(PROGRAM_FILE, 'utf8');
  await writeFile(PROGRAM_FILE, program.replace(/\bimport(?=\(\s*")/g, 'importPackage'));
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/warm-up.ts'], { stdio: ['ignore', 'ignore', 'inherit'] });
}

/** Every chunk lies directly in dist/, which lib/package.ts and the worker pools rely on. */
async function buildCli(): Promise<void> {
  const workers = (await glob('lib/**/*.worker.ts')).map((file) => ({ in: file, out: basename(file, '.ts') }));
  await bundle({ ...FOR_NODE, entryPoints: workers, splitting: true });
  await bundle({ ...FOR_NODE, entryPoints: [{ in: 'lib/cli/launch.ts', out: 'cli' }], banner: {} });
  await buildProgram();
}

async function buildLibrary(): Promise<void> {
  await bundle({ ...FOR_NODE, entryPoints: ['lib/index.ts'] });
  runTool('typescript/bin/tsc', '--project', 'scripts/tsconfig.library.json');
  // Projects that resolve modules as Node does need the extensions that our source leaves out.
  for (const file of await glob('dist/types/**/*.d.ts')) {
    const declarations = await readFile(file, 'utf8');
    await writeFile(file, declarations.replace(/(?<=(?:from |import\()['"])\.[^'"]*/g, '$&.js'));
  }
}

const STEPS: Record<string, () => unknown> = {
  cli: buildCli,
  library: buildLibrary,
  assets: buildAssets,
  site: buildSite,
  dashboard: () => runTool('next/dist/bin/next', 'build'),
  packed: packScripts,
};

async function buildAll(): Promise<void> {
  const started = new Date();
  checkRevisions();
  await rm('dist', { recursive: true, force: true });
  for (const step of Object.values(STEPS)) await step();
  await writeNotices();
  // scripts/bootstrap.mjs builds again once a source file is newer than this.
  await writeFile('dist/.built', '');
  await utimes('dist/.built', started, started);
}

process.chdir(PACKAGE_ROOT);
const requested = process.argv.slice(2);
if (requested.length === 0) await buildAll();
for (const name of requested) {
  const step = STEPS[name];
  if (!step) throw new Error(`No build step is named ${name}. The steps are ${Object.keys(STEPS).join(', ')}.`);
  await step();
}
