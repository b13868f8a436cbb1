import { type Selectable, sql } from 'kysely';
import type { Job, JobState, Progress } from '../history/job';
import type { Database, Queries, Queue } from './database';
import type { Tables } from './tables';

const FINISHED_JOBS_KEPT = 50;
export const ACTIVE: JobState[] = ['queued', 'running'];

const toJob = (row: Selectable<Tables['jobs']>): Job => ({
  id: row.id,
  kind: row.kind,
  project: row.project,
  source: row.source,
  state: row.state,
  progress: JSON.parse(row.progress ?? 'null'),
  error: row.error,
  createdAt: row.created_at,
  finishedAt: row.finished_at,
});

/** The record of ingests. A job's request may hold credentials, so it is never part of a `Job`. */
export class JobTable {
  private readonly db: Queries;

  constructor(private readonly database: Database) {
    this.db = database.db;
  }

  /** Gives the job that is already in one of the `shared` states for the same request, if there is one. */
  async enqueue(job: Pick<Job, 'kind' | 'project' | 'source'>, what: unknown, shared = ACTIVE): Promise<Job> {
    const [queue, request] = [await this.database.queue(), JSON.stringify(what)];
    return this.db.transaction().execute(async (transaction) => {
      const same = await transaction
        .selectFrom('jobs')
        .selectAll()
        .where((row) => row.and({ project: job.project, request }))
        .where('state', 'in', shared)
        .executeTakeFirst();
      if (same) return toJob(same);
      const row = await transaction
        .insertInto('jobs')
        .values({ ...job, request, state: 'queued', created_at: new Date().toISOString() })
        .returningAll()
        .executeTakeFirstOrThrow();
      await queue.send(transaction, row);
      return toJob(row);
    });
  }

  /** Newest first. */
  async list(): Promise<Job[]> {
    return (await this.db.selectFrom('jobs').selectAll().orderBy('id', 'desc').execute()).map(toJob);
  }

  /** Oldest first. */
  async inState(state: JobState): Promise<Job[]> {
    return (await this.db.selectFrom('jobs').selectAll().where('state', '=', state).orderBy('id').execute()).map(toJob);
  }

  async find(id: number): Promise<Job | undefined> {
    const row = await this.db.selectFrom('jobs').selectAll().where('id', '=', id).executeTakeFirst();
    return row && toJob(row);
  }

  async requestOf<Request>(id: number): Promise<Request | null> {
    const row = await this.db.selectFrom('jobs').select('request').where('id', '=', id).executeTakeFirst();
    return JSON.parse(row?.request ?? 'null');
  }

  readonly take: Queue['take'] = async (start) => (await this.database.queue()).take(start);

  /** False if the job is no longer waiting. */
  async markRunning(id: number): Promise<boolean> {
    const waiting = this.db.updateTable('jobs').where((row) => row.and({ id, state: 'queued' }));
    return (await waiting.set({ state: 'running' }).returning('id').execute()).length > 0;
  }

  async saveProgress(id: number, progress: Progress): Promise<void> {
    const running = this.db.updateTable('jobs').where((row) => row.and({ id, state: 'running' }));
    await running.set({ progress: JSON.stringify(progress) }).execute();
  }

  /** Answers how often the job's process has crashed by now. */
  async countCrash(id: number): Promise<number> {
    const counting = this.db.updateTable('jobs').set({ crashes: sql`crashes + 1` });
    return (await counting.where('id', '=', id).returning('crashes').executeTakeFirst())?.crashes ?? 0;
  }

  /** Puts a job that was cut short back in the queue. */
  async requeue(id: number): Promise<void> {
    const queue = await this.database.queue();
    await this.db.transaction().execute(async (transaction) => {
      const running = transaction.updateTable('jobs').where((row) => row.and({ id, state: 'running' }));
      const job = await running.set({ state: 'queued' }).returning(['id', 'kind']).executeTakeFirst();
      if (job) await queue.send(transaction, job);
    });
  }

  /** A job ends once: a later result, as of a job that was cancelled, changes nothing. */
  async finish(id: number, state: Exclude<JobState, 'queued' | 'running'>, error?: string): Promise<void> {
    await this.db
      .updateTable('jobs')
      .set({
        state,
        error: error?.replaceAll('\0', '') ?? null,
        finished_at: new Date().toISOString(),
        progress: null,
        request: 'null',
      })
      .where('id', '=', id)
      .where('state', 'in', ACTIVE)
      .execute();
    const finished = this.db.selectFrom('jobs').select('id').where('state', 'not in', ACTIVE);
    await this.db
      .deleteFrom('jobs')
      .where('state', 'not in', ACTIVE)
      .where('id', 'not in', finished.orderBy('finished_at', 'desc').limit(FINISHED_JOBS_KEPT))
      .execute();
  }
}
