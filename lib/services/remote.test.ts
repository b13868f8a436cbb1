import { execFileSync } from 'node:child_process';
import { afterEach, expect, it, vi } from 'vitest';
import { changingReleases, widget } from '../snapshot/testing/widgets';
import { cloneFolder } from '../sources/caches';
import { serveRepository } from '../sources/git/testing/git-server';
import { createRepository, Link } from '../sources/git/testing/repository';
import { freshServices, storedOf } from '../sync/testing/stored';
import { addProject, listProjects, syncProject } from './projects';
import { openSide } from './sides';

afterEach(() => vi.unstubAllEnvs());

async function served(options) {
  const repository = createRepository(changingReleases(4));
  return { services: await freshServices(), repository, remote: await serveRepository(repository, options) };
}

it('clones without blobs, and fetches the ones that it needs in one request', async () => {
  const { services, repository, remote } = await served();
  repository.release('v2.0.0', { 'crds/widgets.yaml': widget(), 'main.go': 'package main' });
  await addProject(services, remote.url);
  expect(remote.fetches).toHaveLength(2);
  const cached = execFileSync('git', [
    '-C',
    cloneFolder(services.folder, remote.url),
    'cat-file',
    '--batch-all-objects',
    '--batch-check',
  ]);
  expect(String(cached).match(/ blob /g)).toHaveLength(5);
  await addProject(services, repository.path, { name: 'local' });
  expect(await storedOf(services)).toEqual(await storedOf(services, 'local'));
});

it.each([
  ['as plain files', { asFiles: true }],
  ['without filters', { allows: [] }],
  ['by the first protocol', { version: 0, allows: [] }],
])('reads and syncs a repository that is served %s', async (_, options) => {
  const { services, repository, remote } = await served(options);
  repository.git('gc', '--quiet');
  await addProject(services, remote.url);
  repository.release('v2.0.0', { 'crds/widgets.yaml': widget(['new']) });
  repository.git('update-server-info');
  expect(await syncProject(services, 'widgets')).toEqual(['v2.0.0']);
  expect(remote.requests).toBeLessThan(40);
  await addProject(services, repository.path, { name: 'local' });
  expect(await storedOf(services)).toEqual(await storedOf(services, 'local'));
});

it('names the setting that a server lacks to send single blobs, and reads it once that is set', async () => {
  const allows = ['allowFilter'];
  const { services, remote } = await served({ version: 0, allows });
  const { message } = await addProject(services, remote.url).catch((error) => error);
  allows.push(/Set `uploadpack\.(\w+)`/.exec(message)[1]);
  await addProject(services, remote.url);
  expect(await storedOf(services)).toHaveLength(4);
});

it('follows new, moved and deleted tags, and branches when asked', async () => {
  const { services, repository, remote } = await served();
  await addProject(services, remote.url);
  repository.release('v1.3.0', { 'crds/widgets.yaml': widget(['moved']) });
  repository.release('v1.4.0', { 'crds/widgets.yaml': widget(['new']) });
  repository.git('tag', '-d', 'v1.0.0');
  expect(await syncProject(services, 'widgets')).toEqual(['v1.3.0', 'v1.4.0']);
  expect((await storedOf(services))[0].deleted).toBe(true);
  const at = async (ref) => (await openSide(ref, { repo: 'widgets', services })).snapshot;
  expect([await at('main'), await at('HEAD~1')]).toEqual([await at('v1.4.0'), await at('v1.3.0')]);
});

it('never prompts, and uses the credentials of a URL without showing them', async () => {
  const { services, remote } = await served({ password: 'hunter2' });
  const withPassword = (password) => remote.url.replace('//', `//user:${password}@`);
  await expect(addProject(services, remote.url)).rejects.toThrow(/Cannot reach.*credentials/);
  const refusal = await addProject(services, withPassword('hunter3')).catch((error) => error.message);
  expect(refusal).toMatch(/Cannot reach/);
  await addProject(services, withPassword('hunter2'));
  expect(await syncProject(services, 'widgets')).toEqual([]);
  expect(refusal + JSON.stringify(await listProjects(services))).not.toMatch(/hunter/);
});

it('gives up on a remote that hangs or vanishes, and keeps what it has', async () => {
  const { services, remote } = await served();
  await addProject(services, remote.url);
  const before = await storedOf(services);
  remote.mode = 'hang';
  vi.stubEnv('CRDLOG_GIT_TIMEOUT', '1');
  await expect(syncProject(services, 'widgets')).rejects.toThrow(/did not finish within 1 second/);
  remote.stop();
  await expect(syncProject(services, 'widgets')).rejects.toThrow(/Cannot reach/);
  expect(await storedOf(services)).toEqual(before);
});

it('follows no redirect when it is hosted', async () => {
  const { services, remote } = await served();
  remote.mode = 'redirect';
  await expect(addProject({ ...services, allowedHosts: [remote.host] }, remote.url)).rejects.toThrow(/302/);
  expect((await addProject(services, remote.url)).name).toBe('widgets');
});

it('follows links within the repository, and prefers a file to a link', async () => {
  const { services, repository, remote } = await served();
  repository.release('v2.0.0', {
    'a.yaml': new Link('crds/widgets.yaml'),
    'crds/widgets.yaml': widget(),
    'crds/gadgets.yaml': new Link('../vendor/api/gadgets.yaml'),
    'vendor/api/gadgets.yaml': widget(['size'], 'gadgets'),
    'crds/loop.yaml': new Link('loop.yaml'),
    'crds/outside.yaml': new Link('../../widgets.yaml'),
  });
  await addProject(services, remote.url);
  const { definitions, problems } = (await openSide('v2.0.0', { repo: 'widgets', services })).snapshot;
  expect(definitions.map(({ file }) => file)).toEqual(['crds/gadgets.yaml', 'crds/widgets.yaml']);
  expect(problems).toEqual([]);
});
