import { UserError } from '../base/error';
import { parseJson } from '../crd/yaml-json';
import type { Backend, ComparisonQuery } from '../history/backend';
import { encodeRange, encodeTag, queryString } from '../history/links';

export const API_ROOT = '/api/v1';

const KINDS: Record<number, UserError['kind']> = { 403: 'forbidden', 404: 'not-found' };

/** The server wants its token for this request. */
export class TokenNeeded extends UserError {}

/** Fetches JSON. A refusal becomes a `UserError` with the server's own message. */
export async function fetchJson<T>(url: string, init?: RequestInit): Promise<T> {
  const response = await fetch(url, init).catch(() => {
    throw new UserError('The server did not answer. Check that it is running, then try again.', 'unavailable');
  });
  if (!response.ok) {
    const body = (await response.json().catch(() => ({}))) as { error?: { message?: string } };
    const message = body.error?.message ?? `The server answered ${response.status}. Try again in a moment.`;
    if (response.status === 401) throw new TokenNeeded(message, 'forbidden');
    throw new UserError(message, KINDS[response.status] ?? (response.status < 429 ? 'invalid' : 'unavailable'));
  }
  return parseJson(await response.text()) as T;
}

export const projectUrl = (project: string): string => `${API_ROOT}/projects/${encodeURIComponent(project)}`;

const releaseUrl = (project: string, tag: string): string => `${projectUrl(project)}/releases/${encodeTag(tag)}`;

const atTag = (project: string, resource: string, tag: string, query: object = {}): string =>
  `${projectUrl(project)}/${resource}/${encodeTag(tag)}${queryString(query)}`;

const compareUrl = (project: string, from: string, to: string): string =>
  `${projectUrl(project)}/compare/${encodeRange(from, to)}`;

const partUrl = (project: string, part: string, { from, to, ...query }: ComparisonQuery): string =>
  `${projectUrl(project)}/${part}/${encodeRange(from, to)}${queryString(query)}`;

/** Where the API has a version's JSON Schema, for editors to fetch. */
export const jsonSchemaUrl = (project: string, tag: string, crd: string, version: string): string =>
  atTag(project, 'json-schemas', tag, { crd, version });

/** The backend of a page that a crdlog server serves. */
export const httpBackend = (origin = ''): Backend => {
  const get = <T>(path: string): Promise<T> => fetchJson<T>(origin + path);
  const list = async <K extends string, T>(key: K, path: string): Promise<T[]> =>
    (await get<Record<K, T[]>>(path))[key];
  return {
    projects: () => list('projects', `${API_ROOT}/projects`),
    projectPage: (query) => get(`${API_ROOT}/projects${queryString(query)}`),
    releases: (project) => get(`${projectUrl(project)}/releases`),
    timeline: (project) => get(`${projectUrl(project)}/timeline`),
    timelineWindow: (project, filter) => get(`${projectUrl(project)}/timeline-window${queryString(filter)}`),
    release: (project, tag) => get(releaseUrl(project, tag)),
    snapshot: (project, tag) => get(atTag(project, 'snapshots', tag)),
    definition: (project, tag, crd) => get(atTag(project, 'definitions', tag, { crd })),
    arrivals: (project, tag, crd, version) => list('arrivals', atTag(project, 'arrivals', tag, { crd, version })),
    staleExamples: (project, tag) => list('examples', atTag(project, 'stale-examples', tag)),
    pastChanges: (project, tag) => list('changes', atTag(project, 'past-changes', tag)),
    lint: (project, tag, kubernetes) => get(atTag(project, 'lint', tag, { kubernetes })),
    report: (project, from, to, kubernetes) => get(compareUrl(project, from, to) + queryString({ kubernetes })),
    versionReport: (project, { from, to, ...versions }) => get(compareUrl(project, from, to) + queryString(versions)),
    overview: (project, query) => get(partUrl(project, 'overview', query)),
    definitionReport: (project, query) => get(partUrl(project, 'definition-report', query)),
    fieldHistory: (project, crd, path) => get(`${projectUrl(project)}/blame${queryString({ crd, path })}`),
    search: (q, project) => list('hits', `${API_ROOT}/search${queryString({ q, project })}`),
  };
};
