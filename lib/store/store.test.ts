import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../sources/git/testing/repository';
import { openSqlite } from './sqlite';
import { Store } from './store';
import { seriesOf, testStore } from './testing/suite';

testStore(() => [temporaryFolder()]);

it('refuses a store from a newer version, and leaves it as it was', async () => {
  const folder = temporaryFolder();
  const { db, shrink } = await openSqlite(folder);
  await sql`PRAGMA user_version = 99`.execute(db);
  await shrink();
  await db.destroy();
  const before = readFileSync(join(folder, 'crdlog.db'));
  await expect(Store.open(folder)).rejects.toThrow(/written by a newer crdlog/);
  expect(readFileSync(join(folder, 'crdlog.db')).equals(before)).toBe(true);
});

it('says so when the file is no database', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'crdlog.db'), 'text '.repeat(1000));
  await expect(Store.open(folder)).rejects.toThrow(/is damaged/);
});

it('gives the disk space of a removed project back', async () => {
  const folder = temporaryFolder();
  const size = () => readdirSync(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
  const store = await Store.open(folder);
  const series = await seriesOf(store);
  const contents = store.contents(series);
  contents.put(randomBytes(3_000_000).toString('base64'));
  await contents.commit();
  await store.saveProject('a', series);
  expect(size()).toBeGreaterThan(3_000_000);
  await store.removeProject(await store.project('a'));
  expect(size()).toBeLessThan(200_000);
});
