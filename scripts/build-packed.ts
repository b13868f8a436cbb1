import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { glob } from 'tinyglobby';
import { PACKED_SCRIPTS } from '../lib/server/packed-scripts';

/** Compresses the pages' scripts and styles once, and harder than a request could wait for. */
export async function packScripts(): Promise<void> {
  await rm(PACKED_SCRIPTS, { recursive: true, force: true });
  // A server under a sub-path rewrites the loader.
  const files = await glob('static/**/*.{js,css}', { cwd: '.next', ignore: '**/turbopack-*.js' });
  await Promise.all(
    files.map(async (file) => {
      const packed = join(PACKED_SCRIPTS, '_next', `${file}.br`);
      await mkdir(dirname(packed), { recursive: true });
      await writeFile(packed, await promisify(brotliCompress)(await readFile(join('.next', file))));
    }),
  );
}
