import { groupBy } from '../base/group';
import type { Snapshot } from '../crd/snapshot';
import { split } from '../diff/split';
import { withEvidence } from '../migrate/evidence';
import { compareSnapshots } from '../report/compare';
import { hasHarm } from '../report/headline';
import type { CompareOptions, KnownRename, Report } from '../report/types';
import { nameFamilies } from './renames';
import { attributeSince } from './since';
import { findRelease } from './tags';
import type { History } from './types';

export type RangeOptions = Pick<CompareOptions, 'proofs' | 'renames' | 'kubernetes' | 'earlier'>;

/** The full releases before `from`, and those on the way to `to`. Without `to`, the way leads past the last one. */
export function releasesAround(
  history: History,
  from: string,
  to?: string,
): Pick<CompareOptions, 'earlier' | 'between' | 'outlines'> {
  const indexOf = (tag: string): number => history.releases.findIndex((release) => release.tag === tag);
  const full = (start: number, end?: number): History['releases'] =>
    history.releases.slice(start, end).filter((release) => !release.prerelease);
  const start = indexOf(from);
  if (start < 0) return {};
  const between = full(start + 1, to === undefined ? undefined : Math.max(indexOf(to), 0));
  return { earlier: full(0, start), between, outlines: history.releases[start]?.definitions };
}

/** A definition that one release renamed may have changed too much, over a long range, to be recognised from its ends. */
async function renamesOnTheWay(
  history: History,
  [from, old]: [string, Snapshot],
  [to, next]: [string, Snapshot],
): Promise<KnownRename[]> {
  const { removed, added } = split(old.definitions, next.definitions, ({ name }) => name);
  if (removed.length === 0 || added.length === 0) return [];
  const ends = [from, to].map((tag) => history.releases.findIndex((release) => release.tag === tag));
  const passed = history.releases
    .slice(Math.min(...ends) + 1, Math.max(...ends) + 1)
    .filter(({ summary }) => summary.breaking > 0);
  const familyOf = nameFamilies((await Promise.all(passed.map(({ tag }) => history.changes(tag)))).flat());
  const heirs = groupBy(added, ({ name }) => familyOf(name));
  return removed.flatMap(({ name: was }) =>
    (heirs.get(familyOf(was)) ?? []).map(({ name }) => ({ from: was, to: name })),
  );
}

/** The report between two releases, with the release that brought each finding. A tag may be `latest`. */
export async function rangeReport(
  history: History,
  fromTag: string,
  toTag: string,
  options: RangeOptions = {},
): Promise<Report> {
  const from = findRelease(history, fromTag).tag;
  const to = findRelease(history, toTag).tag;
  // One after the other, so that the second takes what is unchanged from the store's cache.
  const old = await history.snapshot(from);
  const next = await history.snapshot(to);
  const renames = [...(options.renames ?? []), ...(await renamesOnTheWay(history, [from, old], [to, next]))];
  const report = compareSnapshots(old, next, { from, to, ...releasesAround(history, from, to), ...options, renames });
  const findings = await attributeSince(history, from, to, report.findings);
  // Without a harmful change no sample is hit, and most ranges have none.
  if (!hasHarm(report)) return { ...report, findings, staleExamples: [] };
  const [before, after] = await Promise.all([history.samples(from), history.samples(to)]);
  return withEvidence({ ...report, findings }, { snapshot: old, samples: before }, { snapshot: next, samples: after });
}
