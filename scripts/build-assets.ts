import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { bundle } from './notices';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const OUTPUT = `${ROOT}public/assets`;

/**
 * Bundles Monaco and the browser's workers into public/assets. They are built apart from the pages, so that the
 * dashboard and an exported site load the very same files.
 */
export async function buildAssets(): Promise<void> {
  await rm(OUTPUT, { recursive: true, force: true });
  await bundle({
    absWorkingDir: ROOT,
    entryPoints: {
      monaco: './components/editor/monaco.asset.ts',
      editor: 'monaco-editor/editor/editor.worker.js',
      yaml: 'monaco-yaml/yaml.worker.js',
      analysis: './components/check/analysis.asset.ts',
    },
    // monaco-yaml imports Monaco by a path that its `exports` no longer offer.
    alias: { 'monaco-editor/esm/vs/editor/editor.worker.js': 'monaco-editor/editor/editor.worker.js' },
    loader: { '.ttf': 'file' },
    outdir: OUTPUT,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'error',
  });
}
