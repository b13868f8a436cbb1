// Runs `diff` on the rules' examples, and keeps the bytecode that V8 made for it.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import v8 from 'node:v8';
import { type JsonObject, toJson } from '../lib/base/json';
import { BYTECODE_FILE, loadProgram } from '../lib/cli/compiled-program';
import { EXIT } from '../lib/cli/output';
import { toYaml } from '../lib/crd/yaml';
import { RULES } from '../lib/rules/catalogue';

const examples = RULES.flatMap((rule) => rule.examples);
const scratch = mkdtempSync(join(tmpdir(), 'crdlog-warm-up-'));

/** The examples all define one widget, so each gets an API group of its own. */
const inOwnGroup = (manifest: JsonObject, index: number): string =>
  toYaml(JSON.parse(toJson(manifest).replaceAll('example.com', `group${index}.example.com`)));

function folderOf(side: 'old' | 'next'): string {
  const folder = join(scratch, side);
  mkdirSync(folder);
  for (const [index, example] of examples.entries())
    writeFileSync(join(folder, `${index}.yaml`), example[side].map((crd) => inOwnGroup(crd, index)).join('---\n'));
  return folder;
}

// V8 takes bytecode only under the flags that it was made with, and a command sets its own after loading.
v8.setFlagsFromString = () => {};
rmSync(BYTECODE_FILE, { force: true });
const { script, main } = loadProgram();
const folders = [folderOf('old'), folderOf('next')];
for (const format of ['json', 'text']) await main(['diff', ...folders, '--no-config', '--format', format]);
rmSync(scratch, { recursive: true });
if (process.exitCode !== EXIT.breaks) throw new Error('The comparison of the examples failed.');
writeFileSync(BYTECODE_FILE, script.createCachedData());
process.exitCode = EXIT.fine;
