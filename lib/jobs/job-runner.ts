import { setTimeout } from 'node:timers/promises';
import { fullMessage } from '../base/error';
import type { Job } from '../history/job';
import { installationOf, type Services } from '../services/context';
import type { Lease } from '../store/leases';
import type { JobOutcome, JobTask } from './job.worker';
import { createSchedule, type ScheduleOptions } from './schedule';
import { WorkerProcess } from './worker-process';

const POLL_MS = 200;
const RECOVERY_MS = 1000;
const SCHEDULE_MS = 5000;
const PAUSE_AFTER_FAILURE_MS = 1000;
const MAX_CRASHES = 3;
const CRASHED =
  'The ingest keeps stopping without a result, perhaps for lack of memory or disk space. Narrow it with an include glob.';

/** Readers come first. A process is kept for a run of small syncs, which take less time than starting it does. */
const JOB_PROCESS = { niceness: 10, idleMs: 10_000, keptBytes: 128 * 2 ** 20 };

export interface RunnerOptions extends ScheduleOptions {
  /** How many jobs run at once. With none, it only queues them for others. */
  jobs?: number;
  /** Shown each job that this runner brought to its end. */
  onEnd?: (job: Job) => void;
}

export interface JobRunner {
  /** A job that is cut short goes back to the queue. */
  stop(): Promise<void>;
}

type JobProcess = WorkerProcess<JobTask, JobOutcome>;

/** Whoever runs a job holds this lease, so a project has one job at a time, and a running job without it is orphaned. */
const leaseFor = ({ store }: Services, { project }: Job): Promise<Lease | undefined> =>
  store.takeLease(`project ${project.toLowerCase()}`);

/** Queues again the jobs whose runner has died. */
async function recoverOrphans(services: Services): Promise<void> {
  for (const job of await services.store.jobs.inState('running')) {
    const lease = await leaseFor(services, job);
    if (lease) await services.store.jobs.requeue(job.id).finally(lease.release);
  }
}

/** Runs a job until it ends, is cancelled, or one of `reasonsToStop` comes about. */
async function runJob(services: Services, job: Job, child: JobProcess, reasonsToStop: AbortSignal[]): Promise<void> {
  const { jobs } = services.store;
  const ending = new AbortController();
  const watch = setInterval(async () => {
    if (reasonsToStop.some(({ aborted }) => aborted)) return ending.abort();
    const current = await jobs.find(job.id).catch(() => ({ state: 'running' }));
    if (current?.state !== 'running') ending.abort();
  }, POLL_MS);
  const task = { installation: installationOf(services), job };
  const outcome = await child.run(task, ending.signal).catch(() => undefined);
  clearInterval(watch);
  // Ctrl-C in a terminal reaches the job's git too, and that failure is not the job's.
  const wasStopped = [ending.signal, ...reasonsToStop].some(({ aborted }) => aborted);
  if (outcome?.state === 'done') return jobs.finish(job.id, 'done');
  if (wasStopped) return;
  if (outcome?.state === 'failed') return jobs.finish(job.id, 'failed', outcome.error);
  if (!outcome && (await jobs.countCrash(job.id)) >= MAX_CRASHES) await jobs.finish(job.id, 'failed', CRASHED);
}

/** Runs queued jobs side by side, and queues those that are due. Any number of runners may share a store. */
export function startJobRunner(services: Services, options: RunnerOptions = {}): JobRunner {
  const { jobs } = services.store;
  const stopping = new AbortController();
  const idle = Array.from({ length: options.jobs ?? 1 }, (): JobProcess => new WorkerProcess('jobs/job', JOB_PROCESS));
  const running = new Set<Promise<void>>();
  const { log = () => {}, onEnd } = options;
  /** The steps whose last round failed. */
  const failing = new Set<unknown>();

  /** An outage fails every step, each second, and is told once. */
  function logOnce(error: Error, outcome = "A job's state could not be saved."): void {
    if (failing.size === 0) log(`${outcome} ${fullMessage(error)}`);
  }

  async function tellEnd(id: number): Promise<void> {
    const job = await jobs.find(id);
    if (job?.finishedAt) onEnd?.(job);
  }

  /** Answers false if the job has to wait for another of its project. */
  async function start(id: number): Promise<boolean> {
    const job = await jobs.find(id);
    if (job?.state !== 'queued') return true;
    const lease = await leaseFor(services, job);
    if (!lease) return false;
    const isOurs = await jobs.markRunning(id).catch((error) => lease.release().then(() => Promise.reject(error)));
    const child = isOurs && idle.pop();
    if (!child) return lease.release().then(() => true);
    // A job that is left running, whatever the reason, is an orphan once the lease is released.
    const run: Promise<void> = runJob(services, job, child, [stopping.signal, lease.lost])
      .then(() => tellEnd(id))
      .catch(logOnce)
      .then(lease.release)
      .then(() => {
        running.delete(run);
        idle.push(child);
      });
    running.add(run);
    return true;
  }

  async function fillSlots(): Promise<void> {
    while (idle.length > 0 && !stopping.signal.aborted && (await jobs.take(start)));
  }

  async function repeat(everyMs: number, step: () => Promise<void>): Promise<void> {
    const { signal } = stopping;
    while (!signal.aborted) {
      try {
        await step();
        if (failing.delete(step) && failing.size === 0) log('The job queue runs again.');
      } catch (error) {
        logOnce(error as Error, 'The job queue is paused.');
        failing.add(step);
      }
      await setTimeout(failing.has(step) ? PAUSE_AFTER_FAILURE_MS : everyMs, undefined, { signal }).catch(() => {});
    }
  }

  const loops = [
    repeat(POLL_MS, fillSlots),
    repeat(RECOVERY_MS, () => recoverOrphans(services)),
    repeat(Math.min(SCHEDULE_MS, options.syncEveryMs ?? SCHEDULE_MS), createSchedule(services, options)),
  ];

  return {
    async stop() {
      stopping.abort();
      await Promise.all(loops);
      await Promise.all(running);
      await Promise.all([...idle.map((child) => child.close()), recoverOrphans(services).catch(logOnce)]);
    },
  };
}
