import { describe, expect, it } from 'vitest';
import { toYaml } from '../crd/yaml';
import { diskFiles } from '../sources/disk/disk';
import { Link, temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { normaliseGlobs } from './globs';
import { momentOf } from './moment';
import { plainReader, readSnapshot, scanFiles } from './read-files';
import { widget } from './testing/widgets';

const momentAt = momentOf([{ tag: '1.0.0' }, { tag: '1.1.0' }]);

/** The files as release 1.1.0. `before` maps plural names to their files at 1.0.0. */
async function read(files, { before = {}, gapNames, origin = 'commit', ...globs } = {}) {
  const definitions = Object.entries(before).map(([plural, file]) => ({ name: `${plural}.acme.io`, file }));
  const context = {
    origin,
    globs: normaliseGlobs(globs),
    moment: momentAt('1.1.0'),
    precedent: { definitions, gapNames },
  };
  const onDisk = diskFiles(writeFiles(temporaryFolder(), files), Object.keys(files).sort());
  return readSnapshot(await scanFiles(onDisk, context, plainReader), context, plainReader);
}

const filesOf = ({ definitions }) => definitions.map(({ file }) => file);
const plain = widget();
const gadget = widget(['size'], 'gadgets');
const legacy = { ...plain, apiVersion: 'apiextensions.k8s.io/v1beta1' };
const deployment = (version) => ({ kind: 'Deployment', spec: { image: `ghcr.io/acme/operator:${version}` } });
const template = `{{- if .Values.crds }}\n${toYaml(plain)}{{- end }}\n`;
const stub = { ...plain, spec: { conversion: { strategy: 'Webhook' } } };

describe('the copy that counts', () => {
  it.each([
    ['a v1beta1 bundle', 'a.yaml', [legacy, deployment('1.1.0')], /v1beta1/],
    ['an experimental channel', 'experimental/a.yaml', [plain, deployment('1.1.0')], /stable channel/],
    ['a template', 'templates/a.yaml', template, /A template/],
    ['a patch', 'a.yaml', stub, /patch/],
    ['test data', 'testdata/a.yaml', [plain, deployment('1.1.0')], /Test data/],
    ['an archive', 'releases/v1.0.0/a.yaml', [plain, deployment('1.1.0')], /archive of version 1.0.0/],
    ['an archived file', 'acme-1.0.0.yaml', [plain, deployment('1.1.0')], /archive/],
    ['a stale bundle', 'a.yaml', [plain, deployment('v1.0.0')], /Stale/],
    ['a bundle in the docs', 'docs/a.yaml', [plain, deployment('1.1.0')], /side copy/],
    ["another project's CRD", 'deploy/postgres/a.yaml', widget(['a'], 'postgreses', 'db.io'), /Another project/],
    ['a CRD that is only an example', 'examples/a.yaml', gadget, /only among examples/],
  ])('is not %s', async (_, file, content, reason) => {
    const snapshot = await read({ 'config/crd/bases/widgets.yaml': plain, [file]: content });
    expect(filesOf(snapshot)).toEqual(['config/crd/bases/widgets.yaml']);
    expect(snapshot.skipped).toMatchObject([{ file, reason: expect.stringMatching(reason) }]);
  });

  it('is the rendered bundle rather than generator output', async () => {
    const files = { 'bases/w.yaml': plain, 'deploy/all/install.yaml': [plain, deployment('1.1.0')] };
    expect(filesOf(await read(files, { before: { widgets: 'bases/w.yaml' } }))).toEqual(['deploy/all/install.yaml']);
  });

  it("is the previous release's among equals", async () => {
    const files = { 'a/w.yaml': plain, 'b/w.yaml': plain };
    expect(filesOf(await read(files, { before: { widgets: 'b/w.yaml' } }))).toEqual(['b/w.yaml']);
  });

  it('may be in the folder of this very version', async () => {
    expect(filesOf(await read({ 'v1.0/w.yaml': plain, 'v1.1/w.yaml': plain, 'v1.2/w.yaml': plain }))).toEqual([
      'v1.1/w.yaml',
    ]);
  });

  it('is not in the folder of a stale bundle', async () => {
    const files = {
      'config/crd/bases/w.yaml': plain,
      'deploy/all.yaml': [plain, deployment('1.0.0')],
      'deploy/crds/all.yaml': [plain, gadget],
    };
    expect(filesOf(await read(files))).toContain('config/crd/bases/w.yaml');
  });

  it('is not kept alive by a stale bundle', async () => {
    expect(filesOf(await read({ 'crds/w.yaml': plain, 'all.yaml': [plain, gadget, deployment('1.0.0')] }))).toEqual([
      'crds/w.yaml',
    ]);
  });

  it('is the next best when the best cannot be parsed, which is a problem', async () => {
    const snapshot = await read({ 'w.yaml': `${toYaml(plain)}  bad: [\n`, 'crds/w.yaml': plain });
    expect(filesOf(snapshot)).toEqual(['crds/w.yaml']);
    expect(snapshot.problems).toMatchObject([{ file: 'w.yaml' }]);
  });

  it('may be test data or vendored once a glob names its folder', async () => {
    const files = { 'vendor/x/w.yaml': plain, 'test/g.yaml': gadget };
    expect(filesOf(await read(files, { include: ['**/*.yaml'] }))).toEqual([]);
    expect(filesOf(await read(files, { include: ['vendor/x', 'test/**'], exclude: ['g*'] }))).toEqual([
      'vendor/x/w.yaml',
    ]);
  });
});

describe('a gap in the record', () => {
  const before = { widgets: 'crds/w.yaml', gadgets: 'crds/g.yaml', gizmos: 'crds/z.yaml' };
  const gap = async (files, more) => (await read(files, { before, ...more })).gap;

  it('is where most definitions are lost', async () => {
    expect(await gap({ 'crds/w.yaml': plain })).toMatch(/2 of the 3 definitions from `crds`/);
    expect(await gap({ 'v1.0.0/w.yaml': plain })).toMatch(/only archives/);
  });

  it('is not filled by the definitions of a tool', async () => {
    expect(await gap({ 'internal/crds.yaml': widget(['a'], 'others') })).toMatch(/The 3 definitions/);
  });

  it('is where a file can no longer be read', async () => {
    expect(
      await gap({ 'crds/w.yaml': plain, 'crds/g.yaml': gadget, 'crds/z.yaml': `${toYaml(widget(['a'], 'gizmos'))}[` }),
    ).toMatch(/cannot be read/);
  });

  it('is not a removal, a renamed group, or a loss that the next release confirms', async () => {
    expect(await gap({ 'crds/w.yaml': plain, 'crds/g.yaml': gadget })).toBeUndefined();
    expect(await gap({ 'crds/w.yaml': widget(['size'], 'widgets', 'acme.dev') })).toBeUndefined();
    expect(await gap({ 'crds/w.yaml': plain }, { gapNames: ['widgets.acme.io'] })).toBeUndefined();
  });
});

it.each([
  ['patches:\n- path: patches/webhook.yaml\n', 'crd/patches/webhook.yaml'],
  ['patchesStrategicMerge:\n- patches/webhook.yaml\n', 'crd/patches/webhook.yaml'],
  ['patches:\n#- path: patches/webhook.yaml\n', undefined],
])('finds a conversion patch only if it is enabled: %j', async (kustomization, patch) => {
  const files = {
    'crd/bases/w.yaml': plain,
    'crd/patches/webhook.yaml': stub,
    'crd/kustomization.yaml': kustomization,
  };
  expect((await read(files)).definitions[0].webhookPatch).toBe(patch);
});

it.each([
  ['{kind: CustomResourceDefinition}', ['gadgets', 'widgets']],
  ['{kind: CustomResourceDefinition, name: "wid.*"}', ['widgets']],
  ['{kind: Deployment}', []],
])('gives a webhook to the built definitions that a patch aims at with %s', async (target, patched) => {
  const { definitions } = await read({
    'package/crds/w.yaml': plain,
    'package/crds/g.yaml': gadget,
    'other/crds/z.yaml': widget(['size'], 'gizmos'),
    'package/kustomize/webhook.yaml': '- op: add\n  path: /spec/conversion\n  value:\n    strategy: Webhook\n',
    'package/kustomize/kustomization.yaml': `resources: [../crds]\npatches:\n- path: webhook.yaml\n  target: ${target}\n`,
  });
  expect(definitions.filter(({ webhookPatch }) => webhookPatch).map(({ name }) => name.split('.')[0])).toEqual(patched);
});

it.each([
  [
    'in the project that defines their kind',
    { 'cluster/crds/x.yaml': widget(['a'], 'xrds', 'apiextensions.crossplane.io') },
    'acme.crossplane.io',
  ],
  ['under a domain that is reserved for examples', { 'cluster/crds/w.yaml': plain }, 'db.example.org'],
])('takes XRDs %s for examples', async (_, own, group) => {
  const xrd = {
    ...widget(['a'], 'xdatabases', group),
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'CompositeResourceDefinition',
  };
  expect(filesOf(await read({ ...own, 'cluster/composition/definition.yaml': xrd }))).toEqual(Object.keys(own));
  expect(filesOf(await read({ 'cluster/composition/definition.yaml': xrd }))).toHaveLength(1);
});

it("records a chart's copy even when another is chosen", async () => {
  const { chartCopies } = await read({
    'w.yaml': plain,
    'chart/Chart.yaml': 'name: acme',
    'chart/templates/w.yaml': plain,
  });
  expect(chartCopies).toMatchObject([
    { name: 'widgets.acme.io', chart: 'acme', file: 'chart/templates/w.yaml', inTemplates: true, keepPolicy: false },
  ]);
});

it.each([
  ['a link', { 'chart/templates/w.yaml': new Link('../../w.yaml'), 'w.yaml': plain }, true],
  ['a subchart', { 'chart/charts/crds/Chart.yaml': 'name: crds', 'chart/charts/crds/templates/w.yaml': plain }, true],
  ['a dependency', { 'crds/Chart.yaml': 'name: crds', 'crds/templates/w.yaml': plain }, true],
  [
    'a file that it gets',
    { 'chart/templates/a.yaml': '{{ .Files.Get "files/w.yaml" }}', 'chart/files/w.yaml': plain },
    true,
  ],
  [
    'a glob',
    {
      'chart/templates/a.yaml': '{{ range .Files.Glob "files/*" }}{{ toString . }}{{ end }}',
      'chart/files/w.yaml': plain,
    },
    true,
  ],
  [
    'a glob of other files',
    { 'chart/templates/a.yaml': '{{ .Files.Glob "boards/*" }}', 'chart/crds/w.yaml': plain },
    false,
  ],
])('knows whether a chart renders a definition through %s', async (_, files, inTemplates) => {
  const { chartCopies } = await read({ 'chart/Chart.yaml': 'name: acme\ndependencies: [{name: crds}]', ...files });
  expect(chartCopies.filter(({ chart }) => chart === 'acme')).toMatchObject([{ inTemplates }]);
});

it('takes an API whose folder is named like a place for tools', async () => {
  const files = { 'apis/tool/definition.yaml': gadget, 'apis/widget/definition.yaml': plain };
  expect(filesOf(await read(files))).toEqual(Object.keys(files));
});

it('reads a bundle whose lines end in a lone CR', async () => {
  const { definitions } = await read({ 'a.yaml': `${toYaml(gadget)}---\n${toYaml(plain)}`.replaceAll('\n', '\r') });
  expect(definitions.map(({ manifest }) => manifest)).toEqual([gadget, plain]);
});

it.each(['---\n\ufeff', '\ufeff---\n'])('reads files that were joined with %j', async (joint) => {
  const { definitions } = await read({ 'a.yaml': `\ufeff${toYaml(gadget)}${joint}${toYaml(plain)}` });
  expect(definitions.map(({ manifest }) => manifest)).toEqual([gadget, plain]);
});

it("takes the project's own examples as samples, and not its negative ones", async () => {
  const sample = { apiVersion: 'acme.io/v1', kind: 'Widget' };
  const places = ['examples/a.yaml', 'examples/invalid/a.yaml', 'test/examples/a.yaml', 'config/samples/a.yaml'];
  const files = { 'crds/w.yaml': plain, ...Object.fromEntries(places.map((file) => [file, sample])) };
  expect((await read(files, { include: ['crds/**'] })).sampleFiles).toEqual([
    'config/samples/a.yaml',
    'examples/a.yaml',
  ]);
});
