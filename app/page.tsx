import type { ReactNode } from 'react';
import { ProjectsPage } from '@/components/projects/projects-page';
import { read } from '@/components/site/queries';
import { readListParams } from '@/lib/history/links';
import { projectQueryOf } from '@/lib/history/project-list';
import { jobsRead, type PageProps, prefetched, serverBackend } from './_site/server';

export default async function Page({ searchParams }: PageProps<object>): Promise<ReactNode> {
  const query = projectQueryOf(readListParams(await searchParams));
  return prefetched([read(await serverBackend(), 'projectPage', query), jobsRead], <ProjectsPage />);
}
