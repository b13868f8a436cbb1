import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { glob } from 'tinyglobby';

const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

/** Their code reaches the build without passing through esbuild. */
const bundled = new Set(['node_modules/next', 'node_modules/tailwindcss']);

/** Builds with esbuild, and notes each package that went into the output. */
export async function bundle(options: BuildOptions): Promise<void> {
  const { metafile } = await build({ ...options, metafile: true });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0];
    // A prefix such as `(disabled):` marks a module that was left out.
    if (folder && !folder.includes(':')) bundled.add(folder);
  }
}

async function noticeOf(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const files = await glob('{licen[sc]e,copying,notice,thirdpartynotices}*', {
    cwd: folder,
    caseSensitiveMatch: false,
  });
  const texts = await Promise.all(files.sort().map((file) => readFile(join(folder, file), 'utf8')));
  return [`${name} ${version} (${license ?? 'see its text'})`, ...texts.map((text) => text.trim())].join('\n\n');
}

/** The package and each exported site carry the licences of all that `bundle` has taken in. */
export async function writeNotices(): Promise<void> {
  const notices = await Promise.all([...bundled].sort().map(noticeOf));
  const text = ['crdlog bundles the following software.', ...new Set(notices)].join(`\n\n${'-'.repeat(80)}\n\n`);
  for (const folder of ['dist', 'dist/site']) await writeFile(join(folder, NOTICES_FILE), `${text}\n`);
}
