import type { Progress } from '../history/job';
import type { Globs } from '../history/types';
import type { Precedent } from '../snapshot/gap';
import { momentsIn } from '../snapshot/moment';
import type { Ordered, Tag } from '../snapshot/series';
import type { Repository } from '../sources/git/repository';
import type { Contents } from '../store/contents';
import { type CommitContent, CommitReader } from './commit-reader';
import type { Unjudged } from './lineage';

/** Threads take longer to start than this many tags take to read. */
const TAGS_WORTH_THREADS = 12;
/** How many releases the threads may be ahead of the one that is being stored. */
const LOOKAHEAD = 6;

export interface Reading {
  repository: Repository;
  contents: Contents;
  globs: Globs;
  /** The whole series, and those of it that are to be read. */
  releases: Ordered<Tag>[];
  pending: Ordered<Tag>[];
  onProgress?: (progress: Progress) => void;
}

export interface ReleaseReader {
  /** Call it for each pending release, lowest first. */
  read(release: Tag, precedent: Precedent): Promise<Unjudged>;
  close(): Promise<void>;
}

/** A release's choice among copies rests on the one before, so they are read in turn, and only their blobs ahead. */
export function releaseReader({ repository, contents, globs, releases, pending, onProgress }: Reading): ReleaseReader {
  const total = pending.length;
  const inThreads = total > TAGS_WORTH_THREADS;
  const commits = new CommitReader(repository, contents, inThreads);
  const momentAt = momentsIn(releases);
  let started = 1;
  let provisional = false;

  const readCommit = ({ commit, version }: Ordered<Tag>, precedent: Precedent): Promise<CommitContent> =>
    commits.read(commit, { globs, precedent, moment: momentAt(version.numbers, true) });

  function readAhead(end: number, precedent: Precedent): void {
    // A failure is met again, and reported, when that release's turn comes.
    for (const later of pending.slice(started, end)) readCommit(later, precedent).catch(() => {});
    started = end;
  }

  async function read({ tag, date, commit }: Tag, precedent: Precedent): Promise<Unjudged> {
    const done = pending.findIndex((release) => release.tag === tag);
    const all = pending.map((release) => release.commit);
    if (done === 0) await commits.prefetch(all, globs, (at) => onProgress?.({ phase: 'scanning', done: at, total }));
    onProgress?.({ phase: 'reading', done, total, tag });
    const reading = readCommit(pending[done] as Ordered<Tag>, precedent);
    if (inThreads) readAhead(done + 1 + LOOKAHEAD, precedent);
    const { snapshot, samples, complete } = await reading;
    provisional ||= !complete;
    const addresses = { snapshot: contents.put(snapshot), samples: contents.put(samples) };
    return { tag, date, commit, ...addresses, gap: snapshot.gap, ...(provisional && { provisional }) };
  }

  return { read, close: () => commits.close() };
}
