import { setTimeout } from 'node:timers/promises';
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import type Connection from 'libsql';
import pLimit from 'p-limit';
import { memoiseText } from '../base/memo';

const BUSY_TIMEOUT_MS = 30_000;
const BUSY_PAUSE_MS = 4;

/** Kysely's own SQLite driver begins transactions without the write lock, which fails when another process writes. */
export function sqliteDialect(connection: Connection.Database, explain: (error: unknown) => unknown): Dialect {
  const prepare = memoiseText((sql) => connection.prepare(sql), 64);
  const inTurn = pLimit(1);

  /** Waits for another process's lock here, since SQLite's own waiting would block the thread. */
  async function patiently<T>(work: () => T): Promise<T> {
    for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; await setTimeout(BUSY_PAUSE_MS)) {
      try {
        return work();
      } catch (error) {
        const isBusy = String((error as { code?: string }).code).startsWith('SQLITE_BUSY');
        if (!isBusy || Date.now() > deadline) throw explain(error);
      }
    }
  }

  const exec = (sql: string): Promise<void> => patiently(() => void connection.exec(sql));
  const session: DatabaseConnection = {
    executeQuery: <Row>({ sql, parameters }: CompiledQuery) =>
      patiently(() => ({ rows: prepare(sql).all(parameters) as Row[] })),
    async *streamQuery<Row>({ sql, parameters }: CompiledQuery) {
      for (const row of connection.prepare(sql).iterate(parameters)) yield { rows: [row as Row] };
    },
  };
  let endTurn = (): void => {};
  const driver: Driver = {
    init: async () => {},
    acquireConnection: () =>
      new Promise((acquired) =>
        inTurn(
          () =>
            new Promise<void>((ended) => {
              endTurn = ended;
              acquired(session);
            }),
        ),
      ),
    releaseConnection: async () => endTurn(),
    beginTransaction: (_, { accessMode }) => exec(accessMode === 'read only' ? 'BEGIN' : 'BEGIN IMMEDIATE'),
    commitTransaction: () => exec('COMMIT'),
    // A full disk has ended the transaction already.
    rollbackTransaction: async () => (connection.inTransaction ? exec('ROLLBACK') : undefined),
    destroy: () => inTurn(() => void connection.close()),
  };
  return {
    createDriver: () => driver,
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
