'use client';

import { useQuery } from '@tanstack/react-query';
import { FolderGit2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSite } from '@/components/site/context';
import { Loaded } from '@/components/site/loaded';
import { read } from '@/components/site/queries';
import { Button } from '@/components/ui/button';
import { Empty } from '@/components/ui/states';
import { counted } from '@/lib/base/prose';
import { changes } from '@/lib/client/changes';
import type { ProjectSummary } from '@/lib/history/backend';
import { isActive } from '@/lib/history/job';
import { AddForm } from './add-form';
import { Refusal, useChange } from './change';
import { JobList } from './job-list';
import { ProjectRow } from './project-row';
import { useJobs } from './use-jobs';

function ExampleOffer(): ReactNode {
  const change = useChange();
  const action = (
    <>
      <Button disabled={change.busy} onClick={() => change.mutate(changes.addExample())}>
        Load the built-in example
      </Button>
      <Refusal change={change} />
    </>
  );
  return (
    <div className="card">
      <Empty title="No projects yet" icon={<FolderGit2 />} action={action}>
        Add a repository that keeps its CRDs in git and tags its releases. Or look around first in a small operator's
        history, which needs no network.
      </Empty>
    </div>
  );
}

function ProjectList({ projects }: { projects: ProjectSummary[] }): ReactNode {
  return (
    <section className="card" aria-labelledby="projects">
      <h2 id="projects" className="card-header px-4 font-semibold">
        {counted(projects.length, 'project')}
      </h2>
      <ul className="divide-y">
        {projects.map((project) => (
          <ProjectRow key={project.name} project={project} />
        ))}
      </ul>
    </section>
  );
}

export function ProjectsPage(): ReactNode {
  const { backend, live } = useSite();
  const projects = useQuery(read(backend, 'projects'));
  const { notable } = useJobs();
  return (
    <div className="page max-w-5xl space-y-4 py-8 sm:py-12">
      <header className="space-y-2 pb-3">
        <h1 className="font-semibold text-2xl tracking-tight">The changelog for Kubernetes CRDs</h1>
        <p className="text-base text-muted">
          See what changed between two releases of an operator, what will break, and a manifest that proves it.
        </p>
      </header>
      {live && <AddForm />}
      <JobList jobs={notable} />
      <Loaded query={projects} what="the projects">
        {(list) => (list.length ? <ProjectList projects={list} /> : !notable.some(isActive) && <ExampleOffer />)}
      </Loaded>
    </div>
  );
}
