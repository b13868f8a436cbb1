import { counted } from '../../base/prose';
import { SEVERITIES, type Severity, type Summary } from '../../rules/finding';

export type Style = (text: string) => string;

/** What a text renderer asks of the place where its text is shown. */
export interface Terminal {
  style: Record<'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan', Style>;
  /** A message as one line, with its code spans set off. */
  prose(message: string): string;
  /** Breaks a paragraph at the terminal's edge, less a margin. */
  wrap(text: string, margin?: number): string;
}

/** Spells out the line ends in a name or a message, so that it cannot pass for a line of ours. */
export const oneLine = (text: string): string => text.replaceAll('\n', '\\n').replaceAll('\r', '\\r');

export const indent = (text: string, spaces: number): string => text.replace(/^(?=.)/gm, ' '.repeat(spaces));

export const SEVERITY_COLOURS = { breaking: 'red', caution: 'yellow', safe: 'green', docs: 'dim' } as const;

/** "1 breaking, 2 cautions, 14 safe", or "no changes". */
export function countsText(counts: Summary, paint = (_: Severity, text: string): string => text): string {
  const parts = SEVERITIES.filter((severity) => counts[severity] > 0).map((severity) =>
    paint(severity, counted(counts[severity], severity, severity === 'caution' ? 'cautions' : severity)),
  );
  return parts.join(', ') || 'no changes';
}
