'use client';

import type { ReactNode } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { counted } from '@/lib/base/prose';
import type { Job } from '@/lib/history/job';
import { JobList } from './job-list';
import { useOwnJobIds } from './use-jobs';

/** A server's schedule queues dozens at a time, and more than this would push the projects off the first screen. */
const MOST_UNFOLDED = 2;

const STATES = [
  ['failed', 'failed'],
  ['running', 'running'],
  ['queued', 'waiting'],
] as const;

function FoldedJobs({ jobs, noun }: { jobs: Job[]; noun: string }): ReactNode {
  const groups = STATES.map(([state, word]) => ({ word, members: jobs.filter((job) => job.state === state) }));
  const counts = groups.flatMap(({ word, members }) => (members.length ? `${members.length} ${word}` : []));
  return (
    <div className="card px-4 py-2">
      <Disclosure title={counted(jobs.length, noun)} about={counts.join(', ')}>
        <JobList jobs={groups.flatMap(({ members }) => members)} />
      </Disclosure>
    </div>
  );
}

/** The jobs of all projects. Those that this tab started lately stay out of the fold. */
export function JobOverview({ jobs }: { jobs: Job[] }): ReactNode {
  const ownIds = useOwnJobIds();
  const others = jobs.filter(({ id }) => !ownIds.includes(id));
  const folded = others.length > MOST_UNFOLDED ? others : [];
  const shown = jobs.filter((job) => !folded.includes(job));
  return (
    <>
      <JobList jobs={shown} />
      {folded.length > 0 && <FoldedJobs jobs={folded} noun={shown.length ? 'other ingest' : 'ingest'} />}
    </>
  );
}
