import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toolFromConda } from '../../scripts/conformance/programs';
import { PACKAGE_ROOT } from '../package';
import { createRepository, writeFiles } from '../sources/git/testing/repository';

const read = (file) => readFileSync(join(PACKAGE_ROOT, file), 'utf8');

/** actionlint checks an action, and the inputs that it is given, where a workflow uses it by path. */
function lint(workflow) {
  const files = {
    'action.yml': read('action.yml'),
    '.github/workflows/a.yml': workflow.replace(/OWNER\/crdlog@\w+/, './'),
  };
  const cwd = writeFiles(createRepository().path, files);
  return spawnSync(toolFromConda('actionlint'), [], { cwd, encoding: 'utf8' });
}

test('actionlint passes the action under each workflow in the docs, and would notice a wrong input', () => {
  const workflows = [...read('docs/ci.md').matchAll(/```yaml\n(on: .*?)```/gs)].map(([, text]) => text);
  expect(workflows).not.toEqual([]);
  for (const workflow of workflows) expect(lint(workflow)).toMatchObject({ status: 0, stdout: '' });
  expect(lint(workflows[0].replace('mode:', 'made:')).stdout).toContain('"made" is not defined');
});
