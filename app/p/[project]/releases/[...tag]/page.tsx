import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { metadataOf, type PageProps, prefetched, serverBackend, timelineFor } from '@/app/_site/server';
import { ReleasePage } from '@/components/release/release-page';
import { read } from '@/components/site/queries';
import { decodeSegments, readPlace } from '@/lib/history/links';

type Props = PageProps<{ project: string; tag: string[] }>;

async function locate({ params, searchParams }: Props): Promise<{ project: string; tag: string }> {
  const segments = await params;
  const route = {
    page: 'release',
    project: decodeSegments(segments.project),
    tag: decodeSegments(segments.tag),
  } as const;
  await timelineFor(route, await searchParams);
  return route;
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { project, tag } = await locate(props);
  const place = readPlace(await props.searchParams);
  return metadataOf(project, { to: tag, ...place });
}

export default async function Page(props: Props): Promise<ReactNode> {
  const { project, tag } = await locate(props);
  const backend = await serverBackend();
  const reads = [read(backend, 'release', project, tag), read(backend, 'releases', project)];
  return prefetched(reads, <ReleasePage project={project} tag={tag} />);
}
