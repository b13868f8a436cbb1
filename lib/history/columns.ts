import { canonicalJson } from '../base/json';
import type { VersionOutline } from '../report/types';
import { SEVERITIES, type Summary, worstOf } from '../rules/finding';
import type { Fold } from './links';
import { isCurrent, latestRelease } from './tags';
import { type Track, versionsAt } from './timeline';
import type { ReleaseSummary } from './types';

/** One column of the timeline: a release, a run of folded releases, or a run that is a gap in the record. */
export interface Column {
  type: 'release' | 'fold' | 'gap';
  /** Lowest first. */
  releases: ReleaseSummary[];
  /** The highest of them, whose tag names the column. */
  last: ReleaseSummary;
}

const minorOf = (tag: string | null): string | undefined => /(\d+\.\d+)\.\d+\D*$/.exec(tag ?? '')?.[1];

/** The reasons to fold a release away. A full release that breaks something or brings an API version has none. */
function foldsOf({ tag, previous, prerelease, headline }: ReleaseSummary): Fold[] {
  if (prerelease) return ['prereleases'];
  if (headline.counts.breaking || headline.migration || previous === null) return [];
  const folds: Fold[] = [];
  if (headline.counts.caution + headline.counts.safe === 0) folds.push('quiet');
  if (minorOf(tag) && minorOf(tag) === minorOf(previous)) folds.push('patches');
  return folds;
}

export const countFoldable = (releases: readonly ReleaseSummary[], fold: Fold): number =>
  releases.filter((release) => foldsOf(release).includes(fold)).length;

/** Where a comparison up to `latest` starts, so that it takes in the last upgrade that changed anything. */
export function suggestedStart(releases: readonly ReleaseSummary[], latest: ReleaseSummary): string {
  const lastChange = releases.findLast((release) => isCurrent(release) && !release.gap && worstOf(release.summary));
  return lastChange?.baseline ?? latest.baseline ?? latest.tag;
}

/** Lowest first. `show` unfolds whole kinds of release, and `open` single runs. */
export function timelineColumns(
  releases: readonly ReleaseSummary[],
  show: readonly Fold[] = [],
  open: readonly string[] = [],
): Column[] {
  const latest = latestRelease(releases);
  const columns: Column[] = [];
  for (const release of releases) {
    const folds = release === latest ? [] : foldsOf(release);
    const folded = folds.length > 0 && !folds.some((fold) => show.includes(fold));
    const type = release.gap ? 'gap' : folded ? 'fold' : 'release';
    const run = columns.at(-1);
    if (type !== 'release' && run?.type === type) {
      run.releases.push(release);
      run.last = release;
    } else columns.push({ type, releases: [release], last: release });
  }
  return columns.flatMap((column) =>
    column.type === 'fold' && open.includes(column.last.tag)
      ? column.releases.map((release): Column => ({ type: 'release', releases: [release], last: release }))
      : column,
  );
}

/** What a column shows of one definition. */
export interface Cell {
  /** The release that stands for the column. */
  tag: string;
  /** The definition's API versions at that release. Absent where it does not exist. */
  versions?: VersionOutline[];
  /** Its changes by severity. */
  summary: Summary;
  event?: 'added' | 'removed';
  /** The comparison behind `summary`. */
  range?: { from: string; to: string };
}

/** `positions` has each tag's place among the releases. */
export function cellOf(column: Column, track: Track, positions: ReadonlyMap<string, number>): Cell {
  const positionOf = (tag: string | null | undefined): number => positions.get(tag ?? '') ?? -1;
  // In a run, the changes of a pre-release are told again by the release that follows it.
  const counted = column.type === 'release' ? column.releases : column.releases.filter(({ prerelease }) => !prerelease);
  const summary: Summary = { breaking: 0, caution: 0, safe: 0, docs: 0 };
  for (const { tag } of counted)
    for (const severity of SEVERITIES) summary[severity] += track.changes[positionOf(tag)]?.[severity] ?? 0;

  const from = counted[0]?.baseline;
  const end = counted.at(-1)?.tag ?? column.last.baseline;
  const versions = versionsAt(track, positionOf(end));
  const tag = end ?? column.last.tag;
  if (!from) return { tag, versions, summary };
  const had = versionsAt(track, positionOf(from)) !== undefined;
  const event = had === (versions !== undefined) || column.type === 'gap' ? undefined : had ? 'removed' : 'added';
  return { tag, versions, summary, event, range: { from, to: tag } };
}

/**
 * The releases whose day is later than that of a higher one, each with the lowest such release. Backports and tags that
 * were made again do that, and their dates would else seem to run backwards.
 */
export function taggedLate(releases: readonly ReleaseSummary[]): Map<string, string> {
  const day = ({ date }: ReleaseSummary): string => date.slice(0, 10);
  return new Map(
    releases.flatMap((release, position) => {
      const overtaken = releases.slice(position + 1).find((higher) => day(higher) < day(release));
      return overtaken ? [[release.tag, overtaken.tag]] : [];
    }),
  );
}

const spanName = (first: ReleaseSummary | undefined, last: ReleaseSummary): string =>
  first && first !== last ? `${first.tag} to ${last.tag}` : last.tag;

export const columnName = ({ releases, last }: Column): string => spanName(releases[0], last);

/** Neighbouring columns in which an API version stays as it is. */
export interface VersionRun {
  start: number;
  length: number;
  /** Absent where the version does not exist. */
  version?: VersionOutline;
  gap: boolean;
  label: string;
}

export function versionRuns(columns: readonly Column[], cells: readonly Cell[], name: string): VersionRun[] {
  const runs: VersionRun[] = [];
  for (const [index, column] of columns.entries()) {
    const gap = column.type === 'gap';
    const version = gap ? undefined : cells[index]?.versions?.find((outline) => outline.name === name);
    let run = runs.at(-1);
    if (!run || run.gap !== gap || canonicalJson(run.version) !== canonicalJson(version)) {
      run = { start: index, length: 0, version, gap, label: '' };
      runs.push(run);
    }
    run.length++;
    run.label = spanName(columns[run.start]?.releases[0], column.last);
  }
  return runs;
}
