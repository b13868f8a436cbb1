import { ImageResponse } from 'next/og';
import { compareCard } from '@/app/_site/cards';
import { PREVIEW_SIZE, serverBackend } from '@/app/_site/server';
import { answering } from '@/lib/api/respond';
import { type Card, projectCard, releaseCard } from '@/lib/history/describe';
import { readCompareParams } from '@/lib/history/links';
import { findRelease } from '@/lib/history/tags';
import { Preview } from './preview';

async function cardOf(project: string, query: URLSearchParams): Promise<Card> {
  const backend = await serverBackend();
  const [from, to, params] = [query.get('from'), query.get('to'), readCompareParams(query)];
  if (from && to) return compareCard(backend, project, from, to, params);
  const timeline = await backend.timeline(project);
  return to ? releaseCard(project, findRelease(timeline, to), params) : projectCard(project, timeline.releases);
}

export const GET = (request: Request, { params }: { params: Promise<{ project: string }> }): Promise<Response> =>
  answering(async () => {
    const card = await cardOf((await params).project, new URL(request.url).searchParams);
    return new ImageResponse(<Preview card={card} />, {
      ...PREVIEW_SIZE,
      headers: { 'cache-control': 'public, max-age=3600' },
    });
  });
