import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { crd } from '../crd/testing/widgets';
import { toYaml } from '../crd/yaml';
import { INTEGER, object, STRING } from '../rules/example';
import { temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { runCrdlog } from './testing/processes';

const PLANTED = 'x\n::warning::planted\n  ::error::planted ##[error]planted ##vso[task.complete]';

const manifest = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: PLANTED }, spec: { size: 1 } };

describe('text from a repository', () => {
  const cwd = writeFiles(temporaryFolder(), {
    'old.yaml': crd(object({ size: INTEGER, [PLANTED]: INTEGER })),
    'new.yaml': crd(object({ size: STRING, [PLANTED]: STRING })),
    'widget.yaml': toYaml(manifest),
  });
  const crdlog = (line) => runCrdlog(line.split(' '), { cwd, env: { CRDLOG_DATA: join(cwd, 'data') } });

  it.each([
    'diff old.yaml new.yaml --proofs',
    'diff old.yaml new.yaml --format markdown',
    'diff old.yaml new.yaml --format github',
    'check --crds new.yaml widget.yaml',
    'check --crds new.yaml widget.yaml --format junit',
    'check --crds new.yaml widget.yaml --format github',
  ])('gives a CI runner no command through `%s`', (line) => {
    const { stdout } = crdlog(line);
    expect(stdout).toContain('planted');
    expect(stdout).not.toMatch(/^\s*::\w+::|##(vso)?\[/m);
    expect(/^::error file=/m.test(stdout)).toBe(line.endsWith('github'));
  });

  it('keeps its meaning in JSON', () => {
    const { stdout } = crdlog('check --crds new.yaml widget.yaml --format json');
    expect(stdout).not.toContain('##[');
    expect(JSON.parse(stdout).results[0].name).toBe(PLANTED);
  });
});
