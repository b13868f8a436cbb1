import type { Job, JobState, Progress } from '../history/job';
import type { Database } from './database';

interface JobRow extends Pick<Job, 'id' | 'kind' | 'project' | 'source' | 'state' | 'error'> {
  request: string;
  progress: string | null;
  created_at: string;
  finished_at: string | null;
}

const FINISHED_JOBS_KEPT = 50;
const ACTIVE = "state IN ('queued', 'running')";

const toJob = (row: JobRow): Job => ({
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

/** The queue of ingests. A job's request may hold credentials, so it is never part of a `Job`. */
export class JobTable {
  constructor(private readonly database: Database) {}

  /** Gives the job that is already waiting or running for the same request, if there is one. */
  async enqueue({ kind, project, source }: Pick<Job, 'kind' | 'project' | 'source'>, request: unknown): Promise<Job> {
    const same = `SELECT * FROM jobs WHERE project = ?2 AND request = ?4 AND ${ACTIVE}`;
    const args = [kind, project, source, JSON.stringify(request)];
    const [, found] = await this.database.transaction([
      [
        `INSERT INTO jobs (kind, project, source, request, state, created_at)
         SELECT ?1, ?2, ?3, ?4, 'queued', ?5 WHERE NOT EXISTS (${same})`,
        ...args,
        new Date().toISOString(),
      ],
      [same, ...args],
    ]);
    return toJob(found?.rows[0] as unknown as JobRow);
  }

  /** Newest first. */
  async list(): Promise<Job[]> {
    return (await this.database.all<JobRow>('SELECT * FROM jobs ORDER BY id DESC')).map(toJob);
  }

  async find(id: number): Promise<Job | undefined> {
    const row = await this.database.one<JobRow>('SELECT * FROM jobs WHERE id = ?', id);
    return row && toJob(row);
  }

  async requestOf<Request>(id: number): Promise<Request | null> {
    const row = await this.database.one<JobRow>('SELECT request FROM jobs WHERE id = ?', id);
    return JSON.parse(row?.request ?? 'null');
  }

  /** The job to run next: one that a restart cut short, else an add, for which someone is waiting, else the oldest. */
  async next(): Promise<Job | undefined> {
    const order = "state = 'running' DESC, kind = 'add' DESC, id";
    const row = await this.database.one<JobRow>(`SELECT * FROM jobs WHERE ${ACTIVE} ORDER BY ${order} LIMIT 1`);
    return row && toJob(row);
  }

  async markRunning(id: number, progress: Progress | null): Promise<void> {
    const sql = `UPDATE jobs SET state = 'running', progress = ? WHERE id = ? AND ${ACTIVE}`;
    await this.database.all(sql, JSON.stringify(progress), id);
  }

  /** A job ends once: a later verdict, as on a job that was cancelled, changes nothing. */
  async finish(id: number, state: Exclude<JobState, 'queued' | 'running'>, error: string | null = null): Promise<void> {
    await this.database.transaction([
      [
        `UPDATE jobs SET state = ?, error = ?, finished_at = ?, progress = NULL, request = 'null' WHERE id = ? AND ${ACTIVE}`,
        state,
        error,
        new Date().toISOString(),
        id,
      ],
      [
        `DELETE FROM jobs WHERE id IN
         (SELECT id FROM jobs WHERE NOT ${ACTIVE} ORDER BY finished_at DESC LIMIT -1 OFFSET ${FINISHED_JOBS_KEPT})`,
      ],
    ]);
  }
}
