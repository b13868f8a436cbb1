import * as monaco from 'monaco-editor/editor.js';
import 'monaco-editor/features/register.all.js';
import 'monaco-editor/languages/definitions/markdown/register.js';
import 'monaco-editor/languages/definitions/yaml/register.js';
import { configureMonacoYaml, type JSONSchema } from 'monaco-yaml';

const startWorker = (name: string): Worker => new Worker(new URL(`${name}.js`, import.meta.url), { type: 'module' });

globalThis.MonacoEnvironment = { getWorker: () => startWorker('editor') };

/** monaco-yaml calls an older `createWebWorker`, which made the worker itself and then sent it its settings. */
function createYamlWorker({ createData }: { createData: unknown }): monaco.editor.MonacoWebWorker<object> {
  const worker = startWorker('yaml');
  worker.postMessage('start');
  worker.postMessage(createData);
  return monaco.editor.createWebWorker({ worker });
}

let yaml: ReturnType<typeof configureMonacoYaml> | undefined;

/** Turns on completion and hover for the model named `file`. Verdicts come from crdlog, so its own validation is off. */
export function setYamlSchema(file: string, schema: JSONSchema): void {
  const schemas = [{ uri: 'crdlog://schema', fileMatch: [file], schema }];
  const host = { ...monaco, editor: { ...monaco.editor, createWebWorker: createYamlWorker } };
  if (yaml) yaml.update({ schemas });
  else
    yaml = configureMonacoYaml(host as never, {
      schemas,
      validate: false,
      format: { enable: false },
      yamlVersion: '1.1',
    });
}

const PALETTES = {
  light: {
    base: 'vs',
    canvas: '#ffffff',
    text: '1c2128',
    key: '2052cc',
    muted: '555f6b',
    added: '#2da44e',
    removed: '#e5534b',
  },
  dark: {
    base: 'vs-dark',
    canvas: '#0e1117',
    text: 'e4e9f0',
    key: '7cacff',
    muted: 'a0aab8',
    added: '#3fb950',
    removed: '#f85149',
  },
} as const;

// Monaco takes no CSS variables, so its themes repeat the page's colours.
for (const [name, { base, canvas, text, key, muted, added, removed }] of Object.entries(PALETTES)) {
  monaco.editor.defineTheme(name, {
    base,
    inherit: false,
    rules: [
      { token: '', foreground: text },
      { token: 'type', foreground: key },
      { token: 'keyword.md', foreground: key, fontStyle: 'bold' },
      { token: 'variable', foreground: key },
      { token: 'comment', foreground: muted },
      { token: 'string.link', foreground: muted },
      { token: 'strong', fontStyle: 'bold' },
    ],
    colors: {
      'editor.background': canvas,
      'editor.foreground': `#${text}`,
      'editor.placeholder.foreground': `#${muted}`,
      'editorLineNumber.foreground': `#${muted}`,
      'diffEditor.diagonalFill': `#${muted}22`,
      'diffEditor.insertedLineBackground': `${added}1c`,
      'diffEditor.insertedTextBackground': `${added}26`,
      'diffEditor.removedLineBackground': `${removed}1c`,
      'diffEditor.removedTextBackground': `${removed}26`,
    },
  });
}

await new Promise((resolve, reject) => {
  const href = new URL('monaco.css', import.meta.url).href;
  const onerror = (): void => reject(new Error(`${href} did not load.`));
  document.head.append(
    Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload: resolve, onerror }),
  );
});

export { monaco };
