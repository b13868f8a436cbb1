import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { Postgres } from '../../scripts/conformance/postgres';
import { fullMessage } from '../base/error';
import { runCrdlog, serveCrdlog } from '../cli/testing/processes';
import { startJobRunner } from '../jobs/job-runner';
import { openServices } from '../services/context';
import { enqueueAdd } from '../services/jobs';
import { addProject, listProjects } from '../services/projects';
import { changingReleases } from '../snapshot/testing/widgets';
import { createRepository, temporaryFolder } from '../sources/git/testing/repository';
import { freshServices, storedOf } from '../sync/testing/stored';
import { copyStore } from './copy';
import { openPostgres } from './postgres';
import { Store } from './store';
import { addListed, testStore } from './testing/suite';

const postgres = await Postgres.create();
afterAll(() => postgres.remove());

testStore(async () => ['', await postgres.newDatabase()]);

it('copies a SQLite store whole, with its waiting jobs, and only into an empty database', async () => {
  const [original, url] = [await freshServices(), await postgres.newDatabase()];
  await addProject(original, createRepository(changingReleases(4)).path);
  await addListed(original.store, 'listed', { size: 1 });
  const job = await original.store.jobs.enqueue({ kind: 'sync', project: 'widgets', source: '/a' }, {});
  expect(await copyStore(original.folder, url)).toMatchObject({ projects: 2, releases: 4, jobs: 1 });

  const copy = await openServices(temporaryFolder(), url);
  expect(await listProjects(copy)).toEqual(await listProjects(original));
  expect(await storedOf(copy)).toEqual(await storedOf(original));
  expect(await copy.store.terms.matching(['size'], 9)).toContain('listed');
  await copy.store.jobs.take((id) => copy.store.jobs.markRunning(id));
  expect((await copy.store.jobs.find(job.id)).state).toBe('running');
  await addProject(copy, createRepository(changingReleases(2)).path, { name: 'later' });
  expect(await storedOf(copy, 'later')).toHaveLength(2);
  const again = runCrdlog(['copy', join(original.folder, 'crdlog.db')], { env: { CRDLOG_DATABASE_URL: url } });
  expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('holds a crdlog store already') });
  await copy.store.close();
});

it('has two runners share the queue, and take over a job whose runner died', async () => {
  const url = await postgres.newDatabase();
  const [one, other] = [await openServices(temporaryFolder(), url), await openServices(temporaryFolder(), url)];
  const { path } = createRepository(changingReleases(2));
  for (const name of ['a', 'b']) await enqueueAdd(one, path, { name });
  // What a killed runner leaves: a running job with neither a message nor a lease.
  await one.store.jobs.take((id) => one.store.jobs.markRunning(id));
  const runners = [one, other].map((services) => startJobRunner(services));
  const states = async () => (await one.store.jobs.list()).map(({ state }) => state);
  await expect.poll(states, { timeout: 120_000 }).toEqual(['done', 'done']);
  expect(await storedOf(other, 'a')).toHaveLength(2);
  await Promise.all(runners.map((runner) => runner.stop()));
  await Promise.all([one.store.close(), other.store.close()]);
});

it('refuses a database from a newer version', async () => {
  const url = await postgres.newDatabase();
  const { db } = await openPostgres(url);
  await sql`INSERT INTO migrations VALUES (99)`.execute(db);
  await db.destroy();
  await expect(Store.open('', url)).rejects.toThrow(/written by a newer crdlog/);
});

it('says what is wrong with an address, without its password', async () => {
  const url = (await postgres.newDatabase()).replace('@', ':hunter2@');
  const message = await Store.open('', `${url}_absent`).catch(fullMessage);
  expect(message).toMatch(/does not exist. Check CRDLOG_DATABASE_URL/);
  expect(message).not.toContain('hunter2');
  await expect(Store.open('', 'mysql://127.0.0.1/a')).rejects.toThrow(/must look like/);
});

it('calls a crash of the database an outage, and goes on after it', async () => {
  const store = await Store.open('', await postgres.newDatabase());
  await addListed(store, 'a');
  await postgres.kill();
  await expect.poll(() => store.projects().catch(({ message }) => message)).toMatch(/is not available/);
  await postgres.start();
  expect(await store.projects()).toMatchObject([{ name: 'a' }]);
  await store.close();
});

it('tells visitors of an outage, and only its log where the database is', async () => {
  const url = await postgres.newDatabase();
  const server = await serveCrdlog(['--example'], { env: { CRDLOG_DATABASE_URL: url } });
  onTestFinished(server.stop);
  await server.printed(/is ready/);
  await postgres.kill('SIGQUIT');
  await server.printed(RegExp(`The job queue is paused\\. .* PostgreSQL at ${new URL(url).host}`));
  for (const path of ['/healthz', '/api/v1/projects', '/p/example/feed.xml', '/', '/p/example']) {
    const response = await fetch(server.url + path);
    expect(response.status, path).toBe(503);
    expect(await response.text(), path).not.toContain(new URL(url).host);
  }
  await postgres.start();
  expect(await server.printed(/^.*The job queue runs again/s)).not.toMatch(/^ +at /m);
  expect((await fetch(`${server.url}/p/example`)).status).toBe(200);
});
