import { randomBytes } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import compression from 'compression';
import { headOf } from '../api/headers';
import { isUserError, UserError } from '../base/error';
import { basePathOf } from '../history/base-path';
import { addressOf, type Refusal, refusalOf } from './guards';
import { createRateLimit } from './rate-limit';
import type { Settings } from './settings';
import { leaveSubPath } from './sub-path';

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface FrontDoorOptions {
  settings: Settings;
  /** Serves whatever the guards let through. */
  handle: Handler;
  /** Rejects when the server cannot do its job. */
  checkHealth: () => Promise<unknown>;
  onError: (error: unknown) => void;
}

/** Styles may be inline because Monaco and the virtualised rows set theirs so. */
const contentSecurityPolicy = (nonce: string): string =>
  [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');

/** Next takes the nonce for its own scripts from the request's copy of the policy. */
function applySecurityHeaders(request: IncomingMessage, response: ServerResponse): void {
  const nonce = randomBytes(16).toString('base64');
  const policy = contentSecurityPolicy(nonce);
  Object.assign(request.headers, { 'content-security-policy': policy, 'x-nonce': nonce });
  response.setHeader('Content-Security-Policy', policy);
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Referrer-Policy', 'same-origin');
}

/** Pages build absolute links from these headers, so no client gets to choose them. */
function stateOwnAddress(request: IncomingMessage, { publicUrl }: Settings): void {
  const address = publicUrl ?? addressOf(request);
  request.headers['x-forwarded-host'] = address?.host;
  request.headers['x-forwarded-proto'] = address?.protocol.slice(0, -1);
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: object,
  headers?: Record<string, string>,
): void {
  response.writeHead(status, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store', ...headers });
  response.end(`${JSON.stringify(body)}\n`);
}

/** Closing the connection spares reading the rest of a refused body. */
const refuse = (response: ServerResponse, { status, kind, message, headers }: Refusal): void =>
  sendJson(response, status, { error: { kind, message } }, { ...headers, Connection: 'close' });

// The middleware is typed for Express and uses nothing beyond Node's own request and response.
const compress = promisify(
  compression() as (request: IncomingMessage, response: ServerResponse, done: () => void) => void,
);

/** Everything that happens to a request before the dashboard sees it. */
export function createFrontDoor({ settings, handle, checkHealth, onError }: FrontDoorOptions): RequestListener {
  const checkRate = createRateLimit(settings);

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    applySecurityHeaders(request, response);
    leaveSubPath(request, response, basePathOf(settings.publicUrl));
    // Ahead of the guards: a probe calls by any address, as often as it likes, and learns nothing.
    if (request.url === '/healthz') {
      await checkHealth();
      return sendJson(response, 200, { status: 'ok' });
    }
    const refusal = (await checkRate(request)) ?? refusalOf(request, settings);
    if (refusal) return refuse(response, refusal);
    stateOwnAddress(request, settings);
    await compress(request, response);
    return handle(request, response);
  }

  return (request, response) =>
    serve(request, response).catch((error) => {
      if (!isUserError(error)) onError(error);
      const failure = isUserError(error) ? error : new UserError('The server failed. Its log says why.', 'unavailable');
      if (response.headersSent) response.destroy();
      else refuse(response, { ...headOf(failure), kind: failure.kind, message: failure.message });
    });
}
