import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { isChange, type Refusal } from './guards';
import type { Settings } from './settings';

/** A change counts as this many reads, which also slows the guessing of tokens. */
export const CHANGE_COST = 20;

/** Only the entries that our own proxies appended to X-Forwarded-For can be believed. */
function clientOf({ headers, socket }: IncomingMessage, proxies: number): string {
  const forwarded = String(headers['x-forwarded-for'] ?? '').match(/[^\s,]+/g) ?? [];
  const client = (proxies > 0 && forwarded.at(-proxies)) || (socket.remoteAddress ?? '');
  if (!ipaddr.isValid(client)) return client;
  // One IPv6 subscriber has a whole /64.
  return ipaddr.process(client).toByteArray().slice(0, 8).join('.');
}

export function createRateLimit(settings: Settings): (request: IncomingMessage) => Promise<Refusal | undefined> {
  const { requestsPerMinute, proxies } = settings;
  const limiter = new RateLimiterMemory({ points: requestsPerMinute, duration: 60 });

  function tooMany({ msBeforeNext }: RateLimiterRes): Refusal {
    const seconds = Math.ceil(msBeforeNext / 1000);
    return {
      status: 429,
      kind: 'unavailable',
      message: `Too many requests: the limit is ${requestsPerMinute} a minute. Try again in ${seconds} s.`,
      headers: { 'Retry-After': String(seconds) },
    };
  }

  return async (request) => {
    if (requestsPerMinute === 0) return undefined;
    const cost = isChange(request) ? Math.min(CHANGE_COST, requestsPerMinute) : 1;
    return limiter.consume(clientOf(request, proxies), cost).then(() => undefined, tooMany);
  };
}
