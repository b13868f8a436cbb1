import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { PACKAGE_ROOT } from '../lib/package';

/** Stored results carry a revision, and are worked out again once it is raised. */
const PARTS = [
  { name: 'rules', file: 'lib/rules/revision.ts', entries: ['lib/report/compare.ts'] },
  {
    name: 'readers',
    file: 'lib/snapshot/revision.ts',
    entries: ['lib/snapshot/read-files.ts', 'lib/snapshot/block-parser.ts'],
  },
];
const RECORD = 'scripts/revisions.json';
const REVISION = /(?<=_REVISION = )\d+/;

/**
 * Of the minified code that the entries reach, so that comments, types and layout do not count. Another esbuild may
 * minify otherwise, so package.json names its exact version.
 */
async function fingerprintOf(entryPoints: string[]): Promise<string> {
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    minify: true,
    format: 'esm',
    packages: 'external',
    external: ['*/revision'],
    outdir: 'unwritten',
    write: false,
  });
  return createHash('sha256')
    .update(outputFiles.map(({ text }) => text).join(''))
    .digest('hex')
    .slice(0, 16);
}

process.chdir(PACKAGE_ROOT);
const recorded: Record<string, { revision: number; fingerprint: string }> = JSON.parse(await readFile(RECORD, 'utf8'));
for (const { name, file, entries } of PARTS) {
  const [source, fingerprint] = [await readFile(file, 'utf8'), await fingerprintOf(entries)];
  const known = recorded[name];
  if (known?.fingerprint === fingerprint && known.revision === Number(REVISION.exec(source))) continue;
  if (process.argv.includes('--check')) {
    console.error(`The ${name} changed, and their revision in ${file} did not. Run \`npm run revisions\` to raise it.`);
    process.exitCode = 1;
    continue;
  }
  const revision = (known?.revision ?? 0) + 1;
  recorded[name] = { revision, fingerprint };
  await writeFile(file, source.replace(REVISION, String(revision)));
  await writeFile(RECORD, `${JSON.stringify(recorded, null, 2)}\n`);
  console.log(`The ${name} are now at revision ${revision}.`);
}
