import { answering, respond, textBody } from '@/lib/api/respond';
import { renderBadge } from '@/lib/services/badge';
import { openServices } from '@/lib/services/context';
import { loadHistory } from '@/lib/services/histories';

export const GET = (request: Request, { params }: { params: Promise<{ project: string }> }): Promise<Response> =>
  answering(async () => {
    const { releases } = await loadHistory(await openServices(), (await params).project);
    return respond(request, textBody('image/svg+xml', renderBadge(releases)));
  });
