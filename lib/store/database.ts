import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { Client, InStatement, InValue, ResultSet } from '@libsql/client';
import { isUserError, UserError } from '../base/error';
import { MIGRATIONS } from './migrations';

export type Statement = [sql: string, ...args: InValue[]];

const BUSY_TIMEOUT_MS = 30_000;

const toStatement = ([sql, ...args]: Statement): InStatement => ({ sql, args });

/** Loaded at run time, since a bundler would reach the native driver through links that a package loses. */
function connect(file: string): Client {
  const load = process.getBuiltinModule('module').createRequire(import.meta.url);
  const { createClient } = load('@libsql/client/sqlite3') as typeof import('@libsql/client');
  return createClient({ url: pathToFileURL(file).href, timeout: BUSY_TIMEOUT_MS, concurrency: 1 });
}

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
  if (/FOREIGN KEY/.test(text)) return unavailable('The project was removed while it was being read.');
  if (/SQLITE_BUSY/.test(text)) return unavailable(`Another process keeps the store in ${folder} locked. Try again.`);
  return error;
}

/** One connection, with failures put into words. Other processes may have the same file open. */
export class Database {
  private constructor(
    private readonly client: Client,
    private readonly folder: string,
  ) {}

  static async open(folder: string): Promise<Database> {
    let client: Client | undefined;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      client = connect(join(folder, 'crdlog.db'));
      await migrate(client, folder);
      return new Database(client, folder);
    } catch (error) {
      client?.close();
      throw explain(error, folder);
    }
  }

  async all<Row>(...statement: Statement): Promise<Row[]> {
    return (await this.guard(this.client.execute(toStatement(statement)))).rows as Row[];
  }

  async one<Row>(...statement: Statement): Promise<Row | undefined> {
    return (await this.all<Row>(...statement))[0];
  }

  /** All of the statements, or none. */
  transaction(statements: Statement[]): Promise<ResultSet[]> {
    return this.guard(this.client.batch(statements.map(toStatement), 'write'));
  }

  close(): void {
    this.client.close();
  }

  private guard<T>(work: Promise<T>): Promise<T> {
    return work.catch((error) => Promise.reject(explain(error, this.folder)));
  }
}

/** SQLite does not wait for other connections when it changes the journal, as two first runs at once both do. */
async function enableWriteAheadLog(client: Client, attempts = 100): Promise<void> {
  try {
    await client.execute('PRAGMA journal_mode = WAL');
  } catch (error) {
    if (attempts === 0 || (error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    await setTimeout(50);
    await enableWriteAheadLog(client, attempts - 1);
  }
}

async function migrate(client: Client, folder: string): Promise<void> {
  const versionIn = async (connection: Pick<Client, 'execute'>): Promise<number> => {
    const version = Number((await connection.execute('PRAGMA user_version')).rows[0]?.[0]);
    if (version <= MIGRATIONS.length) return version;
    throw new UserError(
      `The store in ${folder} was written by a newer crdlog, and is left untouched. Upgrade crdlog, or set CRDLOG_DATA to another folder.`,
      'unavailable',
    );
  };
  const isCurrent = (await versionIn(client)) === MIGRATIONS.length;
  await client.executeMultiple(
    'PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 1048576',
  );
  if (isCurrent) return;
  await client.execute('PRAGMA auto_vacuum = INCREMENTAL');
  await enableWriteAheadLog(client);
  const transaction = await client.transaction('write');
  try {
    // Asked again under the lock, since another process may have come first.
    const pending = MIGRATIONS.slice(await versionIn(transaction as Pick<Client, 'execute'>));
    await transaction.batch([...pending.flat(), `PRAGMA user_version = ${MIGRATIONS.length}`]);
    await transaction.commit();
  } finally {
    transaction.close();
  }
}
