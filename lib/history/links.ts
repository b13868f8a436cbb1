import { type Kubernetes, readKubernetes } from '../admission/kubernetes';
import { SEVERITIES, type Severity } from '../rules/finding';
import type { ProjectQuery } from './project-list';
import type { TrackFilter } from './timeline';

/** Stands for the highest full release. A page that is asked for it redirects to that release's tag. */
export const LATEST = 'latest';

export const COMPARE_VIEWS = ['tree', 'yaml', 'notes', 'check', 'plan', 'install'] as const;
export const RELEASE_VIEWS = ['schema', 'sample', 'install', 'sources', 'examples'] as const;
export const LAYOUTS = ['split', 'unified'] as const;
export const FOLDS = ['quiet', 'patches', 'prereleases'] as const;
export type CompareView = (typeof COMPARE_VIEWS)[number];
export type ReleaseView = (typeof RELEASE_VIEWS)[number];
export type Layout = (typeof LAYOUTS)[number];
export type Fold = (typeof FOLDS)[number];

/** A definition, one of its API versions and a field, as far as they are chosen. */
export interface PageSelection {
  crd?: string;
  version?: string;
  path?: string;
}

export interface CompareParams extends PageSelection {
  /** With `version`, compares two API versions: `version` at `from` with this one at `to`. */
  against?: string;
  /** Compares the two API versions within the release on this side. */
  side?: 'from' | 'to';
  /** With `version`, shows the report's migration from `version` to this API version. */
  into?: string;
  /** Shows what is unchanged too. */
  all?: boolean;
  view?: CompareView;
  layout?: Layout;
  severity?: Severity[];
  /** The text of the field search. */
  q?: string;
  /** The id of the finding that is open. */
  finding?: string;
  /** The text that narrows the list of definitions. */
  filter?: string;
  /** The sections of the navigator that are opened or closed against their default. */
  toggle?: string[];
  /** Shows only what the checked manifests meet. */
  mine?: boolean;
  /** The API version that the Check tab migrates to. */
  migrate?: string;
  /** Judges everything as this version does. */
  kubernetes?: Kubernetes;
}

export interface ReleaseParams extends PageSelection {
  view?: ReleaseView;
  kubernetes?: Kubernetes;
  q?: string;
}

export type ListParams = Pick<TrackFilter, 'q' | 'page'> & Pick<ProjectQuery, 'by'>;

export interface TimelineParams extends TrackFilter {
  /** The kinds of release that are unfolded. */
  show?: Fold[];
  /** Tags of the folded runs that are opened, each named by its highest release. */
  open?: string[];
  /** The first of two releases being chosen for a comparison. */
  pick?: string;
  /** The second, where it is not the latest. */
  to?: string;
  /** Lists the older releases too. */
  all?: boolean;
}

/** A query string, or a page's `searchParams`. */
export type Query = URLSearchParams | Record<string, string | string[] | undefined>;

const textOf = (query: Query, key: string): string | undefined =>
  (query instanceof URLSearchParams ? query.get(key) : [query[key]].flat()[0]) || undefined;

const choiceOf = <T extends string>(query: Query, key: string, choices: readonly T[]): T | undefined =>
  choices.find((choice) => choice === textOf(query, key));

function choicesOf<T extends string>(query: Query, key: string, choices: readonly T[]): T[] | undefined {
  const chosen = choices.filter((choice) => textOf(query, key)?.split(',').includes(choice));
  return chosen.length ? chosen : undefined;
}

const pageOf = (query: Query): number | undefined =>
  Number(/^\d{1,6}$/.exec(textOf(query, 'page') ?? '')?.[0]) || undefined;

export const readPlace = (query: Query): PageSelection => ({
  crd: textOf(query, 'crd'),
  version: textOf(query, 'version'),
  path: textOf(query, 'path'),
});

export const readCompareParams = (query: Query): CompareParams => ({
  ...readPlace(query),
  against: textOf(query, 'against'),
  side: choiceOf(query, 'side', ['from', 'to']),
  all: textOf(query, 'all') === 'true' || undefined,
  view: choiceOf(query, 'view', COMPARE_VIEWS),
  layout: choiceOf(query, 'layout', LAYOUTS),
  severity: choicesOf(query, 'severity', SEVERITIES),
  q: textOf(query, 'q'),
  finding: textOf(query, 'finding'),
  into: textOf(query, 'into'),
  filter: textOf(query, 'filter'),
  toggle: textOf(query, 'toggle')?.split(','),
  mine: textOf(query, 'mine') === 'true' || undefined,
  migrate: textOf(query, 'migrate'),
  kubernetes: readKubernetes(textOf(query, 'kubernetes')),
});

export const readReleaseParams = (query: Query): ReleaseParams => ({
  ...readPlace(query),
  view: choiceOf(query, 'view', RELEASE_VIEWS),
  kubernetes: readKubernetes(textOf(query, 'kubernetes')),
  q: textOf(query, 'q'),
});

const readWindow = (query: Query): ListParams => ({ q: textOf(query, 'q'), page: pageOf(query) });

export const readListParams = (query: Query): ListParams => ({
  ...readWindow(query),
  by: choiceOf(query, 'by', ['group']),
});

export const readTrackFilter = (query: Query): TrackFilter => ({
  ...readWindow(query),
  group: textOf(query, 'group'),
  breaking: textOf(query, 'breaking') === 'true' || undefined,
});

export const readTimelineParams = (query: Query): TimelineParams => ({
  ...readTrackFilter(query),
  show: choicesOf(query, 'show', FOLDS),
  open: textOf(query, 'open')?.split(','),
  pick: textOf(query, 'pick'),
  to: textOf(query, 'to'),
  all: textOf(query, 'all') === 'true' || undefined,
});

/** `?a=1&b=2`, or nothing. Empty values are left out, and lists are joined with commas. */
export function queryString(params: object): string {
  const entries = Object.entries(params).map(([key, value]) => [key, [value || ''].flat().join(',')]);
  const text = new URLSearchParams(entries.filter(([, value]) => value)).toString();
  return text && `?${text.replaceAll('%2C', ',')}`;
}

/** A tag keeps its slashes, since proxies disagree about what `%2F` means. */
export const encodeTag = (tag: string): string => tag.split('/').map(encodeURIComponent).join('/');

/** Git allows no `..` in a tag, so three dots can only be the separator. */
export const encodeRange = (from: string, to: string): string => `${encodeTag(from)}...${encodeTag(to)}`;

export function splitRange(range: string): { from: string; to: string } | undefined {
  const [from, to, extra] = range.split('...');
  return from && to && extra === undefined ? { from, to } : undefined;
}

/** Joins and decodes the segments of a URL path. Text that is not valid percent-encoding is kept as it is. */
export function decodeSegments(segments: string | readonly string[]): string {
  const text = [segments].flat().join('/');
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const projectPath = (project: string): string => `/p/${encodeURIComponent(project)}`;

/** Where a finding or a change is. */
export const placeOf = (found: { crd: string; version: string | null; path: string | null }): PageSelection => ({
  crd: found.crd,
  version: found.version ?? undefined,
  path: found.path ?? undefined,
});

/** Every route, as a path from the site's root. */
export const links = {
  projects: (params: ListParams = {}): string => `/${queryString(params)}`,
  timeline: (project: string, params: TimelineParams = {}): string => projectPath(project) + queryString(params),
  compare: (project: string, from: string, to: string, params: CompareParams = {}): string =>
    `${projectPath(project)}/compare/${encodeRange(from, to)}${queryString(params)}`,
  release: (project: string, tag: string, params: ReleaseParams = {}): string =>
    `${projectPath(project)}/releases/${encodeTag(tag)}${queryString(params)}`,
  compareFiles: (params: CompareParams = {}): string => `/compare${queryString(params)}`,
  rules: (): string => '/rules',
  rule: (id: string): string => `/rules/${encodeURIComponent(id)}`,
  feed: (project: string): string => `${projectPath(project)}/feed.xml`,
  badge: (project: string): string => `${projectPath(project)}/badge.svg`,
  /** The preview image of the project, of the release `to`, or of the range. */
  preview: (project: string, params: CompareParams & { from?: string; to?: string } = {}): string =>
    `${projectPath(project)}/preview.png${queryString(params)}`,
};

export type Route =
  | { page: 'projects' | 'compare-files' | 'rules' }
  | { page: 'rule'; id: string }
  | { page: 'timeline'; project: string }
  | { page: 'release'; project: string; tag: string }
  | { page: 'compare'; project: string; from: string; to: string };

/** The inverse of `links`, for the pages. */
export function matchRoute(pathname: string): Route | undefined {
  const [root, name, section, ...rest] = pathname.split('/').filter(Boolean).map(decodeSegments);
  if (!root) return { page: 'projects' };
  if (root === 'compare' && !name) return { page: 'compare-files' };
  if (root === 'rules' && !section) return name ? { page: 'rule', id: name } : { page: 'rules' };
  if (root !== 'p' || !name) return undefined;
  if (!section) return { page: 'timeline', project: name };
  if (section === 'releases' && rest.length) return { page: 'release', project: name, tag: rest.join('/') };
  const range = section === 'compare' ? splitRange(rest.join('/')) : undefined;
  return range && { page: 'compare', project: name, ...range };
}
