'use client';

import { useQuery } from '@tanstack/react-query';
import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { InstallView } from '@/components/install/install-view';
import { KubernetesChoice } from '@/components/install/kubernetes-choice';
import { useSite } from '@/components/site/context';
import { Day } from '@/components/site/day';
import { Link } from '@/components/site/link';
import { Loaded } from '@/components/site/loaded';
import { usePageParams } from '@/components/site/params';
import { read } from '@/components/site/queries';
import { Badge } from '@/components/ui/badge';
import { buttonClass } from '@/components/ui/button';
import { Prose } from '@/components/ui/prose';
import { ReleasePicker } from '@/components/ui/release-picker';
import { SeverityCounts } from '@/components/ui/severity';
import { Notice } from '@/components/ui/states';
import { Tabs, tabClass } from '@/components/ui/tabs';
import { counted } from '@/lib/base/prose';
import type { ReleaseDetail } from '@/lib/history/backend';
import { filePage } from '@/lib/history/forge';
import { links, RELEASE_VIEWS, type ReleaseParams, type ReleaseView, readReleaseParams } from '@/lib/history/links';
import { absenceOf } from '@/lib/history/tags';
import type { KubernetesRange } from '@/lib/report/types';
import { Browser } from './browser';
import { SourcesView } from './sources-view';
import { StaleView } from './stale-view';

const VIEW_LABELS: Record<ReleaseView, string> = {
  schema: 'Schema',
  sample: 'Sample',
  install: 'Install',
  sources: 'Sources',
  examples: 'Stale examples',
};

/** A larger release is validated only when its tab is opened. */
const MOST_LINTED_UNASKED = 100;

const clusters = ({ lowest, highest }: KubernetesRange): string | null =>
  lowest && highest ? `${lowest} to ${highest}` : lowest ? `${lowest} or later` : highest && `${highest} or earlier`;

function Header({
  detail: { project, release, kubernetes },
  params,
}: {
  detail: ReleaseDetail;
  params: ReleaseParams;
}): ReactNode {
  const { backend, navigate } = useSite();
  const { data } = useQuery(read(backend, 'releases', project.name));
  const { tag, baseline } = release;
  return (
    <header className="flex flex-wrap items-start justify-between gap-3">
      <div className="min-w-0 space-y-1">
        <h1 className="font-semibold text-2xl tracking-tight wrap-anywhere">
          <Link href={links.timeline(project.name)} className="font-normal text-accent hover:underline">
            {project.name}
          </Link>{' '}
          <span className="font-normal text-muted">/</span> {tag}
        </h1>
        <p className="flex flex-wrap items-center gap-x-4 text-muted">
          <Day iso={release.date} />
          <span>{counted(release.definitions.length, 'definition')}</span>
          {clusters(kubernetes) && <span>Kubernetes {clusters(kubernetes)}</span>}
          {release.prerelease && <Badge>pre-release</Badge>}
          {release.deleted && <Badge>{absenceOf(release)}</Badge>}
        </p>
      </div>
      <div className="flex max-w-full flex-wrap gap-2">
        <ReleasePicker
          label="Release"
          releases={data?.releases ?? [release]}
          value={tag}
          onChange={(other) => navigate(links.release(project.name, other, params))}
        />
        {baseline && (
          <Link href={links.compare(project.name, baseline, tag)} className={buttonClass()}>
            <GitCompareArrows />
            Changes since {baseline}
            <SeverityCounts summary={release.headline.counts} limit={2} />
          </Link>
        )}
      </div>
    </header>
  );
}

function ReleaseViews({ detail }: { detail: ReleaseDetail }): ReactNode {
  const { project, release, problems } = detail;
  const page = usePageParams(readReleaseParams);
  const { view = 'schema', kubernetes } = page.params;
  const { backend } = useSite();
  const lint = useQuery({
    ...read(backend, 'lint', project.name, release.tag, kubernetes),
    enabled: release.definitions.length <= MOST_LINTED_UNASKED,
  });
  const stale = useQuery(read(backend, 'staleExamples', project.name, release.tag));
  const counts: Partial<Record<ReleaseView, number>> = {
    install: lint.data?.summary.rejected,
    sources: problems.length,
    examples: stale.data?.length,
  };
  return (
    <>
      <Header detail={detail} params={page.params} />
      {release.gap && (
        <Notice tone="caution">
          This release is a gap in the record. <Prose text={release.gap} />
        </Notice>
      )}
      <Tabs label="Views">
        {RELEASE_VIEWS.map((name) => (
          <Link
            key={name}
            href={page.hrefWith({ view: name === 'schema' ? undefined : name })}
            aria-current={name === view ? 'page' : undefined}
            className={tabClass}
          >
            {VIEW_LABELS[name]} {Boolean(counts[name]) && <Badge tone="caution">{counts[name]}</Badge>}
          </Link>
        ))}
      </Tabs>
      {view === 'install' && (
        <InstallView
          backend={backend}
          project={project.name}
          tag={release.tag}
          kubernetes={kubernetes}
          urlOf={(file, line) => filePage(project, release.tag, file, line)}
        >
          <KubernetesChoice chosen={kubernetes} hrefWith={page.hrefWith} />
        </InstallView>
      )}
      {view === 'sources' && <SourcesView detail={detail} />}
      {view === 'examples' && (
        <Loaded query={stale} what="the examples">
          {(examples) => <StaleView detail={detail} examples={examples} />}
        </Loaded>
      )}
      {(view === 'schema' || view === 'sample') && <Browser detail={detail} page={page} />}
    </>
  );
}

export function ReleasePage({ project, tag }: { project: string; tag: string }): ReactNode {
  const query = useQuery(read(useSite().backend, 'release', project, tag));
  return (
    <div className="page space-y-4 py-6">
      <Loaded query={query} what="the release">
        {(detail) => <ReleaseViews detail={detail} />}
      </Loaded>
    </div>
  );
}
