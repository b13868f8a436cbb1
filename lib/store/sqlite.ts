import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Kysely, sql } from 'kysely';
import type Connection from 'libsql';
import { isUserError, UserError } from '../base/error';
import type { Database, Queries, Queue } from './database';
import { newerStore, Outage, projectRemoved } from './failures';
import { migrations } from './migrations';
import { sqliteDialect } from './sqlite-dialect';
import type { Tables } from './tables';

export const SQLITE_FILE = 'crdlog.db';
const SETTINGS = ['synchronous = NORMAL', 'foreign_keys = ON', 'journal_size_limit = 1048576'];

const MIGRATIONS = migrations({
  id: 'INTEGER PRIMARY KEY AUTOINCREMENT',
  bytes: 'BLOB',
  milliseconds: 'INTEGER',
  name: 'TEXT COLLATE NOCASE',
  term: 'TEXT',
  uniqueSeries: 'UNIQUE (repository, globs)',
  clustered: 'WITHOUT ROWID',
});

function explain(error: unknown, folder: string): unknown {
  if (isUserError(error)) return error;
  const text = `${(error as { code?: string }).code} ${(error as Error).message}`;
  const unavailable = (message: string): UserError => new UserError(message, 'unavailable');
  if (/SQLITE_(?:FULL|IOERR)|ENOSPC/.test(text))
    return unavailable(
      `Cannot write to the store in ${folder}: the disk is full or failing. Free some space and run it again; nothing stored is lost.`,
    );
  if (/SQLITE_(?:NOTADB|CORRUPT)/.test(text))
    return unavailable(`The store in ${folder} is damaged. Restore it from a backup, or move it away to start anew.`);
  if (/SQLITE_(?:CANTOPEN|READONLY)|Unable to open|EACCES|EROFS|ENOTDIR|EEXIST/.test(text))
    return unavailable(`Cannot write to ${folder}. Set CRDLOG_DATA to a folder that you can write to.`);
  if (/FOREIGN KEY/.test(text)) return projectRemoved();
  if (/SQLITE_BUSY/.test(text)) return new Outage(`Another process keeps the store in ${folder} locked. Try again.`);
  return error;
}

async function migrate(db: Queries, folder: string): Promise<void> {
  async function pending(connection: Queries): Promise<string[]> {
    const { rows } = await sql<{ user_version: number }>`PRAGMA user_version`.execute(connection);
    const version = rows[0]?.user_version ?? 0;
    if (version > MIGRATIONS.length) throw newerStore(folder, 'CRDLOG_DATA');
    return MIGRATIONS.slice(version).flat();
  }
  if ((await pending(db)).length === 0) return;
  await sql`PRAGMA auto_vacuum = INCREMENTAL`.execute(db);
  await sql`PRAGMA journal_mode = WAL`.execute(db);
  await db.transaction().execute(async (transaction) => {
    // Asked again under the lock, since another process may have come first.
    for (const statement of [...(await pending(transaction)), `PRAGMA user_version = ${MIGRATIONS.length}`])
      await sql.raw(statement).execute(transaction);
  });
}

/** On one machine the table of jobs is queue enough. An add comes first, since someone is waiting for it. */
const tableQueue = (db: Queries): Queue => ({
  send: async () => {},
  async take(start) {
    const waiting = db.selectFrom('jobs').select('id').where('state', '=', 'queued');
    for (const { id } of await waiting.orderBy(sql`kind = 'add'`, 'desc').orderBy('id').execute())
      if (await start(id)) return true;
    return false;
  },
});

async function shrink(db: Queries): Promise<void> {
  await sql`PRAGMA incremental_vacuum`.execute(db);
  // The file is cut only once the log is written back into it, which a reader can hold up.
  for (let attempt = 0; attempt < 40; attempt++) {
    const { rows } = await sql<{ busy: number }>`PRAGMA wal_checkpoint(TRUNCATE)`.execute(db);
    if (!rows[0]?.busy) return;
    await setTimeout(50);
  }
}

/** Loaded at run time, since a bundler would reach the native driver through links that a package loses. */
function connect(file: string): Connection.Database {
  const load = process.getBuiltinModule('module').createRequire(import.meta.url);
  return new (load('libsql') as typeof Connection)(file, { timeout: 0 });
}

/** Other processes may have the same file open. */
export async function openSqlite(folder: string): Promise<Database> {
  let connection: Connection.Database | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    connection = connect(join(folder, SQLITE_FILE));
    const db = new Kysely<Tables>({ dialect: sqliteDialect(connection, (error) => explain(error, folder)) });
    for (const setting of SETTINGS) await sql.raw(`PRAGMA ${setting}`).execute(db);
    await migrate(db, folder);
    return {
      db,
      now: sql`CAST(unixepoch('subsec') * 1000 AS INTEGER)`,
      queue: async () => tableQueue(db),
      shrink: () => shrink(db),
    };
  } catch (error) {
    connection?.close();
    throw explain(error, folder);
  }
}
