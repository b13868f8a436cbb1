import { groupBy } from '../../base/group';
import { memoiseObject } from '../../base/memo';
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

/** Results that share their issues share their verdict and their defaults too. */
const accountOf = memoiseObject((_: LiveResult['issues'], { verdict, issues, defaults }: LiveResult) => {
  const lines = [...describeIssues(issues), ...defaults.map(describeLiveDefault)];
  return { verdict, lines, key: [verdict, ...lines].join('\n') };
});

/** Worst first. Objects with nothing to tell are left out. */
export function hitGroups(results: readonly LiveResult[]): HitGroup[] {
  return [...groupBy(results, (result) => accountOf(result.issues, result).key).values()]
    .map((group) => ({ ...accountOf(group[0].issues, group[0]), objects: group.map(titleOf) }))
    .filter(({ lines }) => lines.length > 0)
    .sort((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
}
