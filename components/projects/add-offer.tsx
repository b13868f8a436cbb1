'use client';

import { type ReactNode, useEffect, useRef } from 'react';
import { isActive } from '@/lib/history/job';
import { AddForm } from './add-form';
import { JobList } from './job-list';
import { useJobs } from './use-jobs';

/** Stands in for a page of a repository that is not here yet, and loads that page once it is. */
export function AddOffer({ repository }: { repository: string }): ReactNode {
  const job = useJobs().newest.findLast(({ source }) => source.startsWith(repository));
  const first = useRef(job);
  useEffect(() => {
    const wasOver = first.current && first.current.id === job?.id && !isActive(first.current);
    if (job?.state === 'done' && !wasOver) location.reload();
  }, [job]);
  return (
    <div className="page max-w-3xl space-y-4 py-12">
      <h1 className="font-semibold text-xl wrap-anywhere">{repository.replace('https://', '')} is not here yet</h1>
      <p className="text-muted">Add it, and this link will open once its releases are read.</p>
      <AddForm repo={repository} />
      {job && <JobList jobs={[job]} />}
    </div>
  );
}
