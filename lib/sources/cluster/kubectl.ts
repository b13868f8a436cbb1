import { execFile } from 'node:child_process';
import { UserError } from '../../base/error';
import { asList, asString, dig, isObject, type Json, type JsonObject } from '../../base/json';
import { shorten } from '../../base/prose';
import { parseJson } from '../../crd/yaml-json';
import type { Collection, Failure } from '../../migrate/plan/types';

const REQUEST_SECONDS = 60;
/** Pages start small and grow towards this size, since one object may be anything from 200 bytes to 1.5 MB. */
const PAGE_BYTES = 2 * 2 ** 20;
const [FIRST_PAGE, LARGEST_PAGE] = [20, 1000];

const CAUSES: [Failure['cause'], RegExp][] = [
  ['webhook', /conversion webhook/],
  ['forbidden', /\(Forbidden\)/],
  ['not-found', /\(NotFound\)/],
  ['unreachable', /Unable to connect|connection to the server|must be logged in|context|configuration/i],
];

function failureOf(stderr: string): Failure {
  const error = shorten(stderr.trim().split('\n').at(-1) || 'kubectl gave no answer', 400);
  return { cause: CAUSES.find(([, pattern]) => pattern.test(error))?.[0] ?? 'other', error };
}

type Answer = { body: Json; bytes: number; failure?: undefined } | { failure: Failure };

/** A cluster through the user's own kubectl. All that it ever runs is `kubectl get --raw`. */
export class Kubectl {
  constructor(readonly context?: string) {}

  get(path: string): Promise<Answer> {
    const flags = this.context === undefined ? [] : [`--context=${this.context}`];
    // kubectl's own --request-timeout would keep it from finding a pod's service account.
    const options = { maxBuffer: 2 ** 29 - 32, timeout: REQUEST_SECONDS * 1000 };
    return new Promise((resolve, reject) => {
      const child = execFile('kubectl', ['get', '--raw', path, ...flags], options, (error, stdout, stderr) => {
        if (error?.code === 'ENOENT')
          return reject(
            new UserError(
              'The kubectl program was not found. Install it, or plan without a cluster with --from TAG.',
              'unavailable',
            ),
          );
        if (error?.killed)
          return resolve({ failure: { cause: 'unreachable', error: `no answer within ${REQUEST_SECONDS} s` } });
        if (error) return resolve({ failure: failureOf(stderr) });
        try {
          resolve({ body: parseJson(stdout), bytes: stdout.length });
        } catch {
          resolve({ failure: { cause: 'unreachable', error: 'the answer is not that of an API server' } });
        }
      });
      child.stdin?.end();
    });
  }

  /** Hands the objects of all namespaces over a page at a time, until `onPage` answers false. */
  async list(
    { group, version, plural }: Collection,
    onPage: (objects: JsonObject[]) => unknown,
    selector: Record<string, string> = {},
  ): Promise<Failure | undefined> {
    const path = `/apis/${[group, version, plural].map(encodeURIComponent).join('/')}`;
    let [limit, next] = [FIRST_PAGE, ''];
    do {
      const answer = await this.get(
        `${path}?${new URLSearchParams({ ...selector, limit: String(limit), continue: next })}`,
      );
      if (answer.failure) return answer.failure;
      const objects = asList(dig(answer.body, 'items')).filter(isObject);
      if (onPage(objects) === false) return undefined;
      next = asString(dig(answer.body, 'metadata', 'continue')) ?? '';
      const fitting = Math.ceil((PAGE_BYTES * objects.length) / answer.bytes);
      limit = Math.min(Math.max(fitting, FIRST_PAGE), limit * 10, LARGEST_PAGE);
    } while (next);
    return undefined;
  }
}
