import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, it, onTestFinished, vi } from 'vitest';
import { toJson } from '../../base/json';
import { NO_GLOBS } from '../../snapshot/globs';
import { openPostgres } from '../postgres';
import { openSqlite } from '../sqlite';
import { Store } from '../store';

export const seriesOf = (store, source = '/a', globs = NO_GLOBS) =>
  store.series({ kind: 'folder', source, location: source }, globs);

export async function addListed(store, name, terms = {}, group = undefined) {
  await store.saveProject(name, await seriesOf(store, `/${name}`));
  const listing = { rules: '1', keywords: `${name} ${Object.keys(terms)}`.toLowerCase(), summary: { releases: 7 } };
  await store.catalogue.save(await store.project(name), { ...listing, group, terms: new Map(Object.entries(terms)) });
}

/** What a store must do on either engine. `newPlace` gives the arguments of `Store.open` for an empty one. */
export function testStore(newPlace) {
  async function twoConnections() {
    const place = await newPlace();
    const stores = await Promise.all([Store.open(...place), Store.open(...place)]);
    const { db } = await (place[1] ? openPostgres(place[1]) : openSqlite(place[0]));
    onTestFinished(() => Promise.all([db.destroy(), ...stores.map((store) => store.close())]));
    return [...stores, db];
  }

  it('gives back what was put, to another connection, whatever the strings and keys', async () => {
    const [one, other] = await twoConnections();
    const [writer, reader] = [one.contents(await seriesOf(one)), other.contents(await seriesOf(other))];
    const awkward = {
      ['__proto__']: { text: 'x'.repeat(5000) },
      big: 2n ** 63n,
      marks: ['\u0001#a', '\u0001n1', '\u0001', '\0'],
    };
    const values = [awkward, '\u0001#', ...fc.sample(fc.jsonValue(), { seed: 4, numRuns: 1200 })];
    const addresses = values.map((value) => writer.put(value));
    writer.putBlobResult('key', { text: '\0' });
    await writer.commit();
    const read = await reader.getAll(addresses);
    expect(toJson(read)).toBe(toJson(values));
    expect(read[0].big).toBe(2n ** 63n);
    expect(await reader.blobResultsOf(['key', 'other'])).toEqual(new Map([['key', { text: '\0' }]]));
  });

  it('shares a large subtree between the values that have it', async () => {
    const [store] = await twoConnections();
    const contents = store.contents(await seriesOf(store));
    const shared = () => ({ text: 'x'.repeat(5000) });
    const [a, b] = await contents.getAll([1, 2].map((id) => contents.put({ id, shared: shared() })));
    expect(a.shared).toBe(b.shared);
  });

  it('makes one series for two who ask at once, and loses none of their writes', async () => {
    const [one, other] = await twoConnections();
    const globs = { ...NO_GLOBS, include: fc.sample(fc.uuid(), { seed: 1, numRuns: 300 }) };
    const [series, same] = await Promise.all([one, other].map((store) => seriesOf(store, '/a', globs)));
    expect(same.id).toBe(series.id);
    const save = (store, tag) => store.saveReleases(series, [{ tag }], store.contents(series));
    await Promise.all(Array.from({ length: 20 }, (_, i) => save(i % 2 ? one : other, `v${i}`)));
    expect(await one.releases(series)).toHaveLength(20);
    expect((await seriesOf(one, '/a', globs)).revision).toBe(20);
  });

  it("knows a project by its name in any case, and keeps a repository's data for its last project", async () => {
    const [store] = await twoConnections();
    const series = await seriesOf(store);
    await store.saveProject('Widgets', series);
    await store.saveProject('widgets', series);
    await store.saveProject('also', series);
    await store.writeDerived('WIDGETS', 'key', 'stamp', 'text');
    expect((await store.projects()).map(({ name }) => name)).toEqual(['also', 'Widgets']);
    expect(await store.removeProject(await store.project('wIDGETS'))).toBe(false);
    expect([await store.readDerived('also', 'key', 'stamp'), await store.readDerived('also', 'key', 'old')]).toEqual([
      'text',
      undefined,
    ]);
    expect(await store.removeProject(await store.project('also'))).toBe(true);
    await expect(store.saveReleases(series, [{ tag: 'v1' }], store.contents(series))).rejects.toThrow(/was removed/);
  });

  it('gives a lease to one holder at a time', async () => {
    const [one, other] = await twoConnections();
    const leases = (await Promise.all([one.takeLease('a'), other.takeLease('a')])).filter(Boolean);
    expect(leases).toHaveLength(1);
    await leases[0].release();
    await (await other.takeLease('a')).release();
  });

  it('lets nothing be written under a lease that has passed to another', async () => {
    const [one, other, db] = await twoConnections();
    const [series, lease] = [await seriesOf(one), await one.takeLease('a')];
    await sql`UPDATE leases SET renewed_at = 0`.execute(db);
    const taken = await other.takeLease('a');
    await expect(one.saveReleases(series, [{ tag: 'v1' }], one.contents(series))).rejects.toThrow(/taken over/);
    expect([lease.lost.aborted, await other.releases(series)]).toEqual([true, []]);
    await lease.release();
    expect(await one.takeLease('a')).toBeUndefined();
    await taken.release();
  });

  it('offers each job until it is started, adds first, and again once it is put back', async () => {
    const [{ jobs }, { jobs: others }] = await twoConnections();
    const enqueue = (kind, project) => jobs.enqueue({ kind, project, source: '/a' }, {});
    const [sync, add] = [await enqueue('sync', 'a'), await enqueue('add', 'b')];
    expect((await enqueue('sync', 'a')).id).toBe(sync.id);
    const started = [];
    const start = async (id) => (await others.markRunning(id)) && started.push(id) > 0;
    while (await others.take(start));
    await jobs.requeue(sync.id);
    await others.take(async () => false);
    await vi.waitUntil(() => others.take(start), { timeout: 20_000 });
    expect(started).toEqual([add.id, sync.id, sync.id]);
    await jobs.finish(add.id, 'cancelled');
    await jobs.finish(add.id, 'done');
    expect(await jobs.find(add.id)).toMatchObject({ state: 'cancelled' });
  });

  it('pages and filters the list, and knows which listings are out of date', async () => {
    const [store] = await twoConnections();
    const { catalogue } = store;
    for (const name of ['b', 'C', 'a_1', 'a-1']) await addListed(store, name, name === 'C' ? { widget: 1 } : {});
    const names = async (...args) => (await catalogue.list(...args)).map(({ name }) => name);
    expect([await names([], { offset: 1, limit: 2 }), await names(['a_']), await names(['widg', 'c'])]).toEqual([
      ['a_1', 'b'],
      ['a_1'],
      ['C'],
    ]);
    expect([await catalogue.count(), await catalogue.count(['%'])]).toEqual([4, 0]);
    const { series } = await store.project('b');
    await store.saveReleases(series, [{ tag: 'v1' }], store.contents(series));
    expect([
      await catalogue.isListed('b', '1'),
      await catalogue.isListed('c', '1'),
      await catalogue.isListed('c', '2'),
    ]).toEqual([false, true, false]);
    const now = new Date(Date.now() - 1000);
    expect(await catalogue.takeDue(now, 9, '1')).toMatchObject([{ name: 'b' }]);
    expect(await catalogue.takeDue(now, 9, '1')).toEqual([]);
    expect(await catalogue.takeDue(now, 9)).toHaveLength(3);
  });

  it('pages the list by API group, with the projects that have none last', async () => {
    const [store] = await twoConnections();
    const groups = { a: undefined, b: 'z.io', c: 'a.b.io', D: 'a-b.io', e: 'a.b.io' };
    for (const [name, group] of Object.entries(groups)) await addListed(store, name, {}, group);
    const names = async (offset) =>
      (await store.catalogue.list([], { by: 'group', offset, limit: 2 })).map(({ name }) => name).join('');
    expect([await names(0), await names(2), await names(4)]).toEqual(['Dc', 'eb', 'a']);
  });

  it('finds projects by their terms, whole words before prefixes', async () => {
    const [store] = await twoConnections();
    await addListed(store, 'long', { sizelimit: 1, spec: 3 });
    await addListed(store, 'field', { size: 3, spec: 3 });
    await addListed(store, 'kind', { size: 1 });
    expect(await store.terms.matching(['size'], 9)).toEqual(['kind', 'field', 'long']);
    expect(await store.terms.matching(['spec', 'mykey', 'size'], 9)).toEqual(['long', 'field']);
    await store.removeProject(await store.project('kind'));
    expect(await store.terms.matching(['size'], 1)).toEqual(['field']);
  });
}
