import { dehydrate, HydrationBoundary } from '@tanstack/react-query';
import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { notFound, redirect } from 'next/navigation';
import { connection } from 'next/server';
import type { ReactNode } from 'react';
import { createQueryClient, JOBS_KEY } from '@/components/site/queries';
import { isUnavailable, isUserError } from '@/lib/base/error';
import { toJson } from '@/lib/base/json';
import type { ReleaseList } from '@/lib/history/backend';
import { PREVIEW_SIZE } from '@/lib/history/describe';
import { links, type Query, queryString } from '@/lib/history/links';
import { type ProjectRoute, permanentPath } from '@/lib/history/permanent';
import { openServices } from '@/lib/services/context';
import { listJobs } from '@/lib/services/jobs';
import { type ServerBackend, storeBackend } from '@/lib/services/queries';
import { baseOf } from './origin';

export interface PageProps<Params> {
  params: Promise<Params>;
  searchParams: Promise<Exclude<Query, URLSearchParams>>;
}

export async function serverBackend(): Promise<ServerBackend> {
  // Keeps a build from opening the store to render a page ahead of time.
  await connection();
  return storeBackend(await openServices());
}

export const redirectTo = async (href: string): Promise<never> => redirect(baseOf(await headers()) + href);

/**
 * The project behind a page. An unknown project or tag is a 404, and `latest` redirects to the tag that it stands for.
 * Undefined during an outage or an overload, which the browser then shows and waits out.
 */
export async function timelineFor(route: ProjectRoute, query: object = {}): Promise<ReleaseList | undefined> {
  const timeline = await (await serverBackend()).releases(route.project).catch((error) => {
    if (isUserError(error) && error.kind === 'not-found') notFound();
    if (!isUnavailable(error)) throw error;
  });
  if (!timeline) return undefined;
  const { path, moved } = permanentPath(route, timeline.releases) ?? notFound();
  return moved ? redirectTo(path + queryString(query)) : timeline;
}

interface Prefetch {
  queryKey: readonly unknown[];
  queryFn(): Promise<unknown>;
}

export const jobsRead: Prefetch = { queryKey: JOBS_KEY, queryFn: async () => listJobs(await openServices()) };

/** Renders a page with these reads already answered. One that fails is left to the browser, which shows why. */
export async function prefetched(reads: Prefetch[], page: ReactNode): Promise<ReactNode> {
  const client = createQueryClient();
  await Promise.all(reads.map((read) => client.prefetchQuery({ ...read, retry: false })));
  // React passes one text to the browser much faster than thousands of objects.
  const state = dehydrate(client, { serializeData: toJson });
  return <HydrationBoundary state={state}>{page}</HydrationBoundary>;
}

/** The title and the link preview of a project, or of the release or comparison that `params` name. */
export async function metadataOf(...[project, params = {}]: Parameters<typeof links.preview>): Promise<Metadata> {
  // A read that fails is left to the page, which shows why.
  const card = await (await serverBackend()).card(project, params).catch(() => undefined);
  if (!card) return { title: project };
  const { title, description } = card;
  const images = [{ url: links.preview(project, params), alt: title, ...PREVIEW_SIZE }];
  return {
    title,
    description,
    openGraph: { title, description, images, siteName: 'crdlog', type: 'website' },
    twitter: { card: 'summary_large_image' },
    alternates: { types: { 'application/atom+xml': links.feed(project) } },
  };
}
