import type { Problem } from '@/lib/crd/snapshot';
import { plainText } from '@/lib/history/describe';
import { describeDefault, explanationOf } from '@/lib/migrate/summary';
import type { CheckOutcome, CheckResult, Issue } from '@/lib/migrate/types';
import type { Marker } from '../editor/editor';

/** Something to say about one line. `message` is plain text, and `detail` is prose. */
export interface Remark extends Omit<Marker, 'message'>, Pick<Issue, 'cause'> {
  message?: string;
  detail?: string;
  /** The id of the finding behind it. */
  finding?: string;
}

export const remarksOf = ({ issues, defaults }: CheckResult): Remark[] => [
  ...issues.map(
    (issue): Remark => ({
      line: issue.line,
      // Silent pruning is as bad as a refusal.
      level: issue.effect === 'unchecked' ? 'Warning' : 'Error',
      message: issue.message,
      detail: explanationOf(issue),
      cause: issue.cause,
      finding: issue.finding?.id,
    }),
  ),
  ...defaults.map(
    (change): Remark => ({
      line: change.line,
      level: 'Info',
      detail: describeDefault(change),
      finding: change.finding,
    }),
  ),
];

export function markersOf({ results, problems, warnings }: CheckOutcome, shown: string): Marker[] {
  const inFile = <T extends { file: string }>(items: T[]): T[] => items.filter(({ file }) => file === shown);
  const marker =
    (level: Marker['level']) =>
    ({ line = 1, message }: Problem): Marker => ({ line, level, message: plainText(message) });
  return [
    ...inFile(results)
      .flatMap(remarksOf)
      .map(({ line, level, message, detail }) => ({
        line,
        level,
        message: [message, detail && plainText(detail)].filter(Boolean).join('\n'),
      })),
    ...inFile(problems).map(marker('Error')),
    ...inFile(warnings).map(marker('Warning')),
  ];
}
