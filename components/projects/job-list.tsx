'use client';

import { CircleCheck, LoaderCircle, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Prose } from '@/components/ui/prose';
import { Notice } from '@/components/ui/states';
import { changes } from '@/lib/client/changes';
import { describeProgress, isActive, type Job } from '@/lib/history/job';
import { type ProjectMutation, Refusal, useChange } from './change';
import { useJobDone, useJobs } from './use-jobs';

function RunningJob({ job }: { job: Job }): ReactNode {
  const change = useChange();
  const { progress } = job;
  const title = `${job.kind === 'add' ? 'Adding' : 'Syncing'} ${job.project}`;
  const waiting = job.state === 'queued' ? 'Waiting for its turn' : 'Starting';
  return (
    <div className="card flex flex-wrap items-center gap-3 px-4 py-3">
      <LoaderCircle className="text-accent motion-safe:animate-spin" />
      <div className="min-w-0 flex-1">
        <p role="status" className="truncate font-medium">
          {title}
        </p>
        <p className="truncate text-muted text-xs tabular-nums">{progress ? describeProgress(progress) : waiting}</p>
        <div
          role="progressbar"
          aria-label={title}
          aria-valuenow={progress?.total ? progress.done : undefined}
          aria-valuemax={progress?.total || undefined}
          className="mt-2 h-1.5 overflow-hidden rounded-full bg-inset"
        >
          <div
            className="h-full rounded-full bg-primary transition-[width]"
            style={{ width: `${progress?.total ? (100 * progress.done) / progress.total : 2}%` }}
          />
        </div>
      </div>
      <Button size="small" disabled={change.busy} onClick={() => change.mutate(changes.cancel(job.id))}>
        Cancel
      </Button>
      <Refusal change={change} />
    </div>
  );
}

function FailedJob({ job }: { job: Job }): ReactNode {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <div role="alert">
      <Notice tone="breaking">
        <Button
          variant="ghost"
          size="small-icon"
          aria-label="Dismiss"
          className="float-right"
          onClick={() => setDismissed(true)}
        >
          <X />
        </Button>
        <p className="font-medium">
          Could not {job.kind} {job.project}
        </p>
        <Prose text={job.error ?? ''} />
      </Notice>
    </div>
  );
}

/** Jobs that are under way or that failed. */
export function JobList({ jobs }: { jobs: Job[] }): ReactNode {
  return jobs.map((job) =>
    isActive(job) ? (
      <RunningJob key={job.id} job={job} />
    ) : (
      job.state === 'failed' && <FailedJob key={job.id} job={job} />
    ),
  );
}

interface ProjectJobProps {
  project: string;
  /** What starts the job from this page. */
  change: ProjectMutation;
  /** Confirms that it is done. */
  children: ReactNode;
}

export function ProjectJob({ project, change, children }: ProjectJobProps): ReactNode {
  const jobs = useJobs().newest.filter((job) => job.project === project);
  const done = useJobDone(change);
  return (
    <div className="basis-full empty:hidden">
      <JobList jobs={jobs} />
      {done && (
        <p role="status" className="flex items-center gap-2 rounded-md border border-safe/30 bg-safe-soft px-3 py-2">
          <CircleCheck className="text-safe" />
          {children}
        </p>
      )}
    </div>
  );
}
