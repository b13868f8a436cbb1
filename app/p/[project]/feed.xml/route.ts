import { originOf } from '@/app/_site/origin';
import { serverBackend } from '@/app/_site/server';
import { answering, respond, textBody } from '@/lib/api/respond';

export const GET = (request: Request, { params }: { params: Promise<{ project: string }> }): Promise<Response> =>
  answering(async () => {
    const feed = await (await serverBackend()).feed((await params).project, originOf(request.headers));
    return respond(request, textBody('application/atom+xml', feed));
  });
