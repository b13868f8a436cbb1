import type { Job } from '../history/job';
import type { Project } from '../history/types';
import { API_ROOT, fetchJson, projectUrl } from './http';

/** A request that changes a server. An exported site has none. */
export interface ChangeRequest {
  method: 'POST' | 'PUT' | 'DELETE';
  url: string;
  body?: object;
}

export const changes = {
  add: (body: { repo: string; name?: string; globs?: Project['globs'] }): ChangeRequest => ({
    method: 'POST',
    url: `${API_ROOT}/projects`,
    body: { ...body, keepGlobs: true },
  }),
  addExample: (): ChangeRequest => ({ method: 'POST', url: `${API_ROOT}/example` }),
  addAlternative: (project: string, label: string): ChangeRequest => ({
    method: 'POST',
    url: `${projectUrl(project)}/alternatives`,
    body: { label },
  }),
  sync: (project: string): ChangeRequest => ({ method: 'POST', url: `${projectUrl(project)}/sync` }),
  setGlobs: (project: string, body: Project['globs']): ChangeRequest => ({
    method: 'PUT',
    url: `${projectUrl(project)}/globs`,
    body,
  }),
  remove: (project: string): ChangeRequest => ({ method: 'DELETE', url: projectUrl(project) }),
  cancel: (job: number): ChangeRequest => ({ method: 'DELETE', url: `${API_ROOT}/jobs/${job}` }),
};

/** `root` is the site's sub-path, or nothing. */
export const sendChange = (
  root: string,
  { method, url, body = {} }: ChangeRequest,
  token: string | null,
): Promise<unknown> =>
  fetchJson(root + url, {
    method,
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: method === 'DELETE' ? undefined : JSON.stringify(body),
  });

export const fetchJobs = async (root: string): Promise<Job[]> =>
  (await fetchJson<{ jobs: Job[] }>(`${root}${API_ROOT}/jobs`)).jobs;
