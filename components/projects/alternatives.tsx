'use client';

import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSite } from '@/components/site/context';
import { Link } from '@/components/site/link';
import { read } from '@/components/site/queries';
import { Button, buttonClass } from '@/components/ui/button';
import { canonicalJson } from '@/lib/base/json';
import { changes } from '@/lib/client/changes';
import { links } from '@/lib/history/links';
import { PROJECTS_PER_PAGE } from '@/lib/history/project-list';
import type { Project } from '@/lib/history/types';
import { Refusal, useChange } from './change';
import { JobList } from './job-list';
import { useJobs } from './use-jobs';

/** Other channels and tag series of the repository. Each becomes a project of its own, so that links to this one hold. */
export function Alternatives({ project }: { project: Project }): ReactNode {
  const { backend, live } = useSite();
  const projects = useQuery(read(backend, 'projectPage', { q: project.source, limit: PROJECTS_PER_PAGE })).data
    ?.projects;
  const change = useChange();
  const jobs = useJobs().notable.filter((job) => job.source === project.source && job.project !== project.name);

  const offers = project.alternatives.flatMap(({ label, globs }) => {
    const added = projects?.find(
      (other) => other.source === project.source && canonicalJson(other.globs) === canonicalJson(globs),
    );
    if (added)
      return (
        <Link key={label} href={links.timeline(added.name)} className={buttonClass({ size: 'small' })}>
          {label}
        </Link>
      );
    const request = changes.addAlternative(project.name, label);
    return live ? (
      <Button
        key={label}
        size="small"
        title="Add it as a project of its own"
        disabled={change.busy}
        onClick={() => change.mutate(request)}
      >
        <Plus />
        {label}
      </Button>
    ) : (
      []
    );
  });
  if (!offers.length) return null;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <span className="text-muted">This repository also has</span>
        {offers}
        <Refusal change={change} />
      </div>
      <JobList jobs={jobs} />
    </>
  );
}
