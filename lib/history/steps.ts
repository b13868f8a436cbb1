import { worstOf } from '../rules/finding';
import type { FindingBrief, History, Release } from './types';

/** A change, and the release that brought it. */
export interface Step extends FindingBrief {
  tag: string;
}

/** Stands for the rule of a change that a pre-release made and the next release took back. */
export const UNDONE = 'undone';

const wording = (change: FindingBrief): string => `${change.id} ${change.message}`;

/** What each release of a chain, after the first, changed from the one before it. */
export async function stepsThrough(history: History, chain: readonly Release[]): Promise<Step[]> {
  const stored = await Promise.all(chain.map(({ tag, summary }) => (worstOf(summary) ? history.changes(tag) : [])));
  return chain.slice(1).flatMap(({ tag, baseline }, before) => {
    // Pre-releases and gaps are no baseline, so the release after one repeats what that one had already changed.
    const repeated = (chain[before]?.baseline === baseline && stored[before]) || [];
    const own = stored[before + 1] ?? [];
    const known = new Set(repeated.map(wording));
    const kept = new Set(own.map(({ id }) => id));
    const undone = repeated.filter(({ id }) => !kept.has(id)).map((change) => ({ ...change, id: '', rule: UNDONE }));
    return [...undone, ...own.filter((change) => !known.has(wording(change)))].map((change) => ({ ...change, tag }));
  });
}

/** The full releases, and the pre-releases that no full release has followed yet. */
export function mainLine(releases: readonly Release[]): Release[] {
  const lastFull = releases.findLastIndex((release) => !release.prerelease);
  return releases.filter((release, position) => !release.prerelease || position > lastFull);
}
