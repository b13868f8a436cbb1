'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FolderGit2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSite } from '@/components/site/context';
import { FilterInput } from '@/components/site/filter-input';
import { Loaded } from '@/components/site/loaded';
import { Pager } from '@/components/site/pager';
import { type PageParams, usePageParams } from '@/components/site/params';
import { read } from '@/components/site/queries';
import { Button } from '@/components/ui/button';
import { Empty } from '@/components/ui/states';
import { Segmented } from '@/components/ui/tabs';
import { groupBy } from '@/lib/base/group';
import { counted } from '@/lib/base/prose';
import { changes } from '@/lib/client/changes';
import { isActive } from '@/lib/history/job';
import { type ListParams, readListParams } from '@/lib/history/links';
import { mainGroupOf, PROJECTS_PER_PAGE, type ProjectPage, projectQueryOf } from '@/lib/history/project-list';
import { AddForm } from './add-form';
import { Refusal, useChange } from './change';
import { JobOverview } from './job-overview';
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

/** With fewer projects, all are in sight at once. */
const WORTH_FILTERING = 8;

const ORDERS = [
  { value: 'name', label: 'By name' },
  { value: 'group', label: 'By API group' },
] as const;

const Rows = ({ projects }: Pick<ProjectPage, 'projects'>): ReactNode => (
  <ul className="divide-y">
    {projects.map((project) => (
      <ProjectRow key={project.name} project={project} />
    ))}
  </ul>
);

const Groups = ({ projects }: Pick<ProjectPage, 'projects'>): ReactNode => (
  <div className="divide-y">
    {[...groupBy(projects, mainGroupOf)].map(([group, members]) => (
      <div key={group}>
        <h3 className="border-b bg-subtle px-4 py-1.5 font-medium font-mono text-xs wrap-anywhere">
          {group || 'No definitions'}
        </h3>
        <Rows projects={members} />
      </div>
    ))}
  </div>
);

function ProjectList({
  list: { total, projects },
  page,
}: {
  list: ProjectPage;
  page: PageParams<ListParams>;
}): ReactNode {
  const { q, by } = page.params;
  // Once shown it stays, so that clearing it does not take it from under the reader's hands.
  const [filterable, setFilterable] = useState(false);
  if (!filterable && (q || by || total >= WORTH_FILTERING)) setFilterable(true);
  return (
    <section className="card" aria-labelledby="projects">
      <div className="card-header px-4">
        <h2 id="projects" className="mr-auto font-semibold">
          {counted(total, 'project')}
        </h2>
        {filterable && (
          <Segmented
            label="Order"
            value={by ?? 'name'}
            options={ORDERS}
            onChange={(order) => page.update({ by: order === 'name' ? undefined : order, page: undefined })}
          />
        )}
        {filterable && (
          <FilterInput
            label="Filter by name, kind or API group"
            value={q}
            onChange={(text) => page.update({ q: text, page: undefined }, { replace: true })}
            className="w-full sm:w-72"
          />
        )}
      </div>
      {projects.length === 0 && <Empty title="No project matches">Shorten the filter, or search for a field.</Empty>}
      {by === 'group' ? <Groups projects={projects} /> : <Rows projects={projects} />}
      <Pager
        what="projects"
        page={page.params.page ?? 1}
        perPage={PROJECTS_PER_PAGE}
        total={total}
        hrefOf={(to) => page.hrefWith({ page: to })}
      />
    </section>
  );
}

export function ProjectsPage(): ReactNode {
  const { backend, live } = useSite();
  const page = usePageParams(readListParams);
  const projects = useQuery({
    ...read(backend, 'projectPage', projectQueryOf(page.params)),
    placeholderData: keepPreviousData,
  });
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
      <JobOverview jobs={notable} />
      <Loaded query={projects} what="the projects">
        {(list) =>
          list.total || page.params.q || projects.isPlaceholderData ? (
            <ProjectList list={list} page={page} />
          ) : (
            !notable.some(isActive) && <ExampleOffer />
          )
        }
      </Loaded>
    </div>
  );
}
