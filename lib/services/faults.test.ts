import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BUILT_CLI } from '../cli/testing/processes';
import { NO_GLOBS } from '../snapshot/globs';
import { changingReleases } from '../snapshot/testing/widgets';
import { createRepository } from '../sources/git/testing/repository';
import { freshServices, storedOf } from '../sync/testing/stored';
import { openServices } from './context';
import { addProject } from './projects';
import { resolveTarget } from './repositories';

const RELEASES = 40;
const repository = createRepository(changingReleases(RELEASES));
const reference = await freshServices();
await addProject(reference, repository.path);
const clean = await storedOf(reference);

/** A real `crdlog add`. `ulimit` sets how large a file may grow, in blocks. */
function add({ folder }, fileBlocks = 'unlimited') {
  const args = ['-c', `ulimit -f ${fileBlocks}; exec "$@"`, 'sh', process.execPath, BUILT_CLI, 'add', repository.path];
  const child = spawn('sh', args, { env: { ...process.env, CRDLOG_DATA: folder } });
  const ended = Promise.all([once(child, 'exit'), text(child.stderr)]).then(([[code], stderr]) => ({ code, stderr }));
  return { child, ended };
}

async function releasesSoFar(services) {
  const series = await services.store.series((await resolveTarget(services, repository.path)).address, NO_GLOBS);
  return { series, count: async () => (await services.store.releases(series)).length };
}

/** Opens the store anew, and reads all that each stored release points to. */
async function expectWholeReleases({ folder }) {
  const services = await openServices(folder);
  const { series } = await releasesSoFar(services);
  const contents = services.store.contents(series);
  const records = await services.store.releases(series);
  for (const { tag, snapshot, samples, verdict } of records) {
    const [{ definitions }, changes] = await contents.getAll([snapshot, verdict.changes, verdict.definitions, samples]);
    const expected = clean.find((release) => release.tag === tag);
    expect(await contents.get(definitions[0].manifest)).toEqual(expected.content.definitions[0].manifest);
    expect(changes).toEqual(expected.changes);
  }
  return records.length;
}

async function expectRerunToFinish(services) {
  expect(await add(services).ended).toMatchObject({ code: 0 });
  expect(await storedOf(services)).toEqual(clean);
}

it('survives kill -9 at random points', async () => {
  const services = await freshServices();
  const { count } = await releasesSoFar(services);
  const reached = [];
  for (const step of fc.sample(fc.integer({ min: 1, max: 5 }), { seed: 5, numRuns: 5 })) {
    const goal = (await count()) + step;
    const { child, ended } = add(services);
    while (child.exitCode === null && (await count()) < goal) await setTimeout(1);
    child.kill('SIGKILL');
    await ended;
    reached.push(await expectWholeReleases(services));
  }
  expect(reached.some((stored) => stored > 0 && stored < RELEASES)).toBe(true);
  await expectRerunToFinish(services);
});

it('says so when the disk fills up, and loses nothing', async () => {
  const services = await freshServices();
  expect(await add(services, 500).ended).toEqual({ code: 2, stderr: expect.stringContaining('the disk is full') });
  expect(await expectWholeReleases(services)).toSatisfy((stored) => stored > 0 && stored < RELEASES);
  await expectRerunToFinish(services);
});

it('lets two processes add one project at once', async () => {
  const services = await freshServices();
  const outcomes = await Promise.all([add(services).ended, add(services).ended]);
  expect(outcomes.map(({ code }) => code)).toEqual([0, 0]);
  expect(await storedOf(services)).toEqual(clean);
});
