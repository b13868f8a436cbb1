import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { metadataOf, type PageProps, prefetched, serverBackend, timelineFor } from '@/app/_site/server';
import { ReleasePage } from '@/components/release/release-page';
import { read } from '@/components/site/queries';
import { releaseCard } from '@/lib/history/describe';
import { decodeSegments, readPlace } from '@/lib/history/links';
import { findRelease } from '@/lib/history/tags';
import type { Release } from '@/lib/history/types';

type Props = PageProps<{ project: string; tag: string[] }>;

async function locate({ params, searchParams }: Props): Promise<{ project: string; release: Release }> {
  const segments = await params;
  const route = {
    page: 'release',
    project: decodeSegments(segments.project),
    tag: decodeSegments(segments.tag),
  } as const;
  return { project: route.project, release: findRelease(await timelineFor(route, await searchParams), route.tag) };
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { project, release } = await locate(props);
  const place = readPlace(await props.searchParams);
  return metadataOf(releaseCard(project, release, place), project, { to: release.tag, ...place });
}

export default async function Page(props: Props): Promise<ReactNode> {
  const { project, release } = await locate(props);
  const backend = await serverBackend();
  const reads = [read(backend, 'release', project, release.tag), read(backend, 'releases', project)];
  return prefetched(reads, <ReleasePage project={project} tag={release.tag} />);
}
