import { originOf } from '@/app/_site/origin';
import { answering, respond, textBody } from '@/lib/api/respond';
import { links } from '@/lib/history/links';
import { openServices } from '@/lib/services/context';
import { renderFeed } from '@/lib/services/feed';
import { loadHistory } from '@/lib/services/histories';

export const GET = (request: Request, { params }: { params: Promise<{ project: string }> }): Promise<Response> =>
  answering(async () => {
    const { project } = await params;
    const page = (href: string): string => originOf(request.headers) + href;
    const feed = await renderFeed(await loadHistory(await openServices(), project), {
      self: page(links.feed(project)),
      page,
    });
    return respond(request, textBody('application/atom+xml', feed));
  });
