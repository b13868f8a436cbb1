import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { UserError } from '../base/error';
import { dig, type Json } from '../base/json';
import { API_ROOT } from '../client/http';
import type { Job } from '../history/job';
import type { Services } from '../services/context';
import { enqueueSync, projectsOfRepository } from '../services/jobs';

/** A push lists its commits and their files, so it can be far larger than any other request. */
export const MAX_WEBHOOK_BYTES = 5 * 2 ** 20;

export const isWebhook = ({ method, url = '' }: IncomingMessage): boolean =>
  method === 'POST' && url.split('?')[0] === `${API_ROOT}/webhook`;

function isSigned({ headers }: IncomingMessage, body: Buffer, secret: string): boolean {
  const given = /^sha256=([\da-f]{64})$/i.exec(String(headers['x-hub-signature-256']))?.[1];
  return !!given && timingSafeEqual(Buffer.from(given, 'hex'), createHmac('sha256', secret).update(body).digest());
}

/** GitHub sends its JSON as a form field unless it is told otherwise. */
function payloadOf(text: string): Json {
  try {
    return JSON.parse(text.startsWith('payload=') ? (new URLSearchParams(text).get('payload') ?? '') : text);
  } catch {
    throw new UserError('The body is not JSON. To send any other, name the project: /api/v1/webhook?project=NAME.');
  }
}

/** Queues a sync of the project that the address names, or else of those of the repository that the event is about. */
export async function receiveWebhook(
  services: Services,
  secret: string | undefined,
  request: IncomingMessage,
): Promise<Job[]> {
  if (!secret) throw new UserError('Webhooks are off. To take them, set CRDLOG_WEBHOOK_SECRET.', 'forbidden');
  const body = await buffer(request);
  if (!isSigned(request, body, secret))
    throw new UserError(
      'X-Hub-Signature-256 is not the signature of this body under CRDLOG_WEBHOOK_SECRET.',
      'forbidden',
    );
  const named = new URLSearchParams(request.url?.split('?')[1]).get('project');
  if (named) return [await enqueueSync(services, named)];
  const payload = payloadOf(body.toString());
  const urls = ['clone_url', 'ssh_url']
    .map((key) => dig(payload, 'repository', key))
    .filter((url) => typeof url === 'string');
  const jobs: Job[] = [];
  for (const name of await projectsOfRepository(services, urls)) jobs.push(await enqueueSync(services, name));
  return jobs;
}
