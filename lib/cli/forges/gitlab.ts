import { commitIn, type Job, type Thread } from './forge';

export function gitlabJob(env: NodeJS.ProcessEnv): Job | undefined {
  if (env.GITLAB_CI !== 'true') return undefined;
  const url = `${env.CI_API_V4_URL}/projects/${env.CI_MERGE_REQUEST_PROJECT_ID}/merge_requests/${env.CI_MERGE_REQUEST_IID}/notes`;
  const thread: Thread = {
    url,
    editUrl: (id) => `${url}/${id}`,
    editMethod: 'PUT',
    headers: { 'private-token': env.CRDLOG_TOKEN ?? '' },
    advice: "Set `CRDLOG_TOKEN` to an access token with the scope `api`. A job's own token cannot comment.",
  };
  // Only a pipeline on the merged result has the first, and its checkout holds all of that commit.
  const bases = [env.CI_MERGE_REQUEST_TARGET_BRANCH_SHA, env.CI_MERGE_REQUEST_DIFF_BASE_SHA, env.CI_COMMIT_BEFORE_SHA];
  return {
    base: bases.find(commitIn),
    thread: env.CI_MERGE_REQUEST_IID && env.CRDLOG_TOKEN ? thread : undefined,
    summaryFile: 'crdlog.md',
    annotations: { format: 'gitlab', file: 'crdlog.json' },
  };
}
