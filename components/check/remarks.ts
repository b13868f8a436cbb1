import { type Json, toJson } from '@/lib/crd/json';
import { code } from '@/lib/crd/prose';
import { plainText } from '@/lib/history/describe';
import type { CheckOutcome, CheckResult, Issue } from '@/lib/migrate/types';
import type { Marker } from '../editor/editor';

/** Something to say about one line. `message` is plain text, and `detail` is prose. */
export interface Remark extends Omit<Marker, 'message'>, Pick<Issue, 'cause'> {
  message?: string;
  detail?: string;
  /** The id of the finding behind it. */
  finding?: string;
}

const DROPPED = 'The API server takes the manifest and drops this value.';

const valueText = (value: Json | undefined): string => (value === undefined ? 'unset' : code(toJson(value)));

export function remarksOf({ issues, defaults }: CheckResult): Remark[] {
  return [
    ...issues.map(
      ({ line, effect, message, hint, cause, finding }): Remark => ({
        line,
        // Silent pruning is as bad as a refusal.
        level: effect === 'unchecked' ? 'Warning' : 'Error',
        message,
        detail: [effect === 'pruned' && DROPPED, hint ?? finding?.message].filter(Boolean).join(' '),
        cause,
        finding: finding?.id,
      }),
    ),
    ...defaults.map(
      ({ line, path, from, to, finding }): Remark => ({
        line,
        level: 'Info',
        detail: `${code(path)} is left out, so it changes from ${valueText(from)} to ${valueText(to)}.`,
        finding,
      }),
    ),
  ];
}

export const markersOf = ({ results, problems }: CheckOutcome): Marker[] => [
  ...results.flatMap(remarksOf).map(({ line, level, message, detail }) => ({
    line,
    level,
    message: [message, detail && plainText(detail)].filter(Boolean).join('\n'),
  })),
  ...problems.map(({ line = 1, message }): Marker => ({ line, level: 'Error', message: plainText(message) })),
];
