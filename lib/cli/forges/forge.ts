import { UserError } from '../../base/error';
import { asList, asString, dig, type Json, toJson } from '../../base/json';

/** The comments of one pull request. Both forges list them, add one and edit one in the same way. */
export interface Thread {
  /** Where comments are listed and added. */
  url: string;
  editUrl(id: string): string;
  editMethod: 'PATCH' | 'PUT';
  headers: Record<string, string>;
  /** What a refusal most likely means, and what to do. */
  advice: string;
}

/** A CI job, as its environment describes it. */
export interface Job {
  /** The commit that the pull request is to be merged into, or that the branch was at before a push. */
  base?: string;
  /** Absent outside a pull request, and without a token. */
  thread?: Thread;
  /** The file that the job's summary is read from. */
  summaryFile?: string;
  /** How the gate's findings reach the forge: printed, or in a file that the job uploads. */
  annotations: { format: 'github' | 'gitlab'; file?: string };
}

const PAGE_SIZE = 100;
const MAX_PAGES = 30;
const TIME_LIMIT_MS = 30_000;

/** A new branch has no commit before it, for which forges give zeros. */
export const commitIn = (text: string | undefined): string | undefined =>
  /[1-9a-f]/.test(text ?? '') ? text : undefined;

async function ask({ headers, advice }: Thread, method: string, url: string, body?: string): Promise<Json> {
  const response = await fetch(url, {
    method,
    headers: { ...headers, 'content-type': 'application/json' },
    body: body === undefined ? undefined : toJson({ body }),
    // A token is for its own host alone.
    redirect: 'error',
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  }).catch((error: Error) => {
    throw new UserError(`Cannot reach ${new URL(url).host}: ${error.message}.`, 'unavailable');
  });
  if (response.ok) return response.json();
  const isRefusal = [401, 403, 404].includes(response.status);
  throw new UserError(
    `${new URL(url).host} answered ${response.status}.${isRefusal ? ` ${advice}` : ''}`,
    'unavailable',
  );
}

async function findComment(thread: Thread, marker: string): Promise<Json | undefined> {
  for (let page = 1; page <= MAX_PAGES; page++) {
    const comments = asList(await ask(thread, 'GET', `${thread.url}?per_page=${PAGE_SIZE}&page=${page}`));
    // A reply that quotes the comment has the marker too, but not at the start of its last line.
    const found = comments.find((comment) => asString(dig(comment, 'body'))?.trimEnd().endsWith(`\n${marker}`));
    if (found || comments.length < PAGE_SIZE) return found;
  }
  return undefined;
}

/** Keeps one comment for each `name`. With `isNews` false it only edits one that is there. */
export async function keepComment(thread: Thread, name: string, markdown: string, isNews: boolean): Promise<void> {
  const marker = `<!-- crdlog ${encodeURIComponent(name).replaceAll('-', '%2D')} -->`;
  const body = `${markdown.trimEnd()}\n\n${marker}`;
  const found = await findComment(thread, marker);
  if (found && dig(found, 'body') !== body)
    await ask(thread, thread.editMethod, thread.editUrl(String(dig(found, 'id'))), body);
  else if (!found && isNews) await ask(thread, 'POST', thread.url, body);
}
