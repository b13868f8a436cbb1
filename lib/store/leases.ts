import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { sql } from 'kysely';
import type { Database, Queries } from './database';
import { Outage } from './failures';

const RENEW_MS = 2000;
const EXPIRY_MS = 120_000;

/** A lock between processes that a crash cannot leave held. */
export interface Lease {
  /** Aborted once the lease has passed to another process, or may have. */
  lost: AbortSignal;
  release(): Promise<void>;
}

/** A holder on this machine need not be waited for until its lease runs out. */
function hasExited(holder: string): boolean {
  const [pid, started, , host] = holder.split(' ');
  if (host !== hostname()) return false;
  // In a container, each start of the server has the same process id.
  if (Number(pid) === process.pid) return Number(started) !== performance.timeOrigin;
  try {
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EPERM';
  }
}

export class Leases {
  private readonly held = new Map<string, AbortController>();

  constructor(private readonly database: Database) {}

  /** Undefined while another has it. */
  async take(name: string): Promise<Lease | undefined> {
    const { db, now } = this.database;
    const other = await db
      .selectFrom('leases')
      .select(['holder', sql<number>`${now} - renewed_at`.as('age')])
      .where('name', '=', name)
      .executeTakeFirst();
    if (other && Number(other.age) < EXPIRY_MS && !hasExited(other.holder)) return undefined;
    const mine = { holder: `${process.pid} ${performance.timeOrigin} ${randomUUID()} ${hostname()}`, renewed_at: now };
    const taken = await db
      .insertInto('leases')
      .values({ name, ...mine })
      .onConflict((conflict) =>
        conflict
          .column('name')
          .doUpdateSet(mine)
          .where('leases.holder', '=', other?.holder ?? ''),
      )
      .returning('name')
      .executeTakeFirst()
      .catch(async (error) => {
        // The row may have been written before the connection broke.
        await this.giveBack(mine.holder);
        throw error;
      });
    return taken && this.keep(mine.holder);
  }

  /** Fails `transaction` if a lease of this process has passed to another, so that nothing is written without one. */
  async confirm(transaction: Queries): Promise<void> {
    for (const holder of this.held.keys())
      if (!(await this.renew(transaction, holder)) && this.held.has(holder))
        throw new Outage('Another process has taken over this work. Run it again to see the result.');
  }

  private keep(holder: string): Lease {
    const lost = new AbortController();
    this.held.set(holder, lost);
    let renewedAt = Date.now();
    const timer = setInterval(async () => {
      if (Date.now() - renewedAt > EXPIRY_MS) lost.abort();
      if (await this.renew(this.database.db, holder).catch(() => false)) renewedAt = Date.now();
    }, RENEW_MS).unref();
    return {
      lost: lost.signal,
      release: () => {
        clearInterval(timer);
        this.held.delete(holder);
        return this.giveBack(holder);
      },
    };
  }

  private async renew(queries: Queries, holder: string): Promise<boolean> {
    const renewed = await queries
      .updateTable('leases')
      .set({ renewed_at: this.database.now })
      .where('holder', '=', holder)
      .returning('name')
      .executeTakeFirst();
    if (!renewed) this.held.get(holder)?.abort();
    return renewed !== undefined;
  }

  /** Through an outage it keeps trying in the background, so that nobody has to wait for the lease to run out. */
  private async giveBack(holder: string): Promise<void> {
    try {
      await this.database.db.deleteFrom('leases').where('holder', '=', holder).execute();
    } catch (error) {
      if (error instanceof Outage) setTimeout(() => this.giveBack(holder), RENEW_MS).unref();
    }
  }
}
