import { AsyncLocalStorage } from 'node:async_hooks';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { deserialize } from 'node:v8';
import onHeaders from 'on-headers';
import { isKnownTo, RETRY_AFTER } from '../api/headers';
import { isUnavailable, UserError } from '../base/error';
import { isObject } from '../base/json';
import { API_ROOT } from '../client/http';
import { decodeSegments, splitRange } from '../history/links';
import type { ServerBackend } from '../services/queries';
import type { Answers, Topic } from './answers';
import type { Handler } from './front-door';
import { isChange } from './guards';
import type { Answer } from './reader.worker';
import { NO_SUBJECT } from './readers';

/** The reads that are not about the project that their first argument names. */
const OF_ALL_PROJECTS = ['projects', 'projectPage', 'search'];
/** These take a whole release to answer, as comparisons take two. */
const WHOLE_RELEASE = ['snapshot', 'snapshots', 'staleExamples', 'stale-examples'];

function topicOfPath(path: string): Topic {
  const [collection, project, resource = '', ...rest] = path
    .split('/')
    .slice(3)
    .map((step) => decodeSegments(step));
  if (collection !== 'projects' || !project) return { isList: collection === 'projects' };
  const tail = rest.join('/');
  return { project, slow: splitRange(tail) ? tail : WHOLE_RELEASE.includes(resource) ? resource + tail : undefined };
}

function topicOfCall(read: string, [project, first, second]: unknown[]): Topic {
  if (OF_ALL_PROJECTS.includes(read)) return { isList: read === 'projectPage' };
  if (read === 'preview') return { project: String(project), slow: NO_SUBJECT };
  const { from, to } = read === 'report' ? { from: first, to: second } : isObject(first) ? first : {};
  return {
    project: String(project),
    slow: from && to ? `${from}...${to}` : WHOLE_RELEASE.includes(read) ? read + first : undefined,
  };
}

/** A request for a page, for as long as it is being rendered. */
interface Visit {
  left: AbortSignal;
  /** One of its reads was refused for now. */
  isUnavailable: boolean;
}

const visits = new AsyncLocalStorage<Visit>();
/** Not kept with the cached bytes, of which the objects would take several times as many. */
const valueIn = ({ body }: Answer): unknown => deserialize(body);

/** The backend that pages are rendered from. Every read, whatever its name, is passed to the readers. */
export const delegatingBackend = (answers: Answers): ServerBackend =>
  new Proxy({} as ServerBackend, {
    get(_, read: keyof ServerBackend | 'then') {
      // Awaiting an object asks for its `then`.
      if (read === 'then') return undefined;
      return async (...args: unknown[]) => {
        const visit = visits.getStore();
        try {
          return valueIn(
            await answers.get({ read, args }, topicOfCall(read, args), visit?.left ?? new AbortController().signal),
          );
        } catch (error) {
          if (visit && isUnavailable(error)) visit.isUnavailable = true;
          throw visit?.left.aborted ? new UserError('The reader has left.', 'unavailable') : error;
        }
      };
    },
  });

async function serveApiRead(
  answers: Answers,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
  left: AbortSignal,
): Promise<void> {
  const { status, headers, body } = await answers.get(
    { url: url.href, base: String(request.headers['x-forwarded-prefix'] ?? '') },
    topicOfPath(url.pathname),
    left,
  );
  if (status === 200 && isKnownTo(request.headers['if-none-match'], headers.etag))
    response.writeHead(304, headers).end();
  else response.writeHead(status, { ...headers, 'content-length': body.length }).end(body);
}

/** Answers the API's reads itself, and hands the rest to the dashboard. */
export const withReads =
  (answers: Answers, dashboard: Handler): Handler =>
  (request, response) => {
    const leaving = new AbortController();
    response.on('close', () => response.writableFinished || leaving.abort());
    const { 'x-forwarded-proto': scheme, 'x-forwarded-host': host } = request.headers;
    const url = new URL(`${scheme}://${host}${request.url}`);
    // Jobs change by the second, and are one query.
    const isApiRead = url.pathname.startsWith(`${API_ROOT}/`) && !url.pathname.startsWith(`${API_ROOT}/jobs`);
    if (isApiRead && !isChange(request) && request.method !== 'OPTIONS')
      return serveApiRead(answers, url, request, response, leaving.signal).catch(
        (error) => leaving.signal.aborted || Promise.reject(error),
      );

    const visit = { left: leaving.signal, isUnavailable: false };
    // A page cannot set its own status.
    onHeaders(response, () => {
      if (visit.isUnavailable) response.setHeader('Retry-After', RETRY_AFTER).statusCode = 503;
    });
    return visits.run(visit, dashboard, request, response);
  };
