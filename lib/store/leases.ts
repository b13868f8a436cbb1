import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Database } from './database';

const RENEW_MS = 5000;
const EXPIRY_MS = 120_000;

export interface Lease {
  release(): Promise<void>;
}

function isAlive(holder: string, renewedAt: number): boolean {
  if (Date.now() - renewedAt > EXPIRY_MS) return false;
  const [pid, started, , host] = holder.split(' ');
  if (host !== hostname()) return true;
  // In a container, each start of the server has the same process id.
  if (Number(pid) === process.pid) return Number(started) === performance.timeOrigin;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A lock between processes that a crash cannot leave held. Undefined while another has it. */
export async function takeLease(database: Database, name: string): Promise<Lease | undefined> {
  const holder = `${process.pid} ${performance.timeOrigin} ${randomUUID()} ${hostname()}`;
  const held = await database.one<{ holder: string; renewed_at: number }>('SELECT * FROM leases WHERE name = ?', name);
  if (held && isAlive(held.holder, held.renewed_at)) return undefined;
  const taken = await database.one(
    `INSERT INTO leases VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET holder = excluded.holder, renewed_at = excluded.renewed_at WHERE holder = ? RETURNING name`,
    name,
    holder,
    Date.now(),
    held?.holder ?? '',
  );
  if (!taken) return undefined;
  // A lease that cannot be renewed or released runs out by itself.
  const quietly = async (sql: string, ...args: (string | number)[]): Promise<void> => {
    await database.all(sql, ...args).catch(() => {});
  };
  const timer = setInterval(
    () => quietly('UPDATE leases SET renewed_at = ? WHERE holder = ?', Date.now(), holder),
    RENEW_MS,
  );
  timer.unref();
  return {
    release() {
      clearInterval(timer);
      return quietly('DELETE FROM leases WHERE holder = ?', holder);
    },
  };
}
