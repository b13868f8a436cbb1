import { stat } from 'node:fs/promises';
import { isUserError } from '../base/error';
import type { Services } from '../services/context';
import { type Declaration, planDeclared, readDeclarations } from '../services/declared';
import { enqueuePlan, type JobRequest } from '../services/jobs';
import { LISTING_RULES } from '../services/listing';
import { Outage } from '../store/failures';

/** The schedule keeps the queue this short, so that what people ask for never waits behind thousands of syncs. */
const QUEUE_LENGTH = 40;
const DECLARATIONS_PER_ROUND = 500;
const RETRY_MS = 10 * 60_000;
const EDIT_IGNORED = 'The file of projects is ignored until this is corrected.';

export interface ScheduleOptions {
  /** Never, when left out. */
  syncEveryMs?: number;
  /** A file that declares projects. */
  projectsFile?: string;
  log?: (line: string) => void;
}

/** Gives a step that queues the next jobs that are due: declared projects, syncs, and listings that are out of date. */
export function createSchedule(
  services: Services,
  { syncEveryMs, projectsFile, log }: ScheduleOptions,
): () => Promise<void> {
  const { store } = services;
  let unchecked: Declaration[] = [];
  let lastRead = { at: 0, modified: -1 };

  /** A fault in the file or in one entry holds up nothing else. */
  function logFault(error: unknown, outcome: string): undefined {
    if (!isUserError(error) || error instanceof Outage) throw error;
    log?.(`${outcome}\n${error.message}`);
  }

  /** Reads the file again once it changes, and now and then for the entries that failed. */
  async function queueDeclared(file: string, room: number): Promise<number> {
    const modified = (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
    const isTime = unchecked.length === 0 && Date.now() - lastRead.at > Math.max(syncEveryMs ?? 0, RETRY_MS);
    if (modified !== lastRead.modified || isTime) {
      lastRead = { at: Date.now(), modified };
      unchecked = (await readDeclarations(file).catch((error) => logFault(error, EDIT_IGNORED))) ?? unchecked;
    }
    let queued = 0;
    for (const declaration of unchecked.slice(0, DECLARATIONS_PER_ROUND)) {
      if (queued === room) break;
      const job = await planDeclared(services, declaration)
        .then((plan) => plan && enqueuePlan(services, 'add', plan))
        .catch((error) => logFault(error, `${declaration.name} is not added.`));
      if (job) queued++;
      unchecked.shift();
    }
    return queued;
  }

  async function queueDue(ageMs: number, room: number, request: JobRequest): Promise<number> {
    const rules = request.reindex && LISTING_RULES;
    const due = room > 0 ? await store.catalogue.takeDue(new Date(Date.now() - ageMs), room, rules) : [];
    for (const { name, series } of due)
      await store.jobs.enqueue({ kind: 'sync', project: name, source: series.address.source }, request);
    return due.length;
  }

  return async () => {
    const lease = await store.takeLease('schedule');
    if (!lease) return;
    try {
      let room = Math.max(0, QUEUE_LENGTH - (await store.jobs.inState('queued')).length);
      if (projectsFile) room -= await queueDeclared(projectsFile, room);
      // A sync renews a listing too, so it goes first where both are due.
      if (syncEveryMs) room -= await queueDue(syncEveryMs, room, {});
      await queueDue(RETRY_MS, room, { reindex: true });
    } finally {
      await lease.release();
    }
  };
}
