// Gets a checkout ready for `npm start`, `npm test` and `npm pack`, doing only what is out of date.
// It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const SOURCE_FOLDERS = ['app', 'components', 'lib', 'scripts'];

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs the npm that started this script.
 * @param {string[]} args
 * @param {import('node:child_process').StdioOptions} stdio
 */
function npm(args, stdio = 'inherit') {
  const cli = process.env.npm_execpath ?? fail('Run this through npm: `npm start` or `npm test`.');
  const { status } = spawnSync(process.execPath, [cli, ...args], { cwd: root, stdio });
  if (status !== 0) fail(`\`npm ${args.join(' ')}\` failed. Its output is above.`);
}

/** Standard output is left to results, such as those of `npm pack --json`. */
const TO_STDERR = ['ignore', process.stderr, process.stderr];

function checkNode() {
  const lowest = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(lowest, 'en', { numeric: true }) < 0)
    fail(`crdlog needs Node ${lowest} or later, and this is ${process.versions.node}.`);
}

/** Compares the lockfile with npm's own record of what it installed. */
function isInstalled() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(join(root, record))) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, wanted]) => !path || (path in installed ? installed[path].version === wanted.version : wanted.optional),
  );
}

/** A folder's own time covers the files that were deleted from it. */
function lastSourceChange() {
  const folders = SOURCE_FOLDERS.map((name) => join(root, name)).filter((folder) => existsSync(folder));
  const nested = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((path) => join(folder, path)),
  );
  const settings = readdirSync(root).filter((name) => /config|^package/.test(name));
  const paths = [...folders, ...nested, ...settings.map((name) => join(root, name))];
  return Math.max(...paths.filter((path) => !/\.test\.tsx?$/.test(path)).map((path) => statSync(path).mtimeMs));
}

/** scripts/build.ts dates the stamp to the start of the last whole build. */
function isBuilt() {
  const stamp = statSync(join(root, 'dist/.built'), { throwIfNoEntry: false });
  return stamp !== undefined && existsSync(join(root, '.next/BUILD_ID')) && stamp.mtimeMs >= lastSourceChange();
}

function install() {
  if (isInstalled()) return;
  console.error('Installing dependencies…');
  npm(['ci', '--include=dev', '--ignore-scripts'], TO_STDERR);
}

function build() {
  if (isBuilt()) return;
  console.error('Building crdlog. This happens once, and again when the source changes…');
  npm(['run', 'build'], TO_STDERR);
}

const [task, ...args] = process.argv.slice(2);
checkNode();
install();
if (task === 'test') {
  npm(['run', 'lint']);
  npm(['run', 'typecheck']);
}
build();
if (task === 'test') {
  npm(['run', 'test:unit']);
  npm(['run', 'test:e2e', '--', '--project', 'core']);
}
if (task === 'start') {
  // In this very process, so that signals reach the server, and from where the user typed, so that paths mean the same.
  process.chdir(process.env.INIT_CWD ?? root);
  process.argv.splice(2, Number.POSITIVE_INFINITY, 'serve', ...args);
  await import('../dist/cli.js');
}
