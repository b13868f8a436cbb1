import { type Json, toJson } from './json';

/**
 * Messages are plain text with CommonMark code spans. Whatever comes from a repository or a user goes through `code`,
 * so that a message can be put into Markdown as it is.
 */
export function code(text: string): string {
  // Nearly every path is visible ASCII with no backtick, and a report has thousands.
  if (/^[!-_a-~]+$/.test(text)) return `\`${text}\``;
  const flat = text.replace(/\s*[\p{Cc}\u2028\u2029]+\s*/gu, ' ') || '""';
  const fence = '`'.repeat((flat.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  const padding = flat.startsWith('`') || flat.endsWith('`') ? ' ' : '';
  return fence + padding + flat + padding + fence;
}

export const shorten = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit - 1).trimEnd()}…` : text;

/** A value as a code span: a string as it is, anything else as JSON. */
export const codeValue = (value: Json): string => code(shorten(typeof value === 'string' ? value : toJson(value), 120));

export interface ProsePart {
  text: string;
  code: boolean;
}

/** Splits a message into its text and its code spans. */
export function proseParts(message: string): ProsePart[] {
  const parts: ProsePart[] = [];
  let end = 0;
  for (const { 0: whole, 2: inner = '', index } of message.matchAll(/(?<!`)(`+)(?!`)(.*?[^`])\1(?!`)/g)) {
    parts.push({ text: message.slice(end, index), code: false });
    parts.push({ text: /^ `|` $/.test(inner) ? inner.slice(1, -1) : inner, code: true });
    end = index + whole.length;
  }
  return [...parts, { text: message.slice(end), code: false }].filter((part) => part.text);
}

/** "a, b and c", cut to `limit` items with a count of the rest. */
export function listOf(items: readonly string[], limit = 6, joiner = 'and'): string {
  const shown = items.length > limit ? [...items.slice(0, limit - 1), `${items.length - limit + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1)}`;
}

/** Small counts leave the locale data unloaded, which takes as long as judging a large CRD. */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count < 1000 ? count : count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

/** The first sentence of a description, on one line. "e.g." and "i.e." end none. */
export function firstSentence(text: string): string {
  const [paragraph = ''] = text
    .trim()
    .slice(0, 400)
    .split(/\n\s*\n/, 1);
  const flat = paragraph.replace(/\s+/g, ' ');
  return shorten(/^.*?(?<!\b(?:e\.g|i\.e))\.(?= |$)/.exec(flat)?.[0] ?? flat, 200);
}
