import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { crd } from '../crd/testing/widgets';
import { toYaml } from '../crd/yaml';
import { reportSchema } from '../formats/report-schema';
import { INTEGER, object, STRING, widgetVersion } from '../rules/example';
import { createRepository, temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { BUILT_CLI, runCrdlog } from './testing/processes';

const old = crd(object({ name: STRING, size: INTEGER }));
const broken = crd(object({ name: STRING, size: STRING }));
const grown = crd(object({ name: STRING, size: INTEGER, paused: { type: 'boolean' } }));

/** Runs commands in `cwd`, on a store of their own. */
function shellIn(cwd) {
  const data = join(temporaryFolder(), 'data');
  const crdlog = (line, options = {}) =>
    runCrdlog(line.split(' '), { cwd, ...options, env: { CRDLOG_DATA: data, ...options.env } });
  return { cwd, data, crdlog };
}
const withFiles = (files) => shellIn(writeFiles(temporaryFolder(), files));

describe('files', () => {
  const { crdlog, data } = withFiles({
    'old.yaml': old,
    'broken.yaml': broken,
    'grown/a.yaml': grown,
    'empty.yaml': 'a: 1',
  });

  it.each([
    ['diff old.yaml grown', 0],
    ['diff old.yaml broken.yaml', 1],
    ['diff old.yaml broken.yaml --fail-on never', 0],
    ['diff old.yaml grown --fail-on safe', 1],
    ['notes old.yaml broken.yaml', 0],
  ])('`%s` exits %i, without a store', (line, code) => {
    expect(crdlog(line)).toMatchObject({ code, stdout: expect.stringContaining('spec.'), stderr: '' });
    expect(existsSync(data)).toBe(false);
  });

  it.each([
    ['diff old.yaml absent.yaml', 'absent.yaml'],
    ['diff old.yaml empty.yaml', 'empty.yaml'],
    ['diff old.yaml', '--repo'],
    ['diff - -', 'Only one side'],
    ['diff old.yaml grown --format xml', 'Allowed choices'],
    ['diff old.yaml grown --crd Gadget', 'widgets.example.com'],
    ['diff old.yaml grown --config absent.yaml', 'Cannot read the configuration'],
    ['dif old.yaml grown', 'Did you mean diff?'],
    ['explain field-remove', 'Did you mean field-removed?'],
  ])('`%s` exits 2 and says why', (line, message) => {
    const outcome = crdlog(line);
    expect(outcome).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect(outcome.stderr).not.toContain('    at ');
  });

  it('reads one side from standard input', () => {
    const { stdout } = crdlog('diff - broken.yaml --format json', { input: toYaml(old) });
    expect(JSON.parse(stdout).findings).toMatchObject([
      { severity: 'breaking', path: 'spec.size', proof: { effect: 'rejected' } },
    ]);
  });

  it('prints proofs when asked to', () => {
    expect(crdlog('diff old.yaml broken.yaml').stdout).not.toContain('kind: Widget');
    expect(crdlog('diff old.yaml broken.yaml --proofs').stdout).toMatch(/kind: Widget.*size: \d+ # <- rejected/s);
  });

  it('explains a rule with its remedy, an example and a proof', () => {
    expect(crdlog('explain').stdout).toMatch(/^field-removed +breaking/m);
    expect(crdlog('explain field-removed').stdout).toMatch(/What to do:.*Example:.*# <- pruned.*Reference: https/s);
  });

  it('lists every command in its help, and gives each examples', () => {
    const names = [...crdlog('--help').stdout.matchAll(/^ {2}([a-z]+) \[/gm)]
      .map(([, name]) => name)
      .filter((name) => name !== 'help');
    const commands =
      'serve add sync list remove prune releases show diff notes blame check lint plan review ci export worker copy explain';
    expect(names).toEqual(commands.split(' '));
    for (const name of names)
      expect(crdlog(`${name} --help`)).toMatchObject({ code: 0, stdout: expect.stringContaining('Examples:') });
  });
});

describe('output', () => {
  it('passes on no terminal escapes from a definition, and keeps its own colours', () => {
    const names = { kind: 'W\u001b[31m\u001b]0;title\u0007\u009b', plural: 'widgets' };
    const { crdlog } = withFiles({
      'a.json': JSON.stringify(crd(object({ a: STRING }), { names })),
      'b.json': JSON.stringify(crd(object({}), { names })),
    });
    const { stdout } = crdlog('diff a.json b.json --proofs', { env: { FORCE_COLOR: '1', NO_COLOR: '' } });
    expect(stdout).toContain('\u001b[31mbreaking');
    for (const escaped of ['W\u001b', '\u001b]', '\u0007', '\u009b']) expect(stdout).not.toContain(escaped);
    expect(JSON.parse(crdlog('diff a.json b.json --format json').stdout).definitions[0].kind).toBe(names.kind);
  });

  it('arrives whole through a slow pipe, and ends quietly when the reader leaves', () => {
    const fields = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`field${n}`, INTEGER]));
    const { cwd } = withFiles({ 'a.yaml': crd(object(fields)), 'b.yaml': crd(object({})) });
    const piped = (reader) =>
      execFileSync(
        'sh',
        [
          '-c',
          `{ "$0" "$1" diff a.yaml b.yaml --format json; echo "exit $?" >&2; } 2>log | ${reader}`,
          process.execPath,
          BUILT_CLI,
        ],
        { cwd, encoding: 'utf8' },
      );
    expect(JSON.parse(piped('{ sleep 2; cat; }')).findings).toHaveLength(600);
    expect(piped('head -n 1')).toBe('{\n');
    expect(readFileSync(join(cwd, 'log'), 'utf8')).toBe('exit 1\n');
  });
});

describe('API versions', () => {
  const versions = [
    widgetVersion('v1beta1', {}, object({ size: INTEGER })),
    widgetVersion('v1', { storage: true }, object({ size: STRING })),
  ];
  const gadget = crd({}, { versions, names: { kind: 'Gadget', plural: 'gadgets' } });
  const { crdlog } = withFiles({
    'one.yaml': crd({}, { versions }),
    'two.yaml': [crd({}, { versions }), gadget],
    'old.yaml': old,
  });
  const found = (line) =>
    JSON.parse(crdlog(`${line} --format json`).stdout).findings.map(({ crd, path }) => `${crd} ${path}`);

  it('are compared within a file, or across two', () => {
    expect(found('diff one.yaml --versions v1beta1:v1')).toEqual(['widgets.example.com spec.size']);
    expect(found('diff old.yaml one.yaml --versions v1:v1beta1')).toEqual(['widgets.example.com spec.name']);
  });

  it('are compared in every definition that has both, or in the one that --crd names', () => {
    const { definitions, apiVersions } = JSON.parse(crdlog('diff two.yaml --versions v1beta1:v1 --format json').stdout);
    expect(definitions).toHaveLength(2);
    expect(apiVersions).toEqual({ from: 'v1beta1', to: 'v1' });
    expect(found('diff two.yaml --versions v1beta1:v1 --crd gadget')).toEqual(['gadgets.example.com spec.size']);
    expect(crdlog('diff one.yaml --versions v2:v1').stderr).toContain('It has v1beta1 and v1.');
  });
});

describe('a repository', () => {
  const releases = {
    'v1.0.0': { 'crds/w.yaml': old },
    'v1.1.0': { 'crds/w.yaml': broken },
    'v1.2.0': { 'crds/w.yaml': broken },
  };

  it('says which release brought a change, in a report that its schema describes', () => {
    const { crdlog } = shellIn(createRepository(releases).path);
    const report = JSON.parse(crdlog('diff --repo . v1.0.0 latest --format json').stdout);
    expect(report).toMatchObject({ to: 'v1.2.0', findings: [{ path: 'spec.size', since: 'v1.1.0' }] });
    expect(reportSchema.parse(report)).toEqual(report);
    expect(crdlog('diff --repo . v1.1.1 latest')).toMatchObject({ code: 2, stderr: expect.stringContaining('v1.1.0') });
    expect(crdlog('diff --repo . HEAD~2 main').code).toBe(1);
    expect(crdlog('blame --repo . Widget spec.size').stdout).toMatch(/v1\.1\.0.*\n +breaking/);
    expect(crdlog('notes --repo . v1.0.0 latest --base-url https://example.com/site/p/ours/').stdout).toContain(
      '(https://example.com/site/p/ours/compare/v1.0.0...v1.2.0?crd=widgets.example.com&version=v1&path=spec.size)',
    );
  });

  it('gates the working tree, on the right line, until the break is accepted', () => {
    const { crdlog, cwd } = shellIn(createRepository({ 'v1.0.0': { 'crds/w.yaml': old } }).path);
    expect(crdlog('diff --repo . latest').code).toBe(0);
    writeFiles(cwd, { 'crds/w.yaml': [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'a' } }, broken] });
    const line =
      readFileSync(join(cwd, 'crds/w.yaml'), 'utf8')
        .split('\n')
        .findIndex((text) => text.endsWith(' size:')) + 1;
    expect(crdlog('diff --repo . latest --format github')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`::error file=crds/w.yaml,line=${line},`),
    });
    expect(crdlog('diff --repo . latest --format junit').stdout).toContain('failures="1"');

    writeFiles(cwd, { '.crdlog.yaml': { accepted: [{ path: 'spec.size', reason: 'Sizes have units now.' }] } });
    expect(crdlog('diff --repo . latest --format markdown')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Sizes have units now.'),
    });
    expect(JSON.parse(crdlog('diff --repo . latest --format sarif').stdout).runs[0].results).toEqual([]);
    expect(crdlog('diff --repo . latest --no-config').code).toBe(1);
  });

  it('says how to get the tags that a shallow clone lacks', () => {
    const clone = temporaryFolder();
    execFileSync('git', [
      'clone',
      '-q',
      '--depth=1',
      '--no-tags',
      pathToFileURL(createRepository(releases).path).href,
      clone,
    ]);
    expect(shellIn(clone).crdlog('diff --repo . latest')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/shallow.*git fetch/s),
    });
  });
});

describe('a project whose bundle is rendered at release time', () => {
  const bundle = [{ kind: 'Namespace' }, old];
  const gate = (released, edits, folder = '') => {
    const { path } = createRepository({ 'v1.0.0': { 'config/crd/bases/w.yaml': released, 'install.yaml': bundle } });
    writeFiles(path, edits);
    return shellIn(join(path, folder)).crdlog('diff --repo . latest');
  };

  it("fails the gate on an edit to the generator's output", () => {
    const { code, stdout } = gate(old, { 'config/crd/bases/w.yaml': broken });
    expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringContaining('have yet to reach `install.yaml`') });
  });

  it('passes a copy that only catches up with the bundle', () => {
    expect(gate(grown, { 'config/crd/bases/w.yaml': old }).stdout).toContain('No changes');
  });

  it('finds its configuration from a folder inside', () => {
    const { code, stdout } = gate(
      old,
      { 'config/crd/bases/w.yaml': broken, '.crdlog.yaml': 'failOn: never' },
      'config',
    );
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('1 breaking') });
  });
});
