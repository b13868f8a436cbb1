import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { UserError } from '../base/error';
import { insertNew, type Queries } from './database';
import { openPostgres } from './postgres';
import { openSqlite, SQLITE_FILE } from './sqlite';
import type { Tables } from './tables';

/** Each after those that it refers to, and with whether it counts its own ids. Leases belong to running processes. */
const TABLES: Record<Exclude<keyof Tables, 'leases' | 'catalogue'>, boolean> = {
  repositories: true,
  series: true,
  projects: false,
  releases: false,
  chunks: false,
  blobs: false,
  derived: false,
  listings: true,
  terms: false,
  jobs: true,
};
type Table = keyof typeof TABLES;

const ROWS_AT_ONCE = 500;

const rowsIn = async (queries: Queries, table: Table): Promise<number> =>
  Number((await queries.selectFrom(table).select(sql`count(*)`.as('count')).executeTakeFirst())?.count);

async function copyTable(from: Queries, to: Queries, table: Table): Promise<number> {
  const batch: Parameters<typeof insertNew<Table>>[2][number][] = [];
  for await (const row of from.selectFrom(table).selectAll().stream()) {
    // The driver gives bytes as an ArrayBuffer, which the other would store as text.
    const bytes = 'body' in row && { body: Buffer.from(row.body) };
    if (batch.push({ ...row, ...bytes }) === ROWS_AT_ONCE) await insertNew(to, table, batch.splice(0));
  }
  await insertNew(to, table, batch);
  if (TABLES[table])
    await sql`SELECT setval(pg_get_serial_sequence(${table}, 'id'), max(id)) FROM ${sql.table(table)}`.execute(to);
  const [expected, copied] = [await rowsIn(from, table), await rowsIn(to, table)];
  if (copied !== expected) throw new Error(`Of ${expected} rows in ${table}, ${copied} arrived. Nothing was copied.`);
  return copied;
}

/** Copies the SQLite store in `folder` into an empty PostgreSQL one, whole or not at all. Gives each table's rows. */
export async function copyStore(
  folder: string,
  url: string,
  onTable?: (table: string) => void,
): Promise<Record<Table, number>> {
  if (!existsSync(join(folder, SQLITE_FILE)))
    throw new UserError(`There is no store in ${folder}. Name the folder that holds ${SQLITE_FILE}.`, 'not-found');
  const [source, target] = [await openSqlite(folder), await openPostgres(url)];
  const queue = await target.queue();

  async function copy(from: Queries, to: Queries): Promise<Record<Table, number>> {
    await sql`LOCK TABLE repositories, jobs IN EXCLUSIVE MODE`.execute(to);
    if ((await rowsIn(to, 'repositories')) + (await rowsIn(to, 'jobs')) > 0)
      throw new UserError('That database holds a crdlog store already, and is left untouched. Copy into an empty one.');
    const counts = {} as Record<Table, number>;
    for (const table of Object.keys(TABLES) as Table[]) {
      onTable?.(table);
      counts[table] = await copyTable(from, to, table);
    }
    for (const job of await to.selectFrom('jobs').select(['id', 'kind']).where('state', '=', 'queued').execute())
      await queue.send(to, job);
    await to.updateTable('catalogue').set({ revision: sql`revision + 1` }).execute();
    return counts;
  }

  try {
    // One reading transaction sees the store as of one moment, even while a server writes to it.
    const reading = source.db.transaction().setAccessMode('read only');
    const counts = await reading.execute((from) => target.db.transaction().execute((to) => copy(from, to)));
    await sql`ANALYZE`.execute(target.db);
    return counts;
  } finally {
    await Promise.all([source.db.destroy(), target.db.destroy()]);
  }
}
