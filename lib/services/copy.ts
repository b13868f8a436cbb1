import { basename, dirname, resolve } from 'node:path';
import { UserError } from '../base/error';
import { copyStore } from '../store/copy';
import { SQLITE_FILE } from '../store/sqlite';
import { dataFolder } from './context';

/** Copies a SQLite store, named by its folder or its file, to `CRDLOG_DATABASE_URL`. Gives the number of rows in each table. */
export function copyToDatabase(folder = dataFolder(), onTable?: (table: string) => void): ReturnType<typeof copyStore> {
  const url = process.env.CRDLOG_DATABASE_URL;
  if (!url) throw new UserError('Set CRDLOG_DATABASE_URL to the PostgreSQL database to copy into.');
  return copyStore(resolve(basename(folder) === SQLITE_FILE ? dirname(folder) : folder), url, onTable);
}
