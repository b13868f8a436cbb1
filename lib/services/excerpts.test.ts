import { expect, it, onTestFinished } from 'vitest';
import { widget } from '../snapshot/testing/widgets';
import { createRepository } from '../sources/git/testing/repository';
import { publishChart, serveFiles } from '../sources/testing/publish';
import { freshServices } from '../sync/testing/stored';
import { addProject } from './projects';
import { openSides } from './sides';

const releases = (count, filesAt) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`v1.${i}.0`, filesAt(i)]));

/** The first version is the one that is stored. */
function versioned(...names) {
  const manifest = widget(['size'], 'gadgets');
  const versions = names.map((name, i) => ({ ...manifest.spec.versions[0], name, storage: i === 0 }));
  return { ...manifest, spec: { ...manifest.spec, versions } };
}

/** Each release swaps a field. v1alpha1 is stored until v1.2.0, and goes at v1.9.0. */
const story = (i) => ({
  'crds/widgets.yaml': widget(['size', `field${i}`]),
  'crds/gadgets.yaml': i < 3 ? versioned('v1alpha1', 'v1') : i < 9 ? versioned('v1', 'v1alpha1') : versioned('v1'),
});

/** Holds the answer on an empty store to the one from a full store, and tells what was read for it. */
async function coldAnswers(repo) {
  const full = await freshServices();
  await addProject(full, repo);
  return async (from, to) => {
    const [read, services] = [[], await freshServices()];
    const onProgress = ({ tag }) => tag && read.push(tag);
    const cold = await (await openSides(from, to, { repo, services, onProgress })).compare();
    expect(cold).toEqual(await (await openSides(from, to, { repo, services: full })).compare());
    return { read, report: cold };
  };
}

it('reads the ends, the releases between, and earlier ones only as far as a finding needs', async () => {
  const { path, release } = createRepository(releases(12, story));
  release('v2.0.0-rc.1', story(12));
  const ask = await coldAnswers(path);
  expect((await ask('v1.6.0', 'v1.7.0')).read).toEqual(['v1.6.0', 'v1.7.0']);
  expect((await ask('v1.7.0', 'v1.4.0')).read).toEqual(['v1.4.0', 'v1.5.0', 'v1.6.0', 'v1.7.0']);
  expect((await ask('latest', undefined)).read).toEqual(['v1.11.0']);
  expect((await ask('v2.0.0-rc.1', 'main')).read).toEqual(['v1.11.0', 'v2.0.0-rc.1', 'main']);
  const { read, report } = await ask('v1.8.0', 'v1.10.0');
  expect(report.findings).toContainEqual(expect.objectContaining({ rule: 'stored-version-removed', since: 'v1.9.0' }));
  expect(read).toEqual([8, 9, 10, 7, 6, 5, 4, 3, 2].map((minor) => `v1.${minor}.0`));
});

it('keeps to a copy that was chosen long before', async () => {
  const tied = (i) => ({
    'deploy/old/widgets.yaml': widget([`field${i}`]),
    ...(i > 1 && { 'a/widgets.yaml': widget() }),
  });
  const ask = await coldAnswers(createRepository(releases(8, tied)).path);
  expect((await ask('v1.6.0', 'v1.7.0')).report.summary.breaking).toBe(1);
});

/** A bundle outweighs the two single files, of which the shorter path wins unless the other was chosen before. */
const amongCopies = (bundle, short, long) => (i) => {
  const during = ([from, until = Infinity], files) => (i >= from && i < until ? files : {});
  return {
    ...during(bundle, { 'install.yaml': [widget(['bundled']), { apiVersion: 'v1', kind: 'Namespace' }] }),
    ...during(short, { 'a/widgets.yaml': widget() }),
    ...during(long, { 'deploy/old/widgets.yaml': widget([`field${i}`]) }),
  };
};

it.each([
  ['took over from a bundle, before the other came', [0, 3], [5], [1], true],
  ['took over from a bundle that no sample meets', [0, 1], [2], [0], true],
  ['was chosen until a bundle came, and lost once that had gone', [3, 7], [4], [0], false],
  ['came second, beside a bundle', [0, 6], [1], [2], false],
])('knows what became of a copy that %s', async (_, bundle, short, long, isKept) => {
  const ask = await coldAnswers(createRepository(releases(12, amongCopies(bundle, short, long))).path);
  const { read, report } = await ask('v1.10.0', 'v1.11.0');
  expect([report.summary.breaking, read.length]).toEqual(isKept ? [1, 12] : [0, 2]);
});

it('knows a gap that began long before', async () => {
  const many = Object.fromEntries(['as', 'bs', 'cs'].map((plural) => [`crds/${plural}.yaml`, widget(['a'], plural)]));
  const ask = await coldAnswers(
    createRepository(releases(8, (i) => ({ 'api/widgets.yaml': widget(), ...(i < 2 && many) }))).path,
  );
  expect((await ask('v1.6.0', 'v1.7.0')).report.notices.join()).toMatch(/3 of the 4 definitions/);
});

it("does not take a tool's definitions for the project's, long after those have gone", async () => {
  const moved = (i) =>
    i < 2 ? { 'crds/widgets.yaml': widget() } : { 'hack/tools.yaml': widget([`field${i}`], 'tools') };
  const ask = await coldAnswers(createRepository(releases(8, moved)).path);
  expect((await ask('v1.6.0', 'v1.7.0')).report.findings).toEqual([]);
});

it('takes for `latest` the release below a gap', async () => {
  const ask = await coldAnswers(createRepository(releases(8, (i) => (i < 7 ? story(i) : {}))).path);
  expect((await ask('v1.5.0', 'latest')).report.to).toBe('v1.6.0');
});

it('downloads three versions of a chart to compare two', async () => {
  const site = await serveFiles();
  onTestFinished(site.stop);
  const repo = await publishChart(site, releases(12, story));
  await (await openSides('1.6.0', '1.7.0', { repo, services: await freshServices() })).compare();
  expect(site.requests.map(({ path }) => path).sort()).toEqual([
    '/charts/index.yaml',
    ...[5, 6, 7].map((minor) => `/charts/widgets-v1.${minor}.0.tgz`),
  ]);
});

it('suggests release assets for a repository without definitions', async () => {
  const repo = createRepository(releases(6, () => ({}))).path;
  await expect(openSides('v1.4.0', 'v1.5.0', { repo, services: await freshServices() })).rejects.toThrow(
    /release assets/,
  );
});
