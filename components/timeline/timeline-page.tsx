'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { Alternatives } from '@/components/projects/alternatives';
import { Refusal, useChange } from '@/components/projects/change';
import { ProjectJob } from '@/components/projects/job-list';
import { ProjectActions } from '@/components/projects/project-actions';
import { useLocation, useSite } from '@/components/site/context';
import { Day } from '@/components/site/day';
import { Loaded } from '@/components/site/loaded';
import { Pager } from '@/components/site/pager';
import { usePageParams } from '@/components/site/params';
import { read } from '@/components/site/queries';
import { Empty } from '@/components/ui/states';
import { counted } from '@/lib/base/prose';
import { isPackageSource } from '@/lib/base/remote';
import { timelineColumns } from '@/lib/history/columns';
import { repositoryPage } from '@/lib/history/forge';
import { readTimelineParams, readTrackFilter } from '@/lib/history/links';
import { isCurrent, latestRelease } from '@/lib/history/tags';
import { type TimelineWindow, TRACKS_PER_PAGE } from '@/lib/history/timeline';
import type { ReleaseSummary } from '@/lib/history/types';
import { CompareBar, FoldToggles } from './controls';
import { TrackFilters } from './filters';
import { Grid } from './grid';
import { Legend } from './marks';
import { ReleaseList } from './release-list';
import { Sizes } from './sizes';

function Header({ timeline: { project, releases } }: { timeline: TimelineWindow }): ReactNode {
  const change = useChange();
  const page = repositoryPage(project.source);
  const breaking = releases.filter((release) => isCurrent(release) && release.summary.breaking).length;
  return (
    <header className="flex flex-wrap items-start justify-between gap-3">
      <div className="min-w-0 space-y-1">
        <h1 className="font-semibold text-2xl tracking-tight wrap-anywhere">{project.name}</h1>
        <p className="flex flex-wrap gap-x-4 text-muted">
          <span>
            {releases.length === 1
              ? '1 release, so nothing to compare yet'
              : `${counted(releases.length, 'release')}, ${breaking || 'none'} with breaking changes`}
          </span>
          {project.syncedAt && (
            <span title={project.source}>
              Synced <Day iso={project.syncedAt} />
            </span>
          )}
          {isPackageSource(project.source) && <span className="wrap-anywhere">{project.source}</span>}
          {page && (
            <a href={page} rel="noreferrer" className="link wrap-anywhere">
              {page.replace('https://', '')}
            </a>
          )}
        </p>
      </div>
      <ProjectActions project={project.name} change={change} />
      <Refusal change={change} />
      <ProjectJob project={project.name} change={change}>
        Synced. The latest release is {latestRelease(releases)?.tag ?? 'yet to come'}.
      </ProjectJob>
    </header>
  );
}

function History({ timeline, latest }: { timeline: TimelineWindow; latest: ReleaseSummary }): ReactNode {
  const { project, releases } = timeline;
  const page = usePageParams(readTimelineParams);
  const { show, open, pick } = page.params;
  const columns = useMemo(() => timelineColumns(releases, show, open), [releases, show, open]);
  return (
    <>
      {releases.length > 1 && <CompareBar timeline={timeline} page={page} latest={latest} />}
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
        <TrackFilters timeline={timeline} page={page} />
        {timeline.matching ? (
          <Grid timeline={timeline} columns={columns} page={page} />
        ) : (
          <Empty title="No definition matches">Shorten the filter, or choose another API group.</Empty>
        )}
        <Pager
          what="definitions"
          page={timeline.page}
          perPage={TRACKS_PER_PAGE}
          total={timeline.matching}
          hrefOf={(to) => page.hrefWith({ page: to })}
        />
        <Legend />
      </section>
      {project.alternatives.length > 0 && <Alternatives project={project} />}
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_26rem]">
        <ReleaseList project={project.name} columns={columns} latest={latest} page={page} />
        <Sizes timeline={timeline} latest={latest.tag} />
      </div>
    </>
  );
}

export function TimelinePage({ project }: { project: string }): ReactNode {
  const filter = readTrackFilter(useLocation().query);
  const query = useQuery({
    ...read(useSite().backend, 'timelineWindow', project, filter),
    placeholderData: keepPreviousData,
  });
  return (
    <div className="page space-y-4 py-6">
      <Loaded query={query} what="the timeline">
        {(timeline) => {
          const latest = latestRelease(timeline.releases) ?? timeline.releases.at(-1);
          return (
            <>
              <Header timeline={timeline} />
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
