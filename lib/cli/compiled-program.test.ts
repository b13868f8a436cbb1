import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { crd } from '../crd/testing/widgets';
import { toYaml } from '../crd/yaml';
import { INTEGER, object, STRING } from '../rules/example';
import { temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { BYTECODE_FILE, PROGRAM_FILE } from './compiled-program';
import { BUILT_CLI, runCrdlog } from './testing/processes';

const cwd = writeFiles(temporaryFolder(), {
  'old.yaml': toYaml(crd(object({ size: INTEGER }))),
  'new.yaml': toYaml(crd(object({ size: STRING }))),
  'watch.cjs': `
    const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      runInThisContext() {
        console.error('rejected:', this.cachedDataRejected);
        return super.runInThisContext();
      }
    };
    require('node:module').syncBuiltinESMExports();`,
});
const diff = (cli) =>
  runCrdlog(['diff', 'old.yaml', 'new.yaml'], { cli, cwd, env: { NODE_OPTIONS: '--require ./watch.cjs' } });

it('starts from the bytecode of the build', () => {
  expect(diff(BUILT_CLI)).toMatchObject({ code: 1, stderr: 'rejected: false\n' });
});

it.each([
  ['is damaged', (file) => writeFileSync(file, 'no bytecode'), true],
  ['was made by another Node', (file) => rmSync(file, { force: true }), undefined],
])('gives the same answer where the bytecode %s', (_, spoil, rejected) => {
  const dist = join(writeFiles(temporaryFolder(), { 'package.json': '{"type":"module"}' }), 'dist');
  mkdirSync(dist);
  for (const file of [BUILT_CLI, PROGRAM_FILE]) cpSync(file, join(dist, basename(file)));
  spoil(join(dist, basename(BYTECODE_FILE)));
  expect(diff(join(dist, 'cli.js'))).toEqual({ ...diff(BUILT_CLI), stderr: `rejected: ${rejected}\n` });
});
