import { listOf } from '../../base/prose';
import type { Finding } from '../../rules/finding';
import { escapeMarkdown, markdownLink } from '../escape';
import { distinct } from './changes';

export type LinkTo = (finding: Finding) => string | undefined;

/** What every part of the notes needs to know. */
export interface Writing {
  link?: LinkTo;
  kindOf(crd: string): string;
  /** Whether a definition has several API versions, so that a finding has to name its own. */
  hasVersions(crd: string): boolean;
  /** Whether the notes span several releases, so that a finding has to name its own. */
  showSince: boolean;
  /** The definitions that the heading above has named. */
  named: readonly string[];
  /** The most changes in an open section. */
  told: number;
  /** The most lines in any other list. */
  listed: number;
  /** The most lines of a list inside a change before it is folded. */
  open: number;
}

type Part = string | false | null | undefined;

export const blocks = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n');
export const lines = (...parts: Part[]): string => parts.filter(Boolean).join('\n');
export const sentences = (...parts: Part[]): string => parts.filter(Boolean).join(' ');

export const listItem = (text: string, marker = '-'): string =>
  `${marker} ${text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length + 1)}`)}`;

/** `summary` is HTML, so it is our own text and never a repository's. */
export const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

/** A list of at most `limit` items, and a count of the rest. */
export function cappedList<T>(items: readonly T[], limit: number, render: (item: T) => string): string {
  const rest = items.length > limit ? [`… and ${(items.length - limit).toLocaleString('en')} more.`] : [];
  return [...items.slice(0, limit).map(render), ...rest].map((text) => listItem(text)).join('\n');
}

export const kindsText = (items: readonly { crd: string }[], { kindOf }: Writing, limit = 10): string =>
  listOf(distinct(items.map(({ crd }) => escapeMarkdown(kindOf(crd)))), limit);

export function linked(label: string, finding: Finding, { link }: Writing): string {
  const url = link?.(finding);
  return url ? markdownLink(label, url) : label;
}
