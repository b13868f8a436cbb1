import { createHash } from 'node:crypto';
import { isUserError } from '../base/error';
import { toJson } from '../base/json';
import { memoiseObject } from '../base/memo';
import { headOf, isKnownTo } from './headers';

export interface Body {
  type: string;
  text: string;
  etag: string;
}

export const textBody = (type: string, text: string): Body => ({
  type: `${type}; charset=utf-8`,
  text,
  // Weak, since the bytes on the wire depend on compression.
  etag: `W/"${createHash('sha256').update(text).digest('base64url').slice(0, 27)}"`,
});

/** A cached report is the same object each time, so it is written out and hashed once. */
export const jsonBody = memoiseObject((value: object): Body => textBody('application/json', toJson(value)));

/** Caches may keep an answer, and must ask whether it still holds: a tag can move, and rules improve. */
export function respond(request: Request, { type, text, etag }: Body, status = 200): Response {
  const headers = { 'content-type': type, etag, 'cache-control': 'no-cache' };
  const unchanged =
    status === 200 && ['GET', 'HEAD'].includes(request.method) && isKnownTo(request.headers.get('if-none-match'), etag);
  return new Response(unchanged ? null : text, { status: unchanged ? 304 : status, headers });
}

export const refusal = (status: number, kind: string, message: string, headers?: HeadersInit): Response =>
  Response.json({ error: { kind, message } }, { status, headers });

/** Turns a `UserError` into its answer. Anything else is a fault, and is left to the server to log. */
export function refusalFor(error: unknown): Response {
  if (!isUserError(error)) throw error;
  const { status, headers } = headOf(error);
  return refusal(status, error.kind, error.message, headers);
}

export const answering = (work: () => Promise<Response>): Promise<Response> => work().catch(refusalFor);
