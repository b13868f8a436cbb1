import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startJobRunner } from '../jobs/job-runner';
import { changingReleases, widget } from '../snapshot/testing/widgets';
import { serveRepository } from '../sources/git/testing/git-server';
import { createRepository } from '../sources/git/testing/repository';
import { openSqlite } from '../store/sqlite';
import { freshServices, storedOf } from '../sync/testing/stored';
import { cancelJob, enqueueAdd, enqueueGlobs, listJobs } from './jobs';
import { addProject, listProjects } from './projects';

const until = (condition) => vi.waitUntil(condition, { timeout: 90_000, interval: 50 });
const ended = (services, { id }) =>
  until(async () => (await listJobs(services)).find((job) => job.id === id && job.finishedAt));

function start(services, options) {
  const runner = startJobRunner(services, options);
  onTestFinished(() => runner.stop());
  return runner;
}

it('cancels a job that hangs, and goes on with the next', async () => {
  const [services, repository] = [await freshServices(), createRepository(changingReleases(2))];
  const remote = await serveRepository(repository);
  remote.mode = 'hang';
  const stuck = await enqueueAdd(services, remote.url, { name: 'stuck' });
  const next = await enqueueAdd(services, repository.path);
  expect((await enqueueAdd(services, repository.path)).id).toBe(next.id);
  start(services);
  await until(() => remote.requests);
  expect((await cancelJob(services, stuck.id)).state).toBe('cancelled');
  expect((await ended(services, next)).state).toBe('done');
  expect((await listProjects(services)).map(({ name }) => name)).toEqual(['widgets']);
});

it('runs jobs side by side, so that one that hangs holds up no other', async () => {
  const [services, repository] = [await freshServices(), createRepository(changingReleases(2))];
  const remote = await serveRepository(repository);
  remote.mode = 'hang';
  const stuck = await enqueueAdd(services, remote.url, { name: 'stuck' });
  const next = await enqueueAdd(services, repository.path);
  start(services, { jobs: 2 });
  expect((await ended(services, next)).state).toBe('done');
  expect((await services.store.jobs.find(stuck.id)).state).toBe('running');
});

it('stops a job whose lease has passed to another', async () => {
  const services = await freshServices();
  const remote = await serveRepository(createRepository(changingReleases(2)));
  remote.mode = 'hang';
  const job = await enqueueAdd(services, remote.url);
  start(services);
  await until(() => remote.requests);
  const { db } = await openSqlite(services.folder);
  await db.updateTable('leases').set({ holder: 'another machine' }).where('name', 'like', 'project %').execute();
  // With one slot, the next job can run only once the first has stopped.
  const next = await enqueueAdd(services, createRepository(changingReleases(1)).path, { name: 'next' });
  expect((await ended(services, next)).state).toBe('done');
  expect((await services.store.jobs.find(job.id)).state).toBe('running');
  await db.destroy();
});

it('adds the projects of a file, and follows an edit of it', async () => {
  const [services, { path }] = [await freshServices(), createRepository(changingReleases(2))];
  const projectsFile = join(services.folder, 'projects.yaml');
  const globsOf = async () => (await listProjects(services)).map(({ name, globs }) => `${name} ${globs.include}`);
  writeFileSync(projectsFile, `projects:\n- repo: ${relative(services.folder, path)}\n`);
  start(services, { projectsFile, syncEveryMs: 500 });
  await expect.poll(globsOf, { timeout: 90_000 }).toEqual(['widgets ']);
  writeFileSync(projectsFile, `projects:\n- {repo: ${path}, include: crds}\n`);
  await expect.poll(globsOf, { timeout: 90_000 }).toEqual(['widgets crds']);
});

it('resumes a job after a restart, and never lists its credentials', async () => {
  const services = await freshServices();
  const remote = await serveRepository(createRepository(changingReleases(2)), { password: 'hunter2' });
  remote.mode = 'hang';
  const job = await enqueueAdd(services, remote.url.replace('//', '//user:hunter2@'));
  const first = start(services);
  await until(() => remote.requests);
  await first.stop();
  expect(JSON.stringify(await listJobs(services))).not.toContain('hunter2');
  remote.mode = 'answer';
  start(services);
  expect((await ended(services, job)).state).toBe('done');
  expect(await storedOf(services)).toHaveLength(2);
});

it('syncs on a schedule, and keeps a project as it was when new globs find nothing', async () => {
  const [services, repository] = [await freshServices(), createRepository(changingReleases(1))];
  await addProject(services, repository.path);
  repository.release('v2.0.0', { 'crds/widgets.yaml': widget() });
  const job = await enqueueGlobs(services, 'widgets', { include: ['nowhere/**'] });
  start(services, { syncEveryMs: 100 });
  expect(await ended(services, job)).toMatchObject({ state: 'failed', error: expect.stringContaining('No CRDs') });
  await until(async () => (await storedOf(services)).length === 2);
  expect((await listProjects(services))[0].globs.include).toEqual([]);
});

it('takes a local path on a hosted server only from the command line', async () => {
  const services = { ...(await freshServices()), allowedHosts: ['example.com'] };
  const { path } = createRepository();
  await expect(enqueueAdd(services, path)).rejects.toMatchObject({ kind: 'forbidden' });
  expect((await enqueueAdd(services, path, { trusted: true })).state).toBe('queued');
});
