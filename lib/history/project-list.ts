import { sortedBy } from '../base/sort';
import type { Project, ReleaseSummary } from './types';

export interface ProjectSummary extends Project {
  releases: number;
  /** The kinds that `latest` defines. */
  kinds: string[];
  /** Their API groups. */
  groups: string[];
  latest: ReleaseSummary | null;
  /** The highest full release with a breaking change. */
  lastBreaking: ReleaseSummary | null;
}

export const PROJECT_ORDERS = ['name', 'group'] as const;

export interface ProjectQuery {
  /** Words that must all occur in a project's name, its source, its kinds or its API groups. */
  q?: string;
  /** By name, when left out. */
  by?: (typeof PROJECT_ORDERS)[number];
  offset?: number;
  /** All that match, when left out. */
  limit?: number;
}

export interface ProjectPage {
  /** How many match, on all pages. */
  total: number;
  projects: ProjectSummary[];
}

const MAX_WORDS = 8;
export const PROJECTS_PER_PAGE = 50;

/** What the list asks for at one of its pages, counted from 1. */
export const projectQueryOf = ({
  q,
  by,
  page = 1,
}: Pick<ProjectQuery, 'q' | 'by'> & { page?: number }): ProjectQuery => ({
  q,
  by,
  offset: (page - 1) * PROJECTS_PER_PAGE,
  limit: PROJECTS_PER_PAGE,
});

/** The text in which the list's filter looks for its words. */
export const keywordsOf = ({ name, source, kinds, groups }: ProjectSummary): string =>
  [name, source, ...kinds, ...groups]
    .join(' ')
    .replace(/\p{Cc}/gu, ' ')
    .toLowerCase();

/**
 * The one API group that a project is listed under: the longest domain that most of its groups end in, such as
 * `acme.io` for `acme.io` and `db.acme.io`. Empty for a project without definitions.
 */
export function mainGroupOf({ groups }: Pick<ProjectSummary, 'groups'>): string {
  const counts = new Map<string, number>();
  for (const labels of groups.map((group) => group.split('.')))
    for (let start = 0; start < Math.max(labels.length - 1, 1); start++) {
      const domain = labels.slice(start).join('.');
      counts.set(domain, (counts.get(domain) ?? 0) + 1);
    }
  const depth = (domain: string): number => domain.split('.').length;
  return [...counts].sort(([a, inA], [b, inB]) => inB - inA || depth(b) - depth(a))[0]?.[0] ?? '';
}

/** Keeps the order within a group, and puts those without one last. */
export const inGroupOrder = <T>(projects: readonly T[], groupOf: (project: T) => string): T[] =>
  sortedBy(projects, (project) => groupOf(project) || '\uffff');

export const filterWords = (q = ''): string[] =>
  q
    .toLowerCase()
    .match(/[^\s\p{Cc}]+/gu)
    ?.slice(0, MAX_WORDS) ?? [];

/** One page of a list that is at hand whole, as that of an exported site is. */
export function pageOf(all: ProjectSummary[], { q, by, offset = 0, limit = all.length }: ProjectQuery): ProjectPage {
  const words = filterWords(q);
  const matching = all.filter((project) => words.every((word) => keywordsOf(project).includes(word)));
  const ordered = by === 'group' ? inGroupOrder(matching, mainGroupOf) : matching;
  return { total: matching.length, projects: ordered.slice(offset, offset + limit) };
}
