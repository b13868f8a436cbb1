import { groupBy } from '../../base/group';
import { titleOf, WORST_FIRST } from '../summary';
import type { Verdict } from '../types';
import type { LiveResult } from './types';
import { describeIssues, describeLiveDefault } from './wording';

/** The objects to which the same things happen. */
export interface HitGroup {
  verdict: Verdict;
  objects: string[];
  /** Prose. */
  lines: string[];
}

/** Worst first. Objects with nothing to tell are left out. */
export function hitGroups(results: readonly LiveResult[]): HitGroup[] {
  const told = results
    .map((result) => ({
      result,
      lines: [...describeIssues(result.issues), ...result.defaults.map(describeLiveDefault)],
    }))
    .filter(({ lines }) => lines.length > 0);
  return [...groupBy(told, ({ result, lines }) => [result.verdict, ...lines].join('\n')).values()]
    .map((group) => ({
      verdict: group[0].result.verdict,
      lines: group[0].lines,
      objects: group.map(({ result }) => titleOf(result)),
    }))
    .sort((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
}
