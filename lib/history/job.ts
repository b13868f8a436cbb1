/** How far an ingest is. `total` is 0 while it is not known. */
export interface Progress {
  phase: 'fetching' | 'scanning' | 'reading' | 'comparing';
  done: number;
  total: number;
  /** The release being worked on. */
  tag?: string;
}

export type JobState = 'queued' | 'running' | 'done' | 'failed' | 'cancelled';

/** A queued ingest of one project. */
export interface Job {
  id: number;
  kind: 'add' | 'sync';
  /** The project's name. A project that is being added is listed once its job is done. */
  project: string;
  /** The URL or path, without credentials. */
  source: string;
  state: JobState;
  progress: Progress | null;
  /** Why it failed, and what to do next. */
  error: string | null;
  /** ISO times. */
  createdAt: string;
  finishedAt: string | null;
}

export const isActive = ({ state }: Job): boolean => state === 'queued' || state === 'running';

const PHASES: Record<Progress['phase'], string> = {
  fetching: 'Fetching the repository',
  scanning: 'Looking for definitions',
  reading: 'Reading releases',
  comparing: 'Comparing releases',
};

/** "Reading releases: 12 of 175 (v0.12.0)". */
export const describeProgress = ({ phase, done, total, tag }: Progress): string =>
  `${PHASES[phase]}${total ? `: ${done} of ${total}` : ''}${tag ? ` (${tag})` : ''}`;
