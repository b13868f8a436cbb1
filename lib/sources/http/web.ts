import { STATUS_CODES } from 'node:http';
import { unescape as percentDecoded } from 'node:querystring';
import { setTimeout } from 'node:timers/promises';
import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { isUserError, UserError } from '../../base/error';
import { inMib, LIMITS } from '../../base/limits';
import { isLoopback } from '../../base/loopback';
import { isListed } from '../../base/remote';
import { DeliveryError } from '../source';

const MAX_REDIRECTS = 10;
const MAX_RETRIES = 4;
const LONGEST_WAIT_SECONDS = 60;
const SILENCE_MS = 60_000;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const PASSING_STATUSES = new Set([429, 502, 503, 504]);
const PASSING_FAULTS = new Set(['ECONNRESET', 'UND_ERR_SOCKET']);

/** The value of an Authorization header, and the only origin that may see it. */
export interface Authorization {
  origin: string;
  value: string;
}

export interface Question {
  method?: 'GET' | 'HEAD' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  authorization?: Authorization;
  /** In bytes. */
  limit?: number;
}

export interface Answer {
  /** Where the redirects ended. */
  url: URL;
  status: number;
  header(name: string): string | undefined;
  /** Empty unless the status is 200. */
  body: Buffer;
}

export interface WebRules {
  allowedHosts?: readonly string[];
  /** The user asked for plain HTTP, by writing it in the address. */
  plainHttp: boolean;
}

/** A URL for messages. A query can hold a signature, which is as good as a password. */
export const shown = (url: URL): string => `${url.origin}${url.pathname}`;

export const basic = (user: string, password: string): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

/** The user name and password that are written in a URL. */
export function authorizationIn({ origin, username, password }: URL): Authorization | undefined {
  return username || password
    ? { origin, value: basic(percentDecoded(username), percentDecoded(password)) }
    : undefined;
}

/** Throws unless a request may go to the URL. Every request comes through here, also each redirect. */
export function admit(url: URL, { allowedHosts, plainHttp }: WebRules): void {
  if (allowedHosts && !isListed(url.host, allowedHosts))
    throw new UserError(
      `This server does not download from ${url.host || url.protocol}. Its operator can add that host to CRDLOG_GIT_HOSTS.`,
      'forbidden',
    );
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && (plainHttp || isLoopback(url.hostname))))
    throw new UserError(
      `The download leads to ${url.protocol}//${url.host}${url.pathname}, which is not HTTPS. Plain HTTP is used only for an address that asks for it, such as helm+http://HOST/PATH/CHART or oci+http://HOST/PATH.`,
      'forbidden',
    );
}

/** Retry-After holds seconds or a date. Without it, each wait is twice the last. */
function secondsToWait(retryAfter: string | undefined, attempt: number): number {
  const asked = /^\d+$/.test(retryAfter ?? '')
    ? Number(retryAfter)
    : (Date.parse(retryAfter ?? '') - Date.now()) / 1000;
  return Number.isNaN(asked) ? 2 ** attempt / 4 : Math.max(asked, 0);
}

const timeLimitSeconds = (): number => Number(process.env.CRDLOG_DOWNLOAD_TIMEOUT) || 300;

function unreachable(url: URL, error: NodeJS.ErrnoException): UserError {
  const reason =
    error.name === 'TimeoutError'
      ? `it did not finish within ${timeLimitSeconds()} seconds (CRDLOG_DOWNLOAD_TIMEOUT sets the limit)`
      : error.code?.startsWith('ERR_SSL_')
        ? 'it does not speak HTTPS'
        : error.message || error.code;
  const advice = /CERT|SIGNATURE|ISSUER/.test(error.code ?? '')
    ? 'NODE_EXTRA_CA_CERTS can name a file with your own certificate authority.'
    : 'Check the address, your network and HTTPS_PROXY.';
  return Object.assign(new UserError(`Cannot reach ${shown(url)}: ${reason}. ${advice}`, 'unavailable'), {
    cause: error,
  });
}

export interface Expectation {
  /** How to give credentials. */
  login?: string;
  /** It is one release's file. Object stores answer 403 for a file that is not there, which must not end a sync. */
  isOneOfMany?: boolean;
}

/** The error for an answer other than 200. */
export function refusalOf(
  { status, header }: Answer,
  url: URL,
  { login = '', isOneOfMany }: Expectation = {},
): UserError {
  const answered = `${shown(url)} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status === 404 || status === 410 || (status === 403 && isOneOfMany))
    return new DeliveryError(`${answered}. Check the address.`, 'not-published');
  const wait = Math.ceil(secondsToWait(header('retry-after'), MAX_RETRIES) / 60);
  const advice =
    status === 401 || status === 403
      ? `It may be private, or not exist. ${login}`
      : `Try again ${wait > 1 ? `in ${wait} minutes` : 'later'}.`;
  return new UserError(`${answered}. ${advice}`.trim(), 'unavailable');
}

async function bodyOf({ body, headers }: Dispatcher.ResponseData, url: URL, limit: number): Promise<Buffer> {
  const refusal = `${shown(url)} is larger than the limit of ${inMib(limit)}.`;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (Math.max(size, Number(headers['content-length']) || 0) > limit) throw new DeliveryError(refusal, 'oversized');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** HTTP under the rules that hold for every download: proxies, limits, the allow-list, and care with credentials. */
export class Web {
  private readonly dispatcher = new EnvHttpProxyAgent({
    noProxy: process.env.no_proxy ?? process.env.NO_PROXY ?? 'localhost,127.0.0.1,[::1]',
    // Many proxies allow CONNECT only to port 443.
    proxyTunnel: false,
    headersTimeout: SILENCE_MS,
    bodyTimeout: SILENCE_MS,
  } as EnvHttpProxyAgent.Options);

  constructor(private readonly rules: WebRules) {}

  /** Follows redirects, and waits when the server asks for it. Any other status is the caller's to judge. */
  async ask(start: URL, question: Question = {}): Promise<Answer> {
    for (let url = start, hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const answer = await this.askPatiently(url, question);
      const location = answer.header('location');
      // A body may hold credentials, so it is never sent on.
      if (!REDIRECTS.has(answer.status) || !location || question.body || !URL.canParse(location, url.href))
        return answer;
      url = new URL(location, url);
    }
    throw new UserError(
      `${shown(start)} redirects more than ${MAX_REDIRECTS} times. Check the address.`,
      'unavailable',
    );
  }

  private async askPatiently(url: URL, question: Question): Promise<Answer> {
    admit(url, this.rules);
    for (let attempt = 0; ; attempt++) {
      const isLast = attempt === MAX_RETRIES;
      const answer = await this.askOnce(url, question).catch((error: NodeJS.ErrnoException) => {
        if (isUserError(error)) throw error;
        if (isLast || !PASSING_FAULTS.has(error.code ?? '')) throw unreachable(url, error);
      });
      const seconds = secondsToWait(answer?.header('retry-after'), attempt);
      if (answer && (isLast || !PASSING_STATUSES.has(answer.status) || seconds > LONGEST_WAIT_SECONDS)) return answer;
      await setTimeout(seconds * 1000);
    }
  }

  private async askOnce(url: URL, { method = 'GET', headers, body, authorization, limit }: Question): Promise<Answer> {
    const response = await request(`${shown(url)}${url.search}`, {
      method,
      body,
      headers: {
        'user-agent': 'crdlog',
        ...headers,
        ...(authorization?.origin === url.origin && { authorization: authorization.value }),
      },
      dispatcher: this.dispatcher,
      signal: AbortSignal.timeout(timeLimitSeconds() * 1000),
    });
    const status = response.statusCode;
    if (status !== 200) await response.body.dump();
    return {
      url,
      status,
      header: (name) => [response.headers[name] ?? []].flat().join(', ') || undefined,
      body: status === 200 ? await bodyOf(response, url, limit ?? LIMITS.downloadBytes) : Buffer.alloc(0),
    };
  }
}
