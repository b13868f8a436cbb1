import { serverBackend } from '@/app/_site/server';
import { answering } from '@/lib/api/respond';
import { readCompareParams } from '@/lib/history/links';

export const GET = (request: Request, { params }: { params: Promise<{ project: string }> }): Promise<Response> =>
  answering(async () => {
    const query = new URL(request.url).searchParams;
    const tags = { from: query.get('from') ?? undefined, to: query.get('to') ?? undefined };
    const [{ project }, backend] = [await params, await serverBackend()];
    const card = await backend.card(project, { ...readCompareParams(query), ...tags });
    return new Response(await backend.preview(project, card), {
      headers: { 'content-type': 'image/png', 'cache-control': 'public, max-age=3600' },
    });
  });
