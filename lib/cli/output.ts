import { Help } from 'commander';
import picocolors from 'picocolors';
import { toJson } from '../base/json';
import { proseParts } from '../base/prose';
import { countsText, indent, oneLine, type Style, type Terminal } from '../formats/text/terminal';
import type { Severity, Summary } from '../rules/finding';

export { indent };

export const EXIT = { fine: 0, breaks: 1, failed: 2 } as const;

/** Stands for the escape character in our own styles until they are written. No repository can guess it. */
const OWN_ESCAPE = `\ue000${Math.random().toString(36).slice(2)}\ue000`;
const OWN_STYLE = new RegExp(`${OWN_ESCAPE}\\[\\d+m`, 'g');

/** Control and reordering characters, other than tabs and line ends. */
const UNSAFE = /[^\t\n\r -~\u00a0-\u2029\u202f-\u2065\u206a-\uffff]|\r(?!\n)/g;

/** The first character of what a CI runner obeys in a log: `::` at the start of a line, or `##[` and its like anywhere. */
const RUNNER_COMMAND = /:(?=:)(?<=^\s*:)|#(?=#(?:vso|teamcity)?\[)/gim;
const OWN_COMMAND = `\ue001${OWN_ESCAPE.slice(1)}`;

/** As JSON does, so that JSON output keeps its meaning. */
const spell = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

const defuse = (text: string): string => text.replace(UNSAFE, spell);

const forTerminal = (text: string): string => defuse(text).replaceAll(OWN_ESCAPE, '\x1b');

/** Marks the workflow commands in a text as ours, which `print` then lets through. */
export const ownCommands = (text: string): string => text.replace(/(?<=^|\n)(?=::)/g, OWN_COMMAND);

// picocolors alone would also colour a pipe whenever CI is set.
const colourful = picocolors.isColorSupported && (process.stdout.isTTY || Boolean(process.env.FORCE_COLOR));

const ownStyle = (paint: Style): Style =>
  colourful ? (text) => paint(defuse(text)).replaceAll('\x1b', OWN_ESCAPE) : (text) => text;

export const style = {
  bold: ownStyle(picocolors.bold),
  dim: ownStyle(picocolors.dim),
  red: ownStyle(picocolors.red),
  yellow: ownStyle(picocolors.yellow),
  green: ownStyle(picocolors.green),
  cyan: ownStyle(picocolors.cyan),
};

const harmless = (text: string): string => forTerminal(text).replace(RUNNER_COMMAND, spell).replaceAll(OWN_COMMAND, '');

const endsLine = (text: string): boolean => text === '' || text.endsWith('\n');

/** Writes a result. Escape sequences other than those of `style`, and commands to a CI runner, come out as harmless text. */
export function print(text: string): void {
  process.stdout.write(harmless(text));
  // Written apart, since adding it would copy a report of megabytes.
  if (!endsLine(text)) process.stdout.write('\n');
}

export function printError(text: string): void {
  process.stderr.write(harmless(endsLine(text) ? text : `${text}\n`));
}

export const printJson = (value: unknown): void => print(toJson(value, 2));

/** A message with its code spans in colour, or in backticks where there is no colour. */
export function prose(message: string): string {
  if (!colourful) return oneLine(message);
  return proseParts(oneLine(message))
    .map((part) => (part.code ? style.cyan(part.text) : part.text))
    .join('');
}

export const SEVERITY_STYLE: Record<Severity, Style> = {
  breaking: style.red,
  caution: style.yellow,
  safe: style.green,
  docs: style.dim,
};

export const summaryText = (counts: Summary): string =>
  countsText(counts, (severity, text) => SEVERITY_STYLE[severity](text));

export const visibleWidth = (text: string): number => text.replace(OWN_STYLE, '').length;

/** Rows in aligned columns, under an optional header. */
export function table(rows: readonly (readonly string[])[], header?: readonly string[]): string {
  const all = (header ? [header.map(style.bold), ...rows] : rows).map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of all)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, visibleWidth(cell));
  const pad = (cell: string, column: number): string => cell + ' '.repeat((widths[column] ?? 0) - visibleWidth(cell));
  return all.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** Breaks a paragraph at the terminal's edge, less a margin. A pipe gets whole lines, which can be searched. */
export function wrap(text: string, margin = 0): string {
  if (!process.stdout.isTTY) return text;
  return new Help()
    .boxWrap(forTerminal(text), Math.min(process.stdout.columns, 120) - margin)
    .replaceAll('\x1b', OWN_ESCAPE);
}

export const terminal: Terminal = { style, prose, wrap };
