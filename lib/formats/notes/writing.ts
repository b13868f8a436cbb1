import { distinct } from '../../base/group';
import { counted, listOf } from '../../base/prose';
import type { Finding } from '../../rules/finding';
import { escapeMarkdown, markdownLink } from '../escape';

export type LinkTo = (finding: Finding) => string | undefined;

/** What every part of the notes needs to know. */
export interface Writing {
  link?: LinkTo;
  kindOf(crd: string): string;
  /** Whether the notes cover several definitions, so that a finding has to name its own. */
  hasKinds: boolean;
  /** How many API versions of a definition the text covers. A change that is not in all of them names its own. */
  versionCount(crd: string): number;
  /** Whether the notes span several releases, so that a finding has to name its own. */
  showSince: boolean;
  /** The most items in an open list. */
  told: number;
  /** The most items in a folded one. */
  listed: number;
}

type Part = string | false | null | undefined;

export const blocks = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n');
export const lines = (...parts: Part[]): string => parts.filter(Boolean).join('\n');
export const sentences = (...parts: Part[]): string => parts.filter(Boolean).join(' ');

const listItem = (text: string): string => `- ${text.replace(/\n(?=.)/g, '\n  ')}`;

/** `summary` is HTML, so it is our own text and never a repository's. */
export const folded = (summary: string, body: string): string =>
  body && `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

const restOf = (items: readonly unknown[], limit: number): string | false =>
  items.length > limit && `… and ${counted(items.length - limit, 'more', 'more')}.`;

/** A list of at most `limit` items, and a count of the rest. */
export function cappedList<T>(items: readonly T[], limit: number, render: (item: T) => string): string {
  const shown = [...items.slice(0, limit).map(render), restOf(items, limit) || []].flat();
  return shown.map(listItem).join('\n');
}

/** A bar ends a cell even inside a code span, unless an odd number of backslashes comes before it. */
const cell = (text: string): string => text.replace(/\\*\|/g, (run) => (run.length % 2 ? `\\${run}` : run));

export interface TableRow {
  /** What the rows are sorted by. */
  key: string;
  cells: string[];
}

export const inOrder = (rows: readonly TableRow[]): string[][] =>
  rows.toSorted((a, b) => (a.key < b.key ? -1 : 1)).map(({ cells }) => cells);

/** A table of at most `limit` rows. A column that no row fills is left out. */
export function cappedTable(header: readonly string[], rows: readonly (readonly string[])[], limit: number): string {
  if (rows.length === 0) return '';
  const isFilled = header.map((_, column) => rows.some((row) => row[column]));
  const line = (cells: readonly string[]): string =>
    `| ${cells
      .filter((_, column) => isFilled[column])
      .map(cell)
      .join(' | ')} |`;
  return blocks(lines(...[header, header.map(() => '---'), ...rows.slice(0, limit)].map(line)), restOf(rows, limit));
}

export const kindsText = (items: readonly { crd: string }[], { kindOf }: Writing, limit = 6): string =>
  listOf(distinct(items.map(({ crd }) => escapeMarkdown(kindOf(crd)))).sort(), limit);

export function linked(label: string, finding: Finding, { link }: Writing): string {
  const url = link?.(finding);
  return url ? markdownLink(label, url) : label;
}
