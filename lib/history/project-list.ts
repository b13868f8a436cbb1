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

export interface ProjectQuery {
  /** Words that must all occur in a project's name, its source, its kinds or its API groups. */
  q?: string;
  offset?: number;
  /** All that match, when left out. */
  limit?: number;
}

export interface ProjectPage {
  /** How many match, on all pages. */
  total: number;
  /** By name. */
  projects: ProjectSummary[];
}

const MAX_WORDS = 8;
export const PROJECTS_PER_PAGE = 50;

/** What the list asks for at one of its pages, counted from 1. */
export const projectQueryOf = ({ q, page = 1 }: { q?: string; page?: number }): ProjectQuery => ({
  q,
  offset: (page - 1) * PROJECTS_PER_PAGE,
  limit: PROJECTS_PER_PAGE,
});

/** The text in which the list's filter looks for its words. */
export const keywordsOf = ({ name, source, kinds, groups }: ProjectSummary): string =>
  [name, source, ...kinds, ...groups]
    .join(' ')
    .replace(/\p{Cc}/gu, ' ')
    .toLowerCase();

export const filterWords = (q = ''): string[] =>
  q
    .toLowerCase()
    .match(/[^\s\p{Cc}]+/gu)
    ?.slice(0, MAX_WORDS) ?? [];

/** One page of a list that is at hand whole, as that of an exported site is. */
export function pageOf(all: ProjectSummary[], { q, offset = 0, limit = all.length }: ProjectQuery): ProjectPage {
  const words = filterWords(q);
  const matching = all.filter((project) => words.every((word) => keywordsOf(project).includes(word)));
  return { total: matching.length, projects: matching.slice(offset, offset + limit) };
}
