import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { isActive, type Job } from '../history/job';
import type { Services } from '../services/context';
import type { Lease } from '../store/leases';
import { startProcess } from '../sync/workers';

const POLL_MS = 150;
const SCHEDULE_CHECK_MS = 60_000;
const HEAP_LIMIT_MB = 1536;

export interface JobRunner {
  /** A job that is cut short stays queued, and goes on after the next start. */
  stop(): Promise<void>;
}

/** Queues a sync of each project that has not been synced, or tried, for `everyMs`. */
async function enqueueDueSyncs({ store }: Services, everyMs: number, tried: Map<string, number>): Promise<void> {
  for (const { name, series } of await store.projects()) {
    const last = Math.max(Date.parse(series.syncedAt ?? '') || 0, tried.get(name) ?? 0);
    if (Date.now() - last < everyMs) continue;
    tried.set(name, Date.now());
    await store.jobs.enqueue({ kind: 'sync', project: name, source: series.address.source }, {});
  }
}

/** In a process of its own, so that no repository can slow the server's answers or take its memory. */
function startJob({ folder, allowedHosts }: Services, { id }: Job): ChildProcess {
  const args = [JSON.stringify({ id, folder, allowedHosts })];
  return startProcess('jobs/job', args, { execArgv: [`--max-old-space-size=${HEAP_LIMIT_MB}`] });
}

async function runJob(services: Services, job: Job, stopping: AbortSignal): Promise<void> {
  const { jobs } = services.store;
  await jobs.markRunning(job.id, job.progress);
  const child = startJob(services, job);
  const ended = once(child, 'exit').then(
    () => true,
    () => true,
  );
  try {
    while (!(await Promise.race([ended, setTimeout(POLL_MS, false)]))) {
      const current = await jobs.find(job.id);
      if (stopping.aborted || !current || current.state === 'cancelled') break;
    }
  } finally {
    child.kill();
    await ended;
  }
  const current = await jobs.find(job.id);
  // Ctrl-C in a terminal reaches the job's process before the server has begun to stop.
  const interrupted = stopping.aborted || child.signalCode === 'SIGINT' || child.signalCode === 'SIGTERM';
  if (current && isActive(current) && !interrupted)
    await jobs.finish(
      job.id,
      'failed',
      'The ingest stopped without a result, perhaps for lack of memory or disk space. Try again, or narrow it with an include glob.',
    );
}

/** Runs queued jobs one at a time, and syncs every project on a schedule. Of servers that share a store, one does. */
export function startJobRunner(services: Services, { syncEveryMs }: { syncEveryMs?: number } = {}): JobRunner {
  const stopping = new AbortController();
  const tried = new Map<string, number>();
  let lease: Lease | undefined;
  let nextCheck = 0;

  /** Answers how long to rest before the next step. */
  async function step(): Promise<number> {
    lease ??= await services.store.takeLease('jobs');
    if (!lease) return POLL_MS;
    if (syncEveryMs && Date.now() >= nextCheck) {
      nextCheck = Date.now() + Math.min(syncEveryMs, SCHEDULE_CHECK_MS);
      await enqueueDueSyncs(services, syncEveryMs, tried);
    }
    const job = await services.store.jobs.next();
    if (job) await runJob(services, job, stopping.signal);
    return job ? 0 : POLL_MS;
  }

  function onFailure(error: Error): number {
    process.emitWarning(`The job queue is paused: ${error.message}`);
    return SCHEDULE_CHECK_MS;
  }

  const running = (async () => {
    const { signal } = stopping;
    while (!signal.aborted) await setTimeout(await step().catch(onFailure), undefined, { signal }).catch(() => {});
    await lease?.release();
  })();

  return {
    stop() {
      stopping.abort();
      return running;
    },
  };
}
