import { copyFile, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import tailwind from '@tailwindcss/postcss';
import postcss from 'postcss';
import { PACKAGE_ROOT } from '../lib/package';
import { bundle } from './notices';

const SOURCE = join(PACKAGE_ROOT, 'components/exported');
const OUTPUT = join(PACKAGE_ROOT, 'dist/site');

/** Builds the pages that `crdlog export` copies. They are the dashboard's components, without Next. */
export async function buildSite(): Promise<void> {
  await rm(OUTPUT, { recursive: true, force: true });
  await bundle({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: { main: join(SOURCE, 'main.tsx'), backend: join(SOURCE, 'backend.asset.ts') },
    outdir: join(OUTPUT, 'app'),
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'error',
  });
  const from = join(PACKAGE_ROOT, 'app/globals.css');
  const { css } = await postcss(tailwind({ optimize: true })).process(await readFile(from, 'utf8'), { from });
  await writeFile(join(OUTPUT, 'app/main.css'), css);
  await copyFile(join(SOURCE, 'index.html'), join(OUTPUT, 'index.html'));
  // GitHub Pages would otherwise put the files through Jekyll.
  await writeFile(join(OUTPUT, '.nojekyll'), '');
}
