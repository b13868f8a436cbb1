import { expect, test } from 'vitest';
import { toYaml } from '../crd/yaml';
import { movedPins, pinsIn } from './moves';
import { Tree } from './tree';

const textOf = (content) => (typeof content === 'string' ? content : [content].flat().map(toYaml).join('---\n'));
const treeOf = (files) => new Tree(new Map(Object.entries(files).map(([file, content]) => [file, textOf(content)])));
const moves = (old, next) => movedPins(pinsIn(treeOf(old)), pinsIn(treeOf(next)));

const flux = (kind, name, spec) => ({ apiVersion: 'x.toolkit.fluxcd.io/v1', kind, metadata: { name }, spec });
const argo = (spec, kind = 'Application') => ({
  apiVersion: 'argoproj.io/v1alpha1',
  kind,
  metadata: { name: 'a' },
  spec,
});
const WEB = 'https://charts.example.com';
const GIT = 'https://git.example.com/acme/widgets';
const CHART = { repo: `helm+${WEB}/widgets` };
const OCI = { repo: 'oci://registry.example.com/charts/widgets' };
const acme = flux('HelmRepository', 'acme', { url: `${WEB}/` });
const release = (version, rest = {}, sourceRef = { kind: 'HelmRepository', name: 'acme' }) =>
  flux('HelmRelease', 'widgets', { chart: { spec: { chart: 'widgets', version, sourceRef } }, ...rest });
const base = { 'base/kustomization.yaml': { resources: ['r.yaml'] }, 'base/r.yaml': [acme, release('0.1.0')] };
const versionPatch = (v) => flux('HelmRelease', 'widgets', { chart: { spec: { version: v } } });
const resource = (entry) => ({ 'kustomization.yaml': { resources: ['local.yaml', entry] } });

const PINS = {
  'Flux, HelmRepository': [(v) => ({ 'a.yaml': acme, 'b.yaml': release(v) }), CHART],
  'Flux, HelmRepository of type oci': [
    (v) => ({ 'a.yaml': [flux('HelmRepository', 'acme', { url: 'oci://registry.example.com/charts' }), release(v)] }),
    OCI,
  ],
  'Flux, OCIRepository': [
    (v) => ({
      'a.yaml': flux('OCIRepository', 'w', { url: OCI.repo, ref: { tag: v } }),
      'b.yaml': flux('HelmRelease', 'widgets', { chartRef: { kind: 'OCIRepository', name: 'w' } }),
    }),
    OCI,
  ],
  'Flux, HelmChart': [
    (v) => ({
      'a.yaml': [acme, flux('HelmChart', 'w', release(v).spec.chart.spec)],
      'b.yaml': flux('HelmRelease', 'widgets', { chartRef: { kind: 'HelmChart', name: 'w' } }),
    }),
    CHART,
  ],
  'Flux, a chart in a GitRepository': [
    (v) => ({
      'a.yaml': [
        flux('GitRepository', 'g', { url: GIT, ref: { branch: 'main', tag: v } }),
        release('*', {}, { kind: 'GitRepository', name: 'g' }),
      ],
    }),
    { repo: GIT, folder: 'widgets' },
  ],
  'Flux, Kustomization': [
    (v) => ({
      'a.yaml': flux('GitRepository', 'g', { url: GIT, ref: { name: `refs/tags/${v}` } }),
      'b.yaml': flux('Kustomization', 'k', { path: './config/crd/', sourceRef: { kind: 'GitRepository', name: 'g' } }),
    }),
    { repo: GIT, folder: 'config/crd' },
  ],
  'Flux, a source alone': [
    (v) => ({ 'a.yaml': flux('OCIRepository', 'w', { url: OCI.repo, ref: { semver: v } }) }),
    OCI,
  ],
  "Flux, an overlay's patch file": [
    (v) => ({
      ...base,
      'prod/kustomization.yaml': { resources: ['../base'], patches: [{ path: 'p.yaml' }] },
      'prod/p.yaml': versionPatch(v),
    }),
    CHART,
  ],
  "Flux, an overlay's JSON patch": [
    (v) => ({
      ...base,
      'prod/kustomization.yaml': {
        resources: ['../base/'],
        patches: [
          {
            target: { kind: 'HelmRelease' },
            patch: toYaml([{ op: 'replace', path: '/spec/chart/spec/version', value: v }]),
          },
        ],
      },
    }),
    CHART,
  ],
  "Flux, a Kustomization's patch": [
    (v) => ({
      ...base,
      'prod.yaml': flux('Kustomization', 'k', { path: './base', patches: [{ patch: toYaml(versionPatch(v)) }] }),
    }),
    CHART,
  ],
  'Argo CD, a chart': [
    (v) => ({ 'a.yaml': argo({ source: { repoURL: WEB, chart: 'widgets', targetRevision: v } }) }),
    CHART,
  ],
  'Argo CD, several sources': [
    (v) => ({
      'a.yaml': argo({
        sources: [
          { repoURL: GIT, ref: 'values', targetRevision: 'main' },
          { repoURL: 'registry.example.com/charts', chart: 'widgets', targetRevision: v },
        ],
      }),
    }),
    OCI,
  ],
  'Argo CD, a folder in git': [
    (v) => ({ 'a.yaml': argo({ source: { repoURL: GIT, path: 'crds', targetRevision: v } }) }),
    { repo: GIT, folder: 'crds' },
  ],
  'Argo CD, a list generator': [
    (v) => ({
      'a.yaml': argo(
        {
          generators: [
            {
              list: {
                elements: [
                  { env: 'prod', version: '0.1.0' },
                  { env: 'test', version: v },
                ],
              },
            },
          ],
          template: {
            metadata: { name: '{{env}}' },
            spec: { source: { repoURL: WEB, chart: 'widgets', targetRevision: '{{ .version }}' } },
          },
        },
        'ApplicationSet',
      ),
    }),
    CHART,
  ],
  'Chart.yaml': [
    (v) => ({
      'c/Chart.yaml': { dependencies: [{ name: 'local' }, { name: 'widgets', version: v, repository: WEB }] },
    }),
    CHART,
  ],
  'Chart.lock': [
    (v) => ({
      'Chart.yaml': { dependencies: [{ name: 'widgets', version: '>=1', repository: WEB }] },
      'Chart.lock': { dependencies: [{ name: 'widgets', version: v }] },
    }),
    CHART,
  ],
  helmfile: [
    (v) => ({
      'repos.yaml': { repositories: [{ name: 'acme', url: WEB }] },
      'helmfile.d/10.yaml': {
        releases: [
          { name: 'w', chart: 'acme/widgets', version: v },
          { name: 'l', chart: './l' },
        ],
      },
    }),
    CHART,
  ],
  'helmfile, templated, in a registry': [
    (v) => ({
      'helmfile.yaml.gotmpl': `repositories:\n- {name: acme, url: registry.example.com/charts, oci: true}\n---\nreleases:\n{{- if .Values.on }}\n- name: w\n  namespace: {{ .Values.ns }}\n  chart: acme/widgets\n  version: ${v}\n{{- end }}\n`,
    }),
    OCI,
  ],
  'kustomize, a folder in git': [
    (v) => resource(`${GIT}//config/crd?timeout=9&ref=${v}`),
    { repo: GIT, folder: 'config/crd' },
  ],
  'kustomize, without a scheme': [
    (v) => resource(`github.com/acme/widgets/crds?ref=${v}`),
    { repo: 'https://github.com/acme/widgets', folder: 'crds' },
  ],
  'kustomize, over ssh': [
    (v) => resource(`git@git.example.com:a/b/c.git/crds?ref=${v}`),
    { repo: 'git@git.example.com:a/b/c.git', folder: 'crds' },
  ],
  'kustomize, a file': [(v) => resource(`${GIT}/releases/download/${v}/install.yaml`), { kind: 'address' }],
  'kustomize, helmCharts': [
    (v) => ({ 'kustomization.yml': { helmCharts: [{ name: 'widgets', repo: WEB, version: v }] } }),
    CHART,
  ],
};

test.for(Object.entries(PINS))('%s: one pin moves, at the line of its version', ([, [files, pinned]]) => {
  const found = moves(files('1.0.0'), files('2.0.0'));
  const at = (version) => ({
    pinned: pinned.repo ? { ...pinned, version } : { ...pinned, url: expect.stringContaining(version) },
  });
  expect(found).toMatchObject([{ old: at('1.0.0'), next: at('2.0.0'), onlyValues: false }]);
  const { file, line } = found[0].next;
  expect(textOf(files('2.0.0')[file]).split('\n')[line - 1]).toContain('2.0.0');
  expect(moves(files('1.0.0'), files('1.0.0'))).toEqual([]);
});

const variable = ['$', '{VERSION}'].join('');
const appOfApps = (action, v) => ({
  'Chart.yaml': 'name: apps',
  'values.yaml': `version: ${v}`,
  'templates/a.yaml': toYaml(argo({ source: { repoURL: WEB, chart: 'widgets', targetRevision: 'V' } })).replace(
    'V\n',
    `${action}\n`,
  ),
});

test.for([
  [
    'a variable of Flux',
    (v) => ({
      'a.yaml': [acme, release(variable), flux('Kustomization', 'k', { postBuild: { substitute: { VERSION: v } } })],
    }),
  ],
  ['a value of the chart around it', (v) => appOfApps('{{ .Values.version | quote }}', v)],
])('a version is followed through %s', ([, files]) => {
  expect(moves(files('1.0.0'), files('2.0.0'))).toMatchObject([{ next: { pinned: { ...CHART, version: '2.0.0' } } }]);
});

test.for([
  ['HelmRepository/acme', (v) => ({ 'a.yaml': release(v) })],
  ['@acme', (v) => ({ 'Chart.yaml': { dependencies: [{ name: 'w', version: v, repository: '@acme' }] } })],
  ['acme/widgets', (v) => ({ 'helmfile.yaml': { releases: [{ name: 'w', chart: 'acme/widgets', version: v }] } })],
  ['template', (v) => appOfApps('{{ printf "v%s" .Values.version }}', v)],
])('a pin that cannot be resolved still moves, with its reason: %s', ([reason, files]) => {
  const pinned = { kind: 'unresolved', reason: expect.stringContaining(reason) };
  expect(moves(files('1.0.0'), files('2.0.0'))).toMatchObject([{ next: { pinned } }]);
  expect(moves(files('1.0.0'), files('1.0.0'))).toEqual([]);
});

test('a pin is followed into another file, and a new one has not moved', () => {
  expect(moves({ 'a.yaml': [acme, release('1.0.0')] }, { 'b.yaml': [acme, release('2.0.0')] })).toHaveLength(1);
  expect(moves({ 'a.yaml': [acme, release('1.0.0')] }, { 'b.yaml': [acme, release('1.0.0')] })).toEqual([]);
  expect(moves({}, { 'b.yaml': [acme, release('1.0.0')] })).toEqual([]);
});

test("each cluster's release takes the source that is nearest to it", () => {
  const other = flux('HelmRepository', 'acme', { url: 'https://mirror.example.com' });
  const files = { 'a/sources/s.yaml': other, 'b/sources/s.yaml': acme, 'b/apps/r.yaml': release('1.0.0') };
  expect(pinsIn(treeOf(files))).toMatchObject([{ pinned: CHART }]);
});

const FILE = { a: 'file', b: 'file', c: 'file' };
const LAYERED = { a: 'file', b: 'inline', c: false };
const INLINE = { b: 'inline', c: 'inline' };

test.for(
  Object.entries({
    Flux: {
      'kustomization.yaml': {
        resources: ['r.yaml'],
        configMapGenerator: [{ name: 'm', files: ['values.yaml=v.yaml'] }],
      },
      'r.yaml': [
        acme,
        { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, data: { on: btoa('false') } },
        release('1.0.0', {
          values: INLINE,
          valuesFrom: [
            { kind: 'Secret', name: 's', valuesKey: 'on', targetPath: 'c' },
            { kind: 'ConfigMap', name: 'm' },
            { kind: 'Secret', name: 'far' },
          ],
        }),
      ],
    },
    'Argo CD': {
      'a.yaml': argo({
        source: {
          repoURL: WEB,
          chart: 'widgets',
          helm: {
            valueFiles: ['$values/v.yaml', '$values/far.yaml'],
            values: toYaml(INLINE),
            parameters: [{ name: 'c', value: 'false' }],
          },
        },
      }),
    },
    helmfile: {
      'helmfile.yaml': {
        releases: [
          { chart: OCI.repo, values: ['v.yaml', INLINE], secrets: ['far.yaml'], set: [{ name: 'c', value: false }] },
        ],
      },
    },
    kustomize: {
      'kustomization.yaml': {
        helmCharts: [
          {
            name: 'w',
            repo: WEB,
            valuesFile: 'v.yaml',
            valuesInline: INLINE,
            additionalValuesFiles: ['c.yaml', 'far.yaml'],
          },
        ],
      },
      'c.yaml': { c: false },
    },
  }),
)('%s lays values over each other in its own order', ([, files]) => {
  const [{ values }] = pinsIn(treeOf({ ...files, 'v.yaml': FILE }));
  expect(values).toEqual({ given: LAYERED, unread: [expect.stringContaining('far')] });
});

test('a dependency has the values under its alias, and the installer of its chart', () => {
  const files = {
    'c/Chart.yaml': { dependencies: [{ name: 'widgets', alias: 'w', version: '1.0.0', repository: WEB }] },
    'c/values.yaml': { w: { a: 1 }, widgets: { a: 2 }, global: { b: 1 } },
  };
  expect(pinsIn(treeOf(files))).toMatchObject([
    { values: { given: { a: 1, global: { b: 1 } } }, installer: { tool: 'Helm' } },
  ]);
  const pins = pinsIn(treeOf({ ...files, 'a.yaml': argo({ source: { repoURL: GIT, path: './c' } }) }));
  expect(pins.at(-1).installer).toMatchObject({ tool: 'Argo CD', crdsFolder: 'applied' });
});

test("Flux's policy for crds/ may come from a patch that one Kustomization hands to all", () => {
  const policy = {
    target: { kind: 'HelmRelease' },
    patch: toYaml(flux('HelmRelease', '_', { upgrade: { crds: 'CreateReplace' } })),
  };
  const patches = [
    { target: { kind: 'Kustomization' }, patch: toYaml(flux('Kustomization', '_', { patches: [policy] })) },
  ];
  expect(pinsIn(treeOf(base))).toMatchObject([{ installer: { crdsFolder: 'skipped' } }]);
  expect(pinsIn(treeOf({ ...base, 'k.yaml': flux('Kustomization', 'all', { path: './', patches }) }))).toMatchObject([
    { installer: { crdsFolder: 'applied' } },
  ]);
});

test('kustomizations that include each other end', () => {
  const files = { 'a/kustomization.yaml': { resources: ['../b'] }, 'b/kustomization.yaml': { resources: ['../a'] } };
  expect(pinsIn(treeOf(files))).toEqual([]);
});
