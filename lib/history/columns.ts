import { canonicalJson } from '../base/json';
import type { VersionOutline } from '../report/types';
import { SEVERITIES, type Summary } from '../rules/finding';
import type { Fold } from './links';
import { latestRelease } from './tags';
import type { Release } from './types';

/** One column of the timeline: a release, a run of folded releases, or a run that is a gap in the record. */
export interface Column {
  type: 'release' | 'fold' | 'gap';
  /** Lowest first. */
  releases: Release[];
  /** The highest of them, whose tag names the column. */
  last: Release;
}

const minorOf = (tag: string | null): string | undefined => /(\d+\.\d+)\.\d+\D*$/.exec(tag ?? '')?.[1];

/** The reasons to fold a release away. A full release that breaks something or brings an API version has none, whatever its number says. */
function foldsOf({ tag, previous, prerelease, headline }: Release): Fold[] {
  if (prerelease) return ['prereleases'];
  if (headline.counts.breaking || headline.migration || previous === null) return [];
  const folds: Fold[] = [];
  if (headline.counts.caution + headline.counts.safe === 0) folds.push('quiet');
  if (minorOf(tag) && minorOf(tag) === minorOf(previous)) folds.push('patches');
  return folds;
}

export const countFoldable = (releases: readonly Release[], fold: Fold): number =>
  releases.filter((release) => foldsOf(release).includes(fold)).length;

/** Lowest first. `show` unfolds whole kinds of release, and `open` single runs. */
export function timelineColumns(
  releases: readonly Release[],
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
  /** The definition at that release. */
  outline?: Release['definitions'][number];
  /** Its changes by severity. */
  summary: Summary;
  event?: 'added' | 'removed';
  /** The comparison behind `summary`. */
  range?: { from: string; to: string };
}

export function cellOf(column: Column, crd: string, byTag: ReadonlyMap<string, Release>): Cell {
  const outlineIn = (release: Release | undefined): Cell['outline'] =>
    release?.definitions.find(({ name }) => name === crd);
  // In a run, the changes of a pre-release are told again by the release that follows it.
  const counted = column.type === 'release' ? column.releases : column.releases.filter(({ prerelease }) => !prerelease);
  const summary: Summary = { breaking: 0, caution: 0, safe: 0, docs: 0 };
  for (const release of counted)
    for (const severity of SEVERITIES) summary[severity] += outlineIn(release)?.changeCounts[severity] ?? 0;

  const from = counted[0]?.baseline;
  const end = counted.at(-1) ?? byTag.get(column.last.baseline ?? '');
  const outline = outlineIn(end);
  const { tag } = end ?? column.last;
  if (!from) return { tag, outline, summary };
  const had = outlineIn(byTag.get(from)) !== undefined;
  const event = had === (outline !== undefined) || column.type === 'gap' ? undefined : had ? 'removed' : 'added';
  return { tag, outline, summary, event, range: { from, to: tag } };
}

const spanName = (first: Release | undefined, last: Release): string =>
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
    const version = gap ? undefined : cells[index]?.outline?.versions.find((outline) => outline.name === name);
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
