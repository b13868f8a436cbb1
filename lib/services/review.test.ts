import { afterAll, beforeAll, expect, test } from 'vitest';
import { toYaml } from '../crd/yaml';
import { reviewMarkdown } from '../formats/review';
import { INTEGER, object, STRING, widget } from '../rules/example';
import { serveRepository } from '../sources/git/testing/git-server';
import { createRepository, temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { publishChart, serveFiles } from '../sources/testing/publish';
import { openServices } from './context';
import { review } from './review';

const first = widget(object({ size: INTEGER, colour: STRING }));
const grown = widget(object({ size: INTEGER, colour: STRING, racks: INTEGER }));
const bounded = widget(object({ size: { ...INTEGER, maximum: 5 }, colour: STRING }));
const switched = {
  'values.yaml': 'crds: true',
  'templates/crd.yaml': `{{ if .Values.crds }}\n${toYaml(first)}{{ end }}`,
};

const [site, services] = [await serveFiles(), await openServices(temporaryFolder())];
beforeAll(async () => {
  await publishChart(site, {
    '0.1.0': {},
    '0.2.0': {},
    '1.0.0': { 'crds/crd.yaml': first },
    '1.1.0': { 'crds/crd.yaml': grown },
    '2.0.0': { 'crds/crd.yaml': bounded },
    '3.0.0': switched,
    '3.1.0': { ...switched, 'templates/NOTES.txt': '{{ required "Give a key" .Values.key }}' },
    '4.0.0': { 'crds/crd.yaml': first },
  });
});
afterAll(() => site.stop());

const manifest = (apiVersion, kind, spec, name = 'widgets') => ({ apiVersion, kind, metadata: { name }, spec });
const own = (spec) => ({ 'team/w.yaml': manifest('example.com/v1', 'Widget', spec) });
const flux = (version, rest = {}) => ({
  'source.yaml': manifest('source.toolkit.fluxcd.io/v1', 'HelmRepository', { url: `${site.url}/charts` }),
  'app.yaml': manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
    chart: { spec: { chart: 'widgets', version, sourceRef: { kind: 'HelmRepository', name: 'widgets' } } },
    ...rest,
  }),
});
const argo = (targetRevision, source = { repoURL: `${site.url}/charts`, chart: 'widgets' }) => ({
  'app.yaml': manifest('argoproj.io/v1alpha1', 'Application', { source: { targetRevision, ...source } }),
});
const helmfile = (version) => ({
  'helmfile.yaml': {
    repositories: [{ name: 'acme', url: `${site.url}/charts` }],
    releases: [{ name: 'widgets', chart: 'acme/widgets', version }],
  },
});

async function reviewed(before, after, config = {}) {
  const { path } = createRepository({ before, after });
  const result = await review({ folder: path, base: 'before', head: 'after', config, services });
  return { ...result, comment: reviewMarkdown(result) };
}

test('the comment opens with the line that will break', async () => {
  const { verdict, comment, upgrades } = await reviewed(
    { ...argo('1.0.0'), ...own({ size: 9 }) },
    { ...argo('2.0.0'), ...own({ size: 9 }) },
  );
  expect(verdict).toBe('breaks');
  expect(comment).toMatch(/^`team\/w.yaml:6` will break\.\n/);
  expect(upgrades).toMatchObject([
    { file: 'app.yaml', line: 7, source: `helm+${site.url}/charts/widgets`, results: [{ verdict: 'rejected' }] },
  ]);
});

test.for([
  ['no manifest is hit', { size: 1 }],
  ['the manifest was wrong before', { sise: 1 }],
])('a breaking release is safe to merge where %s', async ([, spec]) => {
  const { verdict, comment } = await reviewed({ ...argo('1.0.0'), ...own(spec) }, { ...argo('2.0.0'), ...own(spec) });
  expect(verdict).toBe('safe');
  expect(comment).toMatch(
    /^Safe to merge: .*1 breaking change\. 1 manifest of this repository checked, none hit.*Breaking, in `Widget`/s,
  );
});

test('Flux skips crds/ unless told otherwise', async () => {
  const skipped = await reviewed(flux('1.0.0'), flux('1.1.0'));
  expect(skipped.comment).toMatch(/^Safe to merge for your manifests, but Flux will not apply.*CreateReplace/s);
  const applied = await reviewed(flux('1.0.0'), flux('1.1.0', { upgrade: { crds: 'CreateReplace' } }));
  expect(applied.upgrades).toMatchObject([{ unapplied: [] }]);
});

test('a new field breaks where the CRD that has it is not applied', async () => {
  const withRacks = (pin) => reviewed(pin('1.0.0'), { ...pin('1.1.0'), ...own({ racks: 1 }) });
  expect((await withRacks(helmfile)).comment).toMatch(/^`team\/w.yaml:6` will break.*helm pull/s);
  expect((await withRacks(argo)).verdict).toBe('safe');
});

test('what Helm deletes or refuses depends on the tool and on the values', async () => {
  const verdicts = async (from, to, ...pins) =>
    Promise.all(pins.map(async (pin) => (await reviewed(pin(from), pin(to))).verdict));
  const off = (version) => flux(version, { values: { crds: false } });
  expect(await verdicts('3.0.0', '4.0.0', flux, off, argo)).toEqual(['breaks', 'safe', 'safe']);
  expect(await verdicts('1.0.0', '3.0.0', helmfile, flux, argo)).toEqual(['breaks', 'safe', 'safe']);
});

test('a value that switches a CRD off breaks at the pin, until it is accepted', async () => {
  const sides = [flux('3.0.0'), flux('3.0.0', { values: { crds: false } })];
  expect((await reviewed(...sides)).comment).toMatch(/^`app.yaml:9` will break.*resource-policy=keep/s);
  const accepted = [{ rule: 'left-helm-templates', reason: 'They are annotated.' }];
  expect((await reviewed(...sides, { accepted })).verdict).toBe('safe');
  expect((await reviewed(flux('3.0.0'), flux('3.0.0', { values: { replicas: 2 } }))).upgrades).toEqual([]);
});

test('a value that the new chart demands may be in a Secret that cannot be read', async () => {
  const verdictWith = async (rest) => (await reviewed(flux('3.0.0', rest), flux('3.1.0', rest))).verdict;
  expect(await verdictWith({})).toBe('breaks');
  expect(await verdictWith({ valuesFrom: [{ kind: 'Secret', name: 'elsewhere' }] })).toBe('safe');
});

test('a range stands for its highest version, and a chart may have no CRDs', async () => {
  expect((await reviewed(argo('1.x'), argo('>=2.0.0, <3'))).upgrades[0].report).toMatchObject({
    from: '1.1.0',
    to: '2.0.0',
  });
  expect((await reviewed(argo('0.1.0'), argo('0.2.0'))).comment).toBe(
    'Safe to merge: no CRD changes.\n\nNo CRDs come with `widgets`.',
  );
});

test('a folder of a git repository is compared alone', async () => {
  const other = (spec) => widget(spec, { group: 'other.example.com' });
  const upstream = createRepository({
    'v1.0.0': { 'a/crds/w.yaml': first, 'b/crds/w.yaml': other(object({ size: INTEGER })) },
    'v2.0.0': { 'a/crds/w.yaml': grown, 'b/crds/w.yaml': other(object({})) },
  });
  const { url } = await serveRepository(upstream);
  const pin = (ref) => ({ 'kustomization.yaml': { resources: [`${url}//a/crds?ref=${ref}`] } });
  const { upgrades } = await reviewed(pin('v1.0.0'), pin('v2.0.0'));
  expect(upgrades[0].report.findings.map(({ rule }) => rule)).toEqual(['field-added']);
});

test.for([
  ['a version that is not published', () => argo('9.0.0'), /9\.0\.0/],
  ['a path on this machine', () => argo('v2', { repoURL: temporaryFolder(), path: '.' }), /no remote address/],
  [
    'a file that no longer parses',
    () => ({ 'app.yaml': 'apiVersion: argoproj.io/v1alpha1\nkind: [' }),
    /could not be read/,
  ],
])('%s is listed, and is never safe', async ([, after, reason]) => {
  const { verdict, unresolved, comment } = await reviewed(argo('1.0.0'), after());
  expect(verdict).toBe('unknown');
  expect(unresolved).toMatchObject([{ file: 'app.yaml', reason: expect.stringMatching(reason) }]);
  expect(comment).toMatch(/^`app.yaml:\d+` could not be reviewed/);
});

test('the change starts where the branch left its base, and ends at the working tree', async () => {
  const repository = createRepository({ fork: argo('1.0.0'), main: argo('2.0.0') });
  repository.git('checkout', '-q', 'fork');
  const request = { folder: repository.path, base: 'refs/tags/main', config: {}, services };
  expect((await review(request)).upgrades).toEqual([]);
  writeFiles(repository.path, argo('1.1.0'));
  expect((await review(request)).upgrades[0].report).toMatchObject({ from: '1.0.0', to: '1.1.0' });
  await expect(review({ ...request, base: 'nowhere' })).rejects.toThrow('has no commit "nowhere"');
});
