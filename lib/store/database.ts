import type { InsertObject, Kysely, RawBuilder } from 'kysely';
import type { Job } from '../history/job';
import type { Tables } from './tables';

/** The connection, or a transaction on it. */
export type Queries = Kysely<Tables>;

/** Hands waiting jobs to workers. What a job is, and how far it has come, is in the table of jobs. */
export interface Queue {
  /** Part of `transaction`, so that a job is never recorded without being queued. */
  send(transaction: Queries, job: Pick<Job, 'id' | 'kind'>): Promise<void>;
  /** Offers the next job to `start`, which answers false to be offered it again later. True if there may be more. */
  take(start: (id: number) => Promise<boolean>): Promise<boolean>;
}

/** What differs between SQLite and PostgreSQL. The queries are the same for both. */
export interface Database {
  db: Queries;
  /** Milliseconds since 1970 by the database's clock, which is the only one that several machines share. */
  now: RawBuilder<number>;
  queue(): Promise<Queue>;
  /** Gives back the disk space of what was deleted. */
  shrink(): Promise<void>;
}

/** A statement takes a limited number of parameters, so long lists go in batches. */
export const batchesOf = <T>(items: readonly T[], size = 500): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));

/** Inserts the rows whose keys are not taken yet. */
export async function insertNew<Table extends keyof Tables>(
  queries: Queries,
  table: Table,
  rows: readonly InsertObject<Tables, Table>[],
): Promise<void> {
  const insert = queries.insertInto(table).onConflict((conflict) => conflict.doNothing());
  for (const batch of batchesOf(rows)) await insert.values(batch).execute();
}
