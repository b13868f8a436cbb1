import { readdirSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findRelease } from '../history/tags';
import { changingReleases, widget } from '../snapshot/testing/widgets';
import { createRepository, temporaryFolder, writeFiles } from '../sources/git/testing/repository';
import { freshServices, storedOf } from '../sync/testing/stored';
import { addExample } from './example';
import { loadHistory, openRepository, refreshHistory } from './histories';
import { enqueueAdd } from './jobs';
import { addProject, listProjects, removeProject, syncProject } from './projects';
import { openSide, openSides } from './sides';

async function added(releases = changingReleases(3)) {
  const [services, repository] = [await freshServices(), createRepository(releases)];
  await addProject(services, repository.path);
  return { services, repository };
}

async function cleanRun(repository) {
  const services = await freshServices();
  await addProject(services, repository.path);
  return storedOf(services);
}

const crds = (...fields) => ({ 'crds/widgets.yaml': widget(fields) });

it('counts each release against the full release before it, across a gap', async () => {
  const { services } = await added({
    'v1.0.0': crds('a', 'b'),
    'v1.1.0': {},
    'v2.0.0-rc.1': crds('a', 'b'),
    'v2.0.0': crds('a'),
  });
  const rows = (await storedOf(services)).map((r) => [
    r.tag,
    r.previous,
    r.baseline,
    r.summary.breaking,
    Boolean(r.gap),
  ]);
  expect(rows).toEqual([
    ['v1.0.0', null, null, 0, false],
    ['v1.1.0', 'v1.0.0', 'v1.0.0', 0, true],
    ['v2.0.0-rc.1', 'v1.1.0', 'v1.0.0', 0, false],
    ['v2.0.0', 'v1.1.0', 'v1.0.0', 1, false],
  ]);
});

describe('sync', () => {
  it('reads only new and moved tags, and ends where a clean run would', async () => {
    const { services, repository } = await added();
    expect(await syncProject(services, 'widgets')).toEqual([]);
    repository.release('v1.0.1', crds('backport'));
    repository.release('v1.2.0', crds('moved'));
    expect(await syncProject(services, 'widgets')).toEqual(['v1.0.1', 'v1.2.0']);
    expect(await storedOf(services)).toEqual(await cleanRun(repository));
  });

  it('keeps a deleted tag for its links, under new globs too, and counts past it', async () => {
    const { services, repository } = await added();
    repository.git('tag', '-d', 'v1.1.0');
    await syncProject(services, 'widgets');
    await addProject(services, 'widgets', { globs: { include: ['crds/**'] } });
    const [, deleted, last] = await storedOf(services);
    expect(deleted).toMatchObject({
      tag: 'v1.1.0',
      deleted: true,
      content: { definitions: [{ name: 'widgets.acme.io' }] },
    });
    expect(last).toMatchObject({ previous: 'v1.0.0', baseline: 'v1.0.0' });
  });

  it.each([
    ['a short history', 3],
    ['one that threads read', 14],
  ])('lists a missing blob of %s as a problem, and reads it once it is back', async (_, releases) => {
    const [services, repository] = [await freshServices(), createRepository(changingReleases(releases))];
    const clean = await cleanRun(repository);
    const id = repository.git('rev-parse', 'v1.1.0:crds/widgets.yaml');
    const spare = writeFiles(temporaryFolder(), changingReleases(releases)['v1.1.0']);
    rmSync(join(repository.path, '.git/objects', id.slice(0, 2), id.slice(2)));
    await addProject(services, repository.path);
    expect((await storedOf(services))[1]).toMatchObject({
      gap: expect.stringMatching(/cannot be read/),
      content: { problems: [{ file: 'crds/widgets.yaml' }] },
    });
    expect(await syncProject(services, 'widgets')).toEqual([]);
    repository.git('hash-object', '-w', join(spare, 'crds/widgets.yaml'));
    await syncProject(services, 'widgets');
    expect(await storedOf(services)).toEqual(clean);
  });
});

it.runIf(process.platform === 'linux')(
  'leaves no git behind, nor a zombie, once threads have read a history',
  async () => {
    await added(changingReleases(14));
    const statOf = (pid) => readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
    const processes = async () => (await Promise.all(readdirSync('/proc').map(statOf))).join('');
    await expect.poll(processes).not.toMatch(new RegExp(`\\(git\\) \\w ${process.pid} `));
  },
);

it('derives counts again when they were made by other rules, without the repository', async () => {
  const { services, repository } = await added();
  const clean = await storedOf(services);
  const { series } = await services.store.project('widgets');
  for (const release of await services.store.releases(series)) {
    const verdict = { ...release.verdict, key: 'old', rules: 'old', summary: { breaking: 99 } };
    await services.store.saveReleases(series, [{ ...release, verdict }], services.store.contents(series));
  }
  rmSync(repository.path, { recursive: true });
  const outdated = await services.store.releases(series);
  expect(await storedOf(services)).toEqual(clean);
  expect(await services.store.releases(series), 'a read does not write').toEqual(outdated);
  await refreshHistory(services, 'widgets');
  expect(await services.store.releases(series)).not.toEqual(outdated);
});

it('offers the other channel, and reads it without changing the project', async () => {
  const { services } = await added({
    'v1.0.0': { 'crd/standard/w.yaml': widget(), 'crd/experimental/w.yaml': widget(['x']) },
  });
  const [project] = await listProjects(services);
  const other = await openRepository(services, 'widgets', project.alternatives[0].globs);
  expect(other.releases[0].definitions[0].file).toBe('crd/experimental/w.yaml');
  expect(await listProjects(services)).toEqual([project]);
  expect((await storedOf(services))[0].definitions[0].file).toBe('crd/standard/w.yaml');
});

it('reads a bundle, names it apart from its namesake, and removes its cache', async () => {
  const { services, repository } = await added();
  const bundle = join(temporaryFolder(), 'widgets.bundle');
  repository.git('bundle', 'create', bundle, '--all');
  expect((await addProject(services, bundle)).name).toBe('widgets-2');
  expect(await storedOf(services, 'widgets-2')).toEqual(await storedOf(services));
  await expect(addProject(services, bundle, { name: 'widgets' })).rejects.toThrow(/is taken/);
  await removeProject(services, 'widgets-2');
  expect(readdirSync(join(services.folder, 'git'))).toEqual([]);
  await expect(loadHistory(services, 'widgets-2')).rejects.toThrow(/Did you mean widgets\?/);
});

it('has a message for each kind of repository that gives nothing', async () => {
  const services = await freshServices();
  const source = createRepository({ 'v1.0.0': { 'a.yaml': 'a: 1' } });
  const shallow = join(temporaryFolder(), 'shallow');
  source.git('clone', '--depth=1', '--no-tags', `file://${source.path}`, shallow);
  const refusals = [
    [temporaryFolder(), /is not a git repository/],
    [createRepository().path, /has no tags/],
    [shallow, /shallow clone.*git fetch --unshallow --tags/],
    [createRepository({ stable: crds('a') }).path, /holds a version number.*tag glob/],
    [source.path, /release assets.*helm\+https/],
  ];
  for (const [repo, message] of refusals) await expect(addProject(services, repo)).rejects.toThrow(message);
  expect(await listProjects(services)).toEqual([]);
});

describe('the sides of a comparison', () => {
  it('may be any ref, which is never an option, and a mistyped tag gets the nearest', async () => {
    const { services } = await added();
    const at = (ref) => openSide(ref, { repo: 'widgets', services });
    expect((await at('HEAD~1')).snapshot).toEqual((await at('v1.1.0')).snapshot);
    expect(await (await at('latest')).readFile('crds/widgets.yaml')).toContain('field2');
    await expect(at('1.1.0')).rejects.toThrow(/Did you mean v1.1.0,/);
    await expect(at('--all')).rejects.toThrow(/has no release "--all"/);
  });

  it('choose among copies alike in a working tree and in folders', async () => {
    const { services, repository } = await added({ 'v1.0.0': { 'b/w.yaml': widget() } });
    const [old, next] = [
      { 'b/w.yaml': widget() },
      { 'a/w.yaml': widget(), 'b/w.yaml': widget(), 'test/g.yaml': widget(['a'], 'gadgets') },
    ];
    writeFiles(repository.path, next);
    const { next: tree } = await openSides('latest', undefined, { repo: 'widgets', services });
    const { next: folder } = await openSides(writeFiles(temporaryFolder(), old), repository.path);
    expect(tree.snapshot.definitions.map(({ file }) => file)).toEqual(['b/w.yaml']);
    expect(folder.snapshot.definitions.map(({ file }) => file)).toEqual([join(repository.path, 'b/w.yaml')]);
  });
});

it('ingests the built-in example, whose last release breaks in several ways', async () => {
  const services = await freshServices();
  const history = await loadHistory(services, (await addExample(services)).name);
  const changes = await history.changes(findRelease(history, 'latest').tag);
  expect(changes).toContainEqual(expect.objectContaining({ path: 'spec.persistence', movedTo: 'spec.storage' }));
  expect(changes.map(({ rule }) => rule)).toContain('storage-version-changed');
  expect(await history.samples('v2.0.0')).toHaveLength(3);
});

it('makes a second project of the same repository under other globs, and finds each again', async () => {
  const { services, repository } = await added();
  const globs = { include: ['crds/**'] };
  const names = [];
  for (const options of [{ globs }, { globs }, {}])
    names.push((await addProject(services, repository.path, options)).name);
  expect(names).toEqual(['widgets-2', 'widgets-2', 'widgets']);
  await expect(enqueueAdd(services, repository.path, { name: 'widgets', globs, keepGlobs: true })).rejects.toThrow(
    'other globs',
  );
});
