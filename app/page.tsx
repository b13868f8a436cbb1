import type { ReactNode } from 'react';
import { ProjectsPage } from '@/components/projects/projects-page';
import { read } from '@/components/site/queries';
import { jobsRead, prefetched, serverBackend } from './_site/server';

export default async function Page(): Promise<ReactNode> {
  return prefetched([read(await serverBackend(), 'projects'), jobsRead], <ProjectsPage />);
}
