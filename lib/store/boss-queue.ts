import { CompiledQuery } from 'kysely';
import PgBoss from 'pg-boss';
import type { Job } from '../history/job';
import type { Queries, Queue } from './database';

const QUEUE = 'crdlog';
const PUT_OFF_SECONDS = 1;

type Message = Pick<Job, 'id' | 'kind'>;

/** Has pg-boss run its statements on our connection, or inside our transaction. */
const on = (queries: Queries): { db: PgBoss.Db } => ({
  db: { executeSql: (text, values) => queries.executeQuery(CompiledQuery.raw(text, values)) },
});

/**
 * A message is fetched and deleted in one transaction, which ends once its job has started. So a crash leaves either
 * the message or a running job without a lease, and pg-boss has nothing to expire or archive.
 */
export async function openBossQueue(db: Queries): Promise<Queue> {
  const boss = await new PgBoss({ ...on(db), supervise: false, schedule: false }).start();
  await boss.createQueue(QUEUE);
  async function send(transaction: Queries, { id, kind }: Message, startAfter = 0): Promise<void> {
    // Someone is waiting for an add.
    await boss.send(QUEUE, { id, kind }, { ...on(transaction), priority: kind === 'add' ? 1 : 0, startAfter });
  }
  return {
    send,
    take: (start) =>
      db.transaction().execute(async (transaction) => {
        const [message] = await boss.fetch<Message>(QUEUE, on(transaction));
        if (!message) return false;
        await boss.deleteJob(QUEUE, message.id, on(transaction));
        if (!(await start(message.data.id))) await send(transaction, message.data, PUT_OFF_SECONDS);
        return true;
      }),
  };
}
