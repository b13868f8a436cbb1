import { serverBackend } from '@/app/_site/server';
import { answering, respond, textBody } from '@/lib/api/respond';

export const GET = (request: Request, { params }: { params: Promise<{ project: string }> }): Promise<Response> =>
  answering(async () => {
    const badge = await (await serverBackend()).badge((await params).project);
    return respond(request, textBody('image/svg+xml', badge));
  });
