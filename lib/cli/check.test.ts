import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { crd } from '../crd/testing/widgets';
import { toYaml } from '../crd/yaml';
import { HEAD, integer, object, text } from '../migrate/testing/upgrades';
import { widgetVersion } from '../rules/example';
import { createRepository, type Files, Link, temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { runCrdlog } from './testing/processes';

const count = { ...integer, description: 'How many copies of the widget run at once.' };
const V1 = crd(object({ replica: count, legacy: { type: 'boolean' }, zone: text }));
const V2 = crd(object({ replicas: count, zone: text }));
const repository = createRepository({
  'v1.0.0': { 'crds/widgets.yaml': V1 },
  'v2.0.0': { 'crds/widgets.yaml': V2 },
  'v2.1.0': { 'crds/widgets.yaml': crd(object({ replicas: count, zone: { ...text, maxLength: 3 } })) },
});
const env = { CRDLOG_DATA: temporaryFolder() };
const LATEST = ['--repo', repository.path, '--to', 'latest'];
const RENAMED = `${HEAD}  replica: 2 # two\n`;

function check(files: Files, args: string[], input = '') {
  const cwd = writeFiles(temporaryFolder(), { 'old.crd': V1, 'new.crd': V2, ...files });
  return { ...runCrdlog(['check', ...args], { cwd, env, input }), cwd };
}

test('a repository’s history explains each issue, and names the highest release that would do', () => {
  const files = { 'deploy/a.yaml': `${RENAMED}  legacy: true\n`, 'deploy/chart.yaml': '{{ a }}: {{- b' };
  const { code, stdout } = check(files, [...LATEST, 'deploy', '--format', 'json']);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    to: 'v2.1.0',
    highestRelease: 'v1.0.0',
    problems: [],
    results: [
      {
        file: 'deploy/a.yaml',
        verdict: 'pruned',
        issues: [
          { path: 'spec.replica', line: 6, hint: 'It moved to `spec.replicas` in `v2.0.0`.' },
          { path: 'spec.legacy', line: 7, finding: { rule: 'field-removed', since: 'v2.0.0' } },
        ],
      },
    ],
  });
});

test('--from tells the upgrade’s harm from what was wrong before', () => {
  const { stdout } = check({}, [...LATEST, '--from', 'v2.0.0'], `${RENAMED}  zone: north\n`);
  expect(stdout).toContain('stdin:6  [already at v2.0.0] unknown field "spec.replica"');
  expect(stdout).toContain('stdin:7  [upgrade] spec.zone: Too long');
});

describe('--fix', () => {
  test('prints a diff and writes nothing', () => {
    const { code, stdout, cwd } = check({ 'a.yaml': RENAMED }, [...LATEST, 'a.yaml', '--fix']);
    expect([code, readFileSync(join(cwd, 'a.yaml'), 'utf8')]).toEqual([0, RENAMED]);
    expect(stdout).toContain('-  replica: 2 # two\n+  replicas: 2 # two\n');
  });

  test.each(['utf8', 'utf16le'] as const)('with --write keeps the mode, and %s with a byte order mark', (encoding) => {
    const saved = (source: string) => Buffer.from(`\ufeff${source.replaceAll('\n', '\r\n')}`, encoding);
    const file = join(writeFiles(temporaryFolder(), { 'a.yaml': saved(RENAMED) }), 'a.yaml');
    chmodSync(file, 0o640);
    expect(check({}, ['--crds', 'new.crd', '--from', 'old.crd', file, '--fix', '--write']).code).toBe(0);
    expect(readFileSync(file)).toEqual(saved(RENAMED.replace('replica', 'replicas')));
    expect(statSync(file).mode & 0o777).toBe(0o640);
  });

  test('moves a manifest off a version that an earlier release dropped', () => {
    const versions = [{ ...V2.spec.versions[0], name: 'v2' }];
    const { path } = createRepository(
      { 'v1.0.0': { 'a.yaml': V1 }, 'v2.0.0': { 'a.yaml': crd({}, { versions }) } },
      'moved',
    );
    const { code, stdout } = check({}, ['--repo', path, '--to', 'latest', '--fix'], RENAMED);
    expect([code, stdout.match(/^\+[^+].*/gm)]).toEqual([0, ['+apiVersion: example.com/v2', '+  replicas: 2 # two']]);
  });

  test('does not write a file whose bytes it could not keep', () => {
    const latin1 = Buffer.from(`# é\n${RENAMED}`, 'latin1');
    const { code, cwd } = check({ 'a.yaml': latin1 }, [...LATEST, 'a.yaml', '--fix', '--write']);
    expect([code, readFileSync(join(cwd, 'a.yaml'))]).toEqual([2, latin1]);
  });

  test('follows a configured rename, and lists the rest as needing a person', () => {
    const config = { renames: [{ crd: 'widgets.example.com', from: 'spec.area', to: 'spec.zone' }] };
    const files = { '.crdlog.yaml': config, 'a.yaml': `${HEAD}  area: x\n  legacy: true\n` };
    const { code, stdout } = check(files, ['--crds', 'new.crd', 'a.yaml', '--fix']);
    expect(code).toBe(1);
    expect(stdout).toMatch(/\+ {2}zone: x\n.*Needs a person\n {2}a.yaml:7 /s);
  });
});

test.each([
  ['github', '::error file=a.yaml,line=6,title=manifest-pruned'],
  ['sarif', '"startLine": 6'],
  ['junit', '<failure type="manifest-pruned"'],
  ['markdown', '- `a.yaml:6` `unknown field "spec.replica"`'],
])('--format %s points at the line', (format, expected) => {
  expect(check({ 'a.yaml': RENAMED }, ['--crds', 'new.crd', 'a.yaml', '--format', format]).stdout).toContain(expected);
});

test.each([
  ['no target', [], RENAMED, '--repo REPO --to TAG, or --crds PATH'],
  ['a missing file', ['--crds', 'new.crd', 'b.yaml'], '', 'Cannot read b.yaml'],
  ['an empty pipe', ['--crds', 'new.crd'], '', 'No manifests were found in standard input'],
  ['broken YAML', ['--crds', 'new.crd'], `${HEAD}  a: b: c\n`, 'stdin:6: It is not valid YAML'],
  ['--write on a pipe', ['--crds', 'new.crd', '--fix', '--write'], RENAMED, '--write needs files'],
])('%s exits 2 and says why', (_, args, input, reason) => {
  expect(check({}, args, input)).toMatchObject({ code: 2, stderr: expect.stringContaining(reason) });
});

test('an empty List is no error', () => {
  expect(check({}, ['--crds', 'new.crd'], 'apiVersion: v1\nkind: List\nitems: []\n').code).toBe(0);
});

test('a definition that cannot be read is a problem, not a kind to pass over', () => {
  const files = { 'crds.yaml': `${toYaml(V1)}---\nkind: CustomResourceDefinition\n\tspec: {}\n`, 'a.yaml': RENAMED };
  expect(check(files, ['--crds', 'crds.yaml', 'a.yaml'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/crds.yaml:\d+/),
  });
});

test('a linked folder is read, once', () => {
  const files = { 'base/a.yaml': RENAMED, 'base/loop': new Link('.'), 'deploy/base': new Link('../base') };
  const { results } = JSON.parse(check(files, ['--crds', 'new.crd', 'deploy', '--format', 'json']).stdout);
  expect(results).toMatchObject([{ file: 'deploy/base/a.yaml', verdict: 'pruned' }]);
});

test('a manifest is migrated through each version that replaced the last', () => {
  const inVersion = (name, field) => ({
    'w.yaml': crd({}, { versions: [widgetVersion(name, { storage: true }, object({ [field]: count }))] }),
  });
  const { path } = createRepository({
    'v1.0.0': inVersion('v1alpha1', 'replica'),
    'v2.0.0': inVersion('v1beta1', 'replicas'),
    'v3.0.0': inVersion('v1', 'replicaCount'),
  });
  const files = { 'a.yaml': RENAMED.replace('example.com/v1', 'example.com/v1alpha1') };
  const { code, stdout } = check(files, ['--repo', path, '--to', 'v3.0.0', 'a.yaml', '--fix']);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('+  replicaCount: 2 # two') });
});
