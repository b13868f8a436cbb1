import { beforeAll, expect, it } from 'vitest';
import { crd } from '../crd/testing/widgets';
import { renderFeed } from '../services/feed';
import { syncProject } from '../services/projects';
import { storeArchive } from '../services/queries';
import type { Backend } from './backend';
import { taggedLate } from './columns';
import { ingested, number, object, text, widget } from './testing/history';

const many = (broken) => ({
  'crds/all.yaml': Array.from({ length: 60 }, (_, index) =>
    crd(object({ size: index === broken ? number : text }), {
      group: `${index % 2 ? 'b' : 'a'}.example.com`,
      names: { kind: `Item${index}`, plural: `items${index}` },
    }),
  ),
});

let backend: Backend;
beforeAll(async () => {
  ({ backend } = await ingested({ 'v1.0.0': many(), 'v1.1.0': many(), 'v2.0.0': many(7) }));
});

const kinds = async (filter) => (await backend.timelineWindow('widgets', filter)).tracks.map(({ kind }) => kind);

it('pages through every definition once, group by group', async () => {
  const pages = await Promise.all([1, 2, 3].map((page) => backend.timelineWindow('widgets', { page })));
  expect(pages.map(({ tracks }) => tracks.length)).toEqual([25, 25, 10]);
  const tracks = pages.flatMap((page) => page.tracks);
  expect(new Set(tracks.map(({ name }) => name)).size).toBe(60);
  expect(tracks.findIndex(({ group }) => group === 'b.example.com')).toBe(30);
  expect(await backend.timelineWindow('widgets', { page: 9 })).toMatchObject({ page: 3, matching: 60 });
});

it('filters by words, group and breaks', async () => {
  expect(await kinds({ q: 'ITEM5', group: 'a.example.com' })).toEqual([
    'Item50',
    'Item52',
    'Item54',
    'Item56',
    'Item58',
  ]);
  expect((await backend.timelineWindow('widgets', { breaking: true })).tracks).toMatchObject([
    { kind: 'Item7', stretches: [[0, [{ name: 'v1' }]]], changes: { 2: { breaking: 1 } } },
  ]);
});

it('tells which releases were tagged after a higher one', async () => {
  const files = widget({ a: text });
  const { history } = await ingested({ 'v1.0.0': files, 'v2.0.0': files, 'v1.0.1': files });
  expect([...taggedLate(history.releases)]).toEqual([['v1.0.1', 'v2.0.0']]);
});

it('takes a deleted tag out of the last break and the feed', async () => {
  const project = await ingested({ 'v1.0.0': widget({ a: text }), 'v2.0.0': widget({ a: number }) });
  expect(await project.backend.projects()).toMatchObject([{ lastBreaking: { tag: 'v2.0.0' } }]);
  project.repository.git('tag', '-d', 'v2.0.0');
  await syncProject(project.services, 'widgets');
  expect(await project.backend.projects()).toMatchObject([{ lastBreaking: null }]);
  const history = await storeArchive(project.services).history('widgets');
  expect(history.releases.at(-1)).toMatchObject({ tag: 'v2.0.0', deleted: true });
  expect(history.releases.at(-1)).not.toHaveProperty('leftSeries');
  const feed = await renderFeed(history, { self: 'http://localhost/feed', page: (href) => `http://localhost${href}` });
  expect([feed.includes('v1.0.0'), feed.includes('v2.0.0')]).toEqual([true, false]);
});

it('does not call a tag deleted that only left the series', async () => {
  const files = widget({ a: text });
  const project = await ingested({ 'chart/v0.1.0': files });
  for (const tag of ['v1.0.0', 'v1.1.0', 'v1.2.0']) project.repository.release(tag, files);
  await syncProject(project.services, 'widgets');
  const { releases } = await project.backend.releases('widgets');
  expect(releases.find(({ tag }) => tag === 'chart/v0.1.0')).toMatchObject({ leftSeries: true });
});
