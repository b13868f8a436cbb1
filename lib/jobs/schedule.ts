import { stat } from 'node:fs/promises';
import { isUserError } from '../base/error';
import type { Services } from '../services/context';
import { type Declaration, planDeclared, readDeclarations } from '../services/declared';
import { enqueuePlan, type JobRequest } from '../services/jobs';
import { LISTING_RULES } from '../services/listing';

/** The schedule keeps the queue this short, so that what people ask for never waits behind thousands of syncs. */
const QUEUE_LENGTH = 40;
const DECLARATIONS_PER_ROUND = 500;
const RETRY_MS = 10 * 60_000;

export interface ScheduleOptions {
  /** Never, when left out. */
  syncEveryMs?: number;
  /** A file that declares projects. */
  projectsFile?: string;
}

/** A fault in the file or in one entry holds up nothing else. */
function warnOfInput(error: unknown): undefined {
  if (!isUserError(error) || error.kind === 'unavailable') throw error;
  process.emitWarning(error.message);
}

/** Gives a step that queues the next jobs that are due: declared projects, syncs, and listings that are out of date. */
export function createSchedule(
  services: Services,
  { syncEveryMs, projectsFile }: ScheduleOptions,
): () => Promise<void> {
  const { store } = services;
  let unchecked: Declaration[] = [];
  let lastRead = { at: 0, modified: -1 };

  /** Reads the file again once it changes, and now and then for the entries that failed. */
  async function queueDeclared(file: string, room: number): Promise<number> {
    const modified = (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
    const isTime = unchecked.length === 0 && Date.now() - lastRead.at > Math.max(syncEveryMs ?? 0, RETRY_MS);
    if (modified !== lastRead.modified || isTime) {
      lastRead = { at: Date.now(), modified };
      unchecked = (await readDeclarations(file).catch(warnOfInput)) ?? unchecked;
    }
    let queued = 0;
    for (const declaration of unchecked.slice(0, DECLARATIONS_PER_ROUND)) {
      if (queued === room) break;
      const plan = await planDeclared(services, declaration).catch(warnOfInput);
      if (plan && (await enqueuePlan(services, 'add', plan))) queued++;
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
