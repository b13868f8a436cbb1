import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { metadataOf, type PageProps, serverBackend, timelineFor } from '@/app/_site/server';
import { ComparePage } from '@/components/compare/compare-page';
import { decodeSegments, readCompareParams, splitRange } from '@/lib/history/links';

type Props = PageProps<{ project: string; range: string[] }>;

async function locate({ params, searchParams }: Props): Promise<{ project: string; from: string; to: string }> {
  const { project, range } = await params;
  const located = { project: decodeSegments(project), ...(splitRange(decodeSegments(range)) ?? notFound()) };
  await timelineFor({ page: 'compare', ...located }, await searchParams);
  return located;
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { project, from, to } = await locate(props);
  const { crd, version, path, finding, against, side } = readCompareParams(await props.searchParams);
  return metadataOf(project, { from, to, crd, version, path, finding, against, side });
}

export default async function Page(props: Props): Promise<ReactNode> {
  const { project, ...tags } = await locate(props);
  const params = readCompareParams(await props.searchParams);
  // A read that fails is left to the browser, which shows why.
  const sent = await (await serverBackend()).opening(project, { ...tags, ...params }).catch(() => undefined);
  return <ComparePage project={project} {...tags} sent={sent} />;
}
