import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { jobsRead, metadataOf, type PageProps, prefetched, serverBackend, timelineFor } from '@/app/_site/server';
import { read } from '@/components/site/queries';
import { TimelinePage } from '@/components/timeline/timeline-page';
import { decodeSegments, readTrackFilter } from '@/lib/history/links';

type Props = PageProps<{ project: string }>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const project = decodeSegments((await params).project);
  const timeline = await timelineFor({ page: 'timeline', project });
  return metadataOf(timeline?.project.name ?? project);
}

export default async function Page({ params, searchParams }: Props): Promise<ReactNode> {
  const project = decodeSegments((await params).project);
  await timelineFor({ page: 'timeline', project });
  const timeline = read(await serverBackend(), 'timelineWindow', project, readTrackFilter(await searchParams));
  return prefetched([timeline, jobsRead], <TimelinePage key={project} project={project} />);
}
