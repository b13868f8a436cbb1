import { existsSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { crd } from '../crd/testing/widgets';
import { ingested, object, text, widget } from '../history/testing/history';
import { cloneFolder } from '../sources/caches';
import { serveRepository } from '../sources/git/testing/git-server';
import { createRepository } from '../sources/git/testing/repository';
import { addListed } from '../store/testing/suite';
import { storedOf } from '../sync/testing/stored';
import { openRepository } from './histories';
import { addProject } from './projects';
import { pruneCaches } from './prune';

let [services, backend] = [];
beforeAll(async () => {
  ({ services, backend } = await ingested({
    'v1.0.0': widget({ providerSettings: text, size: text }),
    'v1.1.0': widget({ size: text }),
  }));
  const many = Array.from({ length: 60 }, (_, i) => {
    const manifest = JSON.stringify(crd(object({ region: text, [`only${i}Here`]: text })));
    return [`crds/${i}.json`, manifest.replaceAll('Widget', `Part${i}`).replaceAll('widget', `part${i}`)];
  });
  await addProject(services, createRepository({ 'v1.0.0': Object.fromEntries(many) }).path, { name: 'provider' });
  // More projects than a search looks into, all ahead of those two by name.
  for (let i = 0; i < 40; i++) await addListed(services.store, `other-${i}`, { spec: 3 });
});

it.each([
  ['providerSet', { project: 'widgets', title: 'spec.providerSettings' }],
  ['settings', { project: 'widgets', title: 'spec.providerSettings' }],
  ['widget spec.size', { project: 'widgets', title: 'spec.size' }],
  ['widgets.example.com', { project: 'widgets', type: 'kind' }],
  ['Widget in version "v1" cannot be handled as a Widget: unknown field "spec.providerSettings"', { type: 'change' }],
  ['only59here', { project: 'provider', kind: 'Part59' }],
  ['part58 region', { project: 'provider', kind: 'Part58', title: 'spec.region' }],
])('finds %s through the index', async (query, hit) => {
  expect((await backend.search(query))[0]).toMatchObject(hit);
});

it("pages the list, and filters it by a project's kinds", async () => {
  expect(await backend.projectPage({ offset: 40, limit: 1 })).toMatchObject({
    total: 42,
    projects: [{ name: 'provider' }],
  });
  expect(await backend.projectPage({ q: 'PART17' })).toMatchObject({ total: 1, projects: [{ releases: 1 }] });
});

it('clears what --repo read, and keeps the projects', async () => {
  const remote = await serveRepository(createRepository({ 'v1.0.0': widget({}) }));
  await openRepository(services, remote.url);
  const [before, clone] = [await storedOf(services), cloneFolder(services.folder, remote.url)];
  expect(existsSync(clone)).toBe(true);
  expect(await pruneCaches(services)).toEqual({ removed: [remote.url], busy: [], strayClones: 0 });
  expect([existsSync(clone), await storedOf(services)]).toEqual([false, before]);
});
