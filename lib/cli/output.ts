import { Help } from 'commander';
import picocolors from 'picocolors';
import { toJson } from '../base/json';
import { counted, proseParts } from '../base/prose';
import { SEVERITIES, type Severity, type Summary } from '../rules/finding';

export const EXIT = { fine: 0, breaks: 1, failed: 2 } as const;

/** Stands for the escape character in our own styles until they are written. No repository can guess it. */
const OWN_ESCAPE = `\ue000${Math.random().toString(36).slice(2)}\ue000`;
const OWN_STYLE = new RegExp(`${OWN_ESCAPE}\\[\\d+m`, 'g');

/** Control and reordering characters, other than tabs and line ends. */
const UNSAFE = /[^\t\n\r -~\u00a0-\u2029\u202f-\u2065\u206a-\uffff]|\r(?!\n)/g;

/** Spells them as JSON does, so that JSON output keeps its meaning. */
const defuse = (text: string): string =>
  text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

const forTerminal = (text: string): string => defuse(text).replaceAll(OWN_ESCAPE, '\x1b');

// picocolors alone would also colour a pipe whenever CI is set.
const colourful = picocolors.isColorSupported && (process.stdout.isTTY || Boolean(process.env.FORCE_COLOR));

type Style = (text: string) => string;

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

const asLines = (text: string): string => forTerminal(text === '' || text.endsWith('\n') ? text : `${text}\n`);

/** Writes a result. Escape sequences other than those of `style` come out as harmless text. */
export function print(text: string): void {
  process.stdout.write(asLines(text));
}

export function printError(text: string): void {
  process.stderr.write(asLines(text));
}

export const printJson = (value: unknown): void => print(toJson(value, 2));

/** A message with its code spans in colour, or in backticks where there is no colour. */
export function prose(message: string): string {
  if (!colourful) return message;
  return proseParts(message)
    .map((part) => (part.code ? style.cyan(part.text) : part.text))
    .join('');
}

export const SEVERITY_STYLE: Record<Severity, Style> = {
  breaking: style.red,
  caution: style.yellow,
  safe: style.green,
  docs: style.dim,
};

/** "1 breaking, 2 cautions, 14 safe", or "no changes". */
export function summaryText(summary: Summary): string {
  const parts = SEVERITIES.filter((severity) => summary[severity] > 0).map((severity) =>
    SEVERITY_STYLE[severity](counted(summary[severity], severity, severity === 'caution' ? 'cautions' : severity)),
  );
  return parts.join(', ') || style.dim('no changes');
}

export const visibleWidth = (text: string): number => text.replace(OWN_STYLE, '').length;

/** Rows in aligned columns, under an optional header. */
export function table(rows: readonly (readonly string[])[], header?: readonly string[]): string {
  const all = header ? [header.map(style.bold), ...rows] : rows;
  const widths: number[] = [];
  for (const row of all)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, visibleWidth(cell));
  const pad = (cell: string, column: number): string => cell + ' '.repeat((widths[column] ?? 0) - visibleWidth(cell));
  return all.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export const indent = (text: string, spaces: number): string => text.replace(/^(?=.)/gm, ' '.repeat(spaces));

/** Breaks a paragraph at the terminal's edge, less a margin. A pipe gets whole lines, which can be searched. */
export function wrap(text: string, margin = 0): string {
  if (!process.stdout.isTTY) return text;
  return new Help()
    .boxWrap(forTerminal(text), Math.min(process.stdout.columns, 120) - margin)
    .replaceAll('\x1b', OWN_ESCAPE);
}
