import { ImageResponse } from 'next/og';
import { PREVIEW_SIZE, serverBackend } from '@/app/_site/server';
import { answering } from '@/lib/api/respond';
import { readCompareParams } from '@/lib/history/links';
import { Preview } from './preview';

export const GET = (request: Request, { params }: { params: Promise<{ project: string }> }): Promise<Response> =>
  answering(async () => {
    const query = new URL(request.url).searchParams;
    const tags = { from: query.get('from') ?? undefined, to: query.get('to') ?? undefined };
    const card = await (await serverBackend()).card((await params).project, { ...readCompareParams(query), ...tags });
    return new ImageResponse(<Preview card={card} />, {
      ...PREVIEW_SIZE,
      headers: { 'cache-control': 'public, max-age=3600' },
    });
  });
