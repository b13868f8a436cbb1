'use client';

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { Alternatives } from '@/components/projects/alternatives';
import { Refusal, useChange } from '@/components/projects/change';
import { ProjectJob } from '@/components/projects/job-list';
import { ProjectActions } from '@/components/projects/project-actions';
import { useSite } from '@/components/site/context';
import { Day } from '@/components/site/day';
import { Loaded } from '@/components/site/loaded';
import { usePageParams } from '@/components/site/params';
import { read } from '@/components/site/queries';
import { Empty } from '@/components/ui/states';
import { counted } from '@/lib/base/prose';
import type { Timeline } from '@/lib/history/backend';
import { timelineColumns } from '@/lib/history/columns';
import { repositoryPage } from '@/lib/history/forge';
import { readTimelineParams } from '@/lib/history/links';
import { latestRelease } from '@/lib/history/tags';
import type { Release } from '@/lib/history/types';
import { CompareBar, FoldToggles } from './controls';
import { Grid } from './grid';
import { Legend } from './marks';
import { ReleaseList } from './release-list';
import { Sizes } from './sizes';

function Header({ timeline: { project, releases } }: { timeline: Timeline }): ReactNode {
  const change = useChange();
  const page = repositoryPage(project.source);
  const breaking = releases.filter(({ prerelease, summary }) => !prerelease && summary.breaking).length;
  return (
    <header className="flex flex-wrap items-start justify-between gap-3">
      <div className="min-w-0 space-y-1">
        <h1 className="font-semibold text-2xl tracking-tight wrap-anywhere">{project.name}</h1>
        <p className="flex flex-wrap gap-x-4 text-muted">
          <span>
            {counted(releases.length, 'release')}, {breaking || 'none'} with breaking changes
          </span>
          {project.syncedAt && (
            <span title={project.source}>
              Synced <Day iso={project.syncedAt} />
            </span>
          )}
          {page && (
            <a href={page} rel="noreferrer" className="link wrap-anywhere">
              {page.replace('https://', '')}
            </a>
          )}
        </p>
      </div>
      <ProjectActions project={project.name} change={change} />
      <Refusal change={change} />
    </header>
  );
}

function History({ timeline, latest }: { timeline: Timeline; latest: Release }): ReactNode {
  const { project, releases } = timeline;
  const page = usePageParams(readTimelineParams);
  const { show, open, pick } = page.params;
  const columns = useMemo(() => timelineColumns(releases, show, open), [releases, show, open]);
  return (
    <>
      <CompareBar timeline={timeline} page={page} latest={latest} />
      <section aria-labelledby="timeline" className="card overflow-hidden">
        <div className="card-header">
          <h2 id="timeline" className="font-semibold">
            Timeline
          </h2>
          <p role="status" className="mr-auto text-muted text-xs">
            {pick
              ? `Choose another tag to compare it with ${pick}.`
              : 'Choose two tags to compare them, or a mark to see its changes.'}
          </p>
          <FoldToggles timeline={timeline} page={page} />
        </div>
        <Grid timeline={timeline} columns={columns} page={page} />
        <Legend />
      </section>
      {project.alternatives.length > 0 && <Alternatives project={project} />}
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_26rem]">
        <ReleaseList project={project.name} columns={columns} latest={latest} page={page} />
        <Sizes project={project.name} releases={releases} latest={latest} />
      </div>
    </>
  );
}

export function TimelinePage({ project }: { project: string }): ReactNode {
  const query = useQuery(read(useSite().backend, 'timeline', project));
  return (
    <div className="page space-y-4 py-6">
      <Loaded query={query} what="the timeline">
        {(timeline) => {
          const latest = latestRelease(timeline.releases) ?? timeline.releases.at(-1);
          return (
            <>
              <Header timeline={timeline} />
              <ProjectJob project={project} />
              {latest ? (
                <History timeline={timeline} latest={latest} />
              ) : (
                <Empty title="No releases yet">Sync the project to read its tags.</Empty>
              )}
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
