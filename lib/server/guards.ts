import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isLoopback } from '../base/loopback';
import type { Settings } from './settings';
import { isWebhook, MAX_WEBHOOK_BYTES } from './webhook';

export const MAX_BODY_BYTES = 64 * 1024;

export interface Refusal {
  status: number;
  kind: string;
  message: string;
  headers?: Record<string, string>;
}

type Guard = (request: IncomingMessage, settings: Settings) => Refusal | undefined;

const forbidden = (message: string): Refusal => ({ status: 403, kind: 'forbidden', message });

export const isChange = ({ method }: IncomingMessage): boolean =>
  method !== 'GET' && method !== 'HEAD' && method !== 'OPTIONS';

/** The Host header as a URL, unless it holds more than a name and a port. */
export function addressOf({ headers: { host = '' } }: IncomingMessage): URL | null {
  return /^[\w.:[\]-]+$/.test(host) ? URL.parse(`http://${host}`) : null;
}

/** A page that points its own name at 127.0.0.1 still sends that name. */
const checkHost: Guard = (request, { host, publicUrl }) => {
  const address = addressOf(request);
  if (!address || !request.url?.startsWith('/'))
    return { status: 400, kind: 'invalid', message: 'The request needs a path and a valid Host header.' };
  if (!isLoopback(host) || isLoopback(address.hostname) || address.hostname === publicUrl?.hostname) return undefined;
  return forbidden('This server does not answer to that host name. To serve it under a name, set CRDLOG_URL.');
};

/** Through a proxy, every stranger would pass for this machine's user. */
const checkProxy: Guard = ({ headers }, { hosted }) => {
  const isProxied = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'].some((name) => name in headers);
  if (hosted || !isProxied) return undefined;
  return forbidden('This request came through a proxy. To host crdlog behind one, set CRDLOG_URL to its address.');
};

const checkOrigin: Guard = (request, { hosted, publicUrl }) => {
  if (hosted && !isChange(request)) return undefined;
  const { origin, 'sec-fetch-site': site = 'none' } = request.headers;
  const isOwn = origin
    ? origin === publicUrl?.origin || URL.parse(origin)?.host === addressOf(request)?.host
    : !isChange(request) || site === 'same-origin' || site === 'none';
  return isOwn ? undefined : forbidden('Requests from other sites are refused.');
};

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

const checkToken: Guard = (request, { hosted, token }) => {
  // A webhook has a signature instead.
  if (!isChange(request) || isWebhook(request) || (!hosted && !token)) return undefined;
  if (!token) return forbidden('This server is read-only. To allow changes, start it with CRDLOG_TOKEN set.');
  const given = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  if (given && timingSafeEqual(digest(given), digest(token))) return undefined;
  const message = given ? 'That is not the token of this server.' : "Changes need this server's token (CRDLOG_TOKEN).";
  return { status: 401, kind: 'unauthorized', message, headers: { 'WWW-Authenticate': 'Bearer' } };
};

/** Node hands on no more than the declared length, so a body is judged before any of it is read. */
const checkSize: Guard = (request) => {
  const { headers } = request;
  const limit = isWebhook(request) ? MAX_WEBHOOK_BYTES : MAX_BODY_BYTES;
  if (headers['transfer-encoding'])
    return { status: 411, kind: 'invalid', message: 'A request with a body needs a Content-Length header.' };
  if (Number(headers['content-length'] ?? 0) <= limit) return undefined;
  return { status: 413, kind: 'invalid', message: `A request body may hold at most ${limit} bytes.` };
};

const GUARDS = [checkHost, checkProxy, checkOrigin, checkToken, checkSize];

/** The first reason not to serve a request. */
export const refusalOf: Guard = (request, settings) =>
  GUARDS.reduce<Refusal | undefined>((refusal, guard) => refusal ?? guard(request, settings), undefined);
