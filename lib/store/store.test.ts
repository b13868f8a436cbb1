import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toJson } from '../base/json';
import { NO_GLOBS } from '../snapshot/globs';
import { temporaryFolder } from '../sources/git/testing/repository';
import { Database } from './database';
import { Store } from './store';

async function openContents(folder = temporaryFolder()) {
  const store = await Store.open(folder);
  return store.contents(await store.series({ kind: 'folder', source: '/a', location: '/a' }, NO_GLOBS));
}

it('gives back what was put, to another connection, whatever the strings and keys', async () => {
  const folder = temporaryFolder();
  const [writer, reader] = [await openContents(folder), await openContents(folder)];
  const awkward = {
    ['__proto__']: { text: 'x'.repeat(5000) },
    big: 2n ** 63n,
    marks: ['\u0001#a', '\u0001n1', '\u0001'],
  };
  const values = [awkward, '\u0001#', ...fc.sample(fc.jsonValue(), { seed: 4, numRuns: 100 })];
  const addresses = values.map((value) => writer.put(value));
  await writer.commit();
  const read = await reader.getAll(addresses);
  expect(toJson(read)).toBe(toJson(values));
  expect(read[0].big).toBe(2n ** 63n);
});

it('shares a large subtree between the values that have it', async () => {
  const contents = await openContents();
  const [a, b] = await contents.getAll([1, 2].map((id) => contents.put({ id, shared: { text: 'x'.repeat(5000) } })));
  expect(a.shared).toBe(b.shared);
});

it('refuses a store from a newer version, and leaves it as it was', async () => {
  const folder = temporaryFolder();
  const database = await Database.open(folder);
  await database.all('PRAGMA user_version = 99');
  await database.all('PRAGMA wal_checkpoint(TRUNCATE)');
  database.close();
  const before = readFileSync(join(folder, 'crdlog.db'));
  await expect(Store.open(folder)).rejects.toThrow(/written by a newer crdlog/);
  expect(readFileSync(join(folder, 'crdlog.db')).equals(before)).toBe(true);
});

it('says so when the file is no database', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'crdlog.db'), 'text '.repeat(1000));
  await expect(Store.open(folder)).rejects.toThrow(/is damaged/);
});

it('gives a lease to one holder at a time', async () => {
  const store = await Store.open(temporaryFolder());
  const leases = (await Promise.all([store.takeLease('a'), store.takeLease('a')])).filter(Boolean);
  expect(leases).toHaveLength(1);
  await leases[0].release();
  expect(await store.takeLease('a')).toBeDefined();
});
