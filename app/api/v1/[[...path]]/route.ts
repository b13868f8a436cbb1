import { originOf } from '@/app/_site/origin';
import { api } from '@/lib/api/router';
import { openServices } from '@/lib/services/context';
import { storeBackend } from '@/lib/services/queries';

async function handle(request: Request): Promise<Response> {
  const services = await openServices();
  return api.fetch(request, { services, backend: storeBackend(services), origin: originOf(request.headers) });
}

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
