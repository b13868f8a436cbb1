'use client';

import { useMutationState, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { useSite } from '@/components/site/context';
import { JOBS_KEY } from '@/components/site/queries';
import { fetchJobs } from '@/lib/client/changes';
import { isActive, type Job } from '@/lib/history/job';

const POLL_MS = 700;
const FAILURE_SHOWN_MS = 10 * 60_000;

/** Each project's newest job, watched while any runs. When one ends, everything on the page is read again. */
export function useJobs(): { newest: Job[]; notable: Job[] } {
  const client = useQueryClient();
  const { live, resolve } = useSite();
  const { data = [], dataUpdatedAt } = useQuery({
    queryKey: JOBS_KEY,
    queryFn: () => fetchJobs(resolve('')),
    enabled: live,
    refetchInterval: ({ state }) => state.data?.some(isActive) && POLL_MS,
  });

  const lastEnd =
    data
      .map((job) => job.finishedAt ?? '')
      .sort()
      .at(-1) ?? '';
  const seen = useRef(lastEnd);
  useEffect(() => {
    if (lastEnd > seen.current) client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== JOBS_KEY[0] });
    seen.current = lastEnd;
  }, [client, lastEnd]);

  const newest = [...new Map(data.toSorted((a, b) => a.id - b.id).map((job) => [job.project, job])).values()];
  const justFailed = (job: Job): boolean =>
    job.state === 'failed' && dataUpdatedAt - Date.parse(job.finishedAt ?? '') < FAILURE_SHOWN_MS;
  return { newest, notable: newest.filter((job) => isActive(job) || justFailed(job)) };
}

const jobIdIn = ({ data }: { data: unknown }): number | undefined => (data as Partial<Job> | undefined)?.id;

/** The jobs that this tab's recent requests answered with. */
export const useOwnJobIds = (): (number | undefined)[] => useMutationState({ select: ({ state }) => jobIdIn(state) });

/** Whether the job that a request started has ended well. */
export function useJobDone(request: { data: unknown }): boolean {
  const id = jobIdIn(request);
  return useJobs().newest.some((job) => job.id === id && job.state === 'done');
}
