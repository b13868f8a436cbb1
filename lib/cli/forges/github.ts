import { readFileSync } from 'node:fs';
import { asString, dig, type Json } from '../../base/json';
import { commitIn, type Job, type Thread } from './forge';

export function githubJob(env: NodeJS.ProcessEnv): Job | undefined {
  if (env.GITHUB_ACTIONS !== 'true') return undefined;
  const event: Json = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : {};
  const number = dig(event, 'pull_request', 'number');
  const issues = `${env.GITHUB_API_URL}/repos/${env.GITHUB_REPOSITORY}/issues`;
  const thread: Thread = {
    url: `${issues}/${number}/comments`,
    editUrl: (id) => `${issues}/comments/${id}`,
    editMethod: 'PATCH',
    headers: { authorization: `Bearer ${env.CRDLOG_TOKEN}`, accept: 'application/vnd.github+json' },
    advice: 'Give the job `pull-requests: write`. A pull request from a fork never has that.',
  };
  // The checkout is a merge with the branch as it is now, which may be past the commit that the event names.
  const target = env.GITHUB_BASE_REF ? `origin/${env.GITHUB_BASE_REF}` : undefined;
  return {
    base: target ?? asString(dig(event, 'merge_group', 'base_sha')) ?? commitIn(asString(dig(event, 'before'))),
    thread: number && env.CRDLOG_TOKEN ? thread : undefined,
    summaryFile: env.GITHUB_STEP_SUMMARY,
    annotations: { format: 'github' },
  };
}
