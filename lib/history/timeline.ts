import { canonicalJson } from '../base/json';
import type { VersionOutline } from '../report/types';
import { type Summary, worstOf } from '../rules/finding';
import { everyDefinition } from './fields';
import { latestRelease } from './tags';
import type { History, Project, Release, ReleaseSummary } from './types';

/** Few enough that a page of a long history stays light. */
export const TRACKS_PER_PAGE = 25;
const SIZES_SHOWN = 10;

type Outline = Release['definitions'][number];

/** Chooses among a project's definitions. */
export interface TrackFilter {
  /** Words that the kind or the name must hold. */
  q?: string;
  group?: string;
  /** Only the definitions that a full release has broken or removed. */
  breaking?: boolean;
  /** From 1. */
  page?: number;
}

/** One definition through all releases. A position is an index into the releases. */
export interface Track {
  name: string;
  kind: string;
  group: string;
  /** Its API versions from a position on, or null while it is absent. */
  stretches: [from: number, versions: VersionOutline[] | null][];
  /** Its changes by severity, at the positions that have any. */
  changes: Record<number, Summary>;
}

export interface SizeTrack {
  name: string;
  kind: string;
  /** Its bytes at each full release up to the latest, and 0 where it is absent. */
  sizes: number[];
}

/** What the timeline shows at once: every release, and one page of the definitions. */
export interface TimelineWindow {
  project: Project;
  /** Lowest first. */
  releases: ReleaseSummary[];
  groups: { name: string; definitions: number }[];
  /** How many definitions the filter leaves. */
  matching: number;
  page: number;
  tracks: Track[];
  /** The latest release's largest definitions. */
  largest: SizeTrack[];
}

export const withoutDefinitions = ({ definitions: _definitions, ...release }: Release): ReleaseSummary => release;

/** The releases whose sizes are drawn. */
export function sizeLine<T extends ReleaseSummary>(releases: readonly T[]): T[] {
  const latest = latestRelease(releases);
  const upToLatest = releases.slice(0, latest ? releases.indexOf(latest) + 1 : 0);
  return upToLatest.filter((release) => release === latest || !(release.prerelease || release.gap));
}

const outlineIn = ({ definitions }: Release, crd: string): Outline | undefined =>
  definitions.find(({ name }) => name === crd);

export function trackOf(releases: readonly Release[], { name, kind, group }: Outline): Track {
  const track: Track = { name, kind, group, stretches: [], changes: {} };
  for (const [position, release] of releases.entries()) {
    const outline = outlineIn(release, name);
    const versions = outline?.versions ?? null;
    const last = track.stretches.at(-1);
    if (!last || canonicalJson(last[1]) !== canonicalJson(versions)) track.stretches.push([position, versions]);
    if (outline && worstOf(outline.changeCounts)) track.changes[position] = outline.changeCounts;
  }
  return track;
}

export const versionsAt = ({ stretches }: Track, position: number): VersionOutline[] | undefined =>
  stretches.findLast(([from]) => from <= position)?.[1] ?? undefined;

/** By API group and kind, with the groups and the kinds that are gone after the others. */
function inTimelineOrder(definitions: Outline[], current: Outline[]): Outline[] {
  const present = new Set(current.flatMap(({ name, group }) => [name, group]));
  const gone = (name: string): number => Number(!present.has(name));
  const { compare } = new Intl.Collator('en');
  return definitions.toSorted(
    (a, b) =>
      gone(a.group) - gone(b.group) ||
      compare(a.group, b.group) ||
      gone(a.name) - gone(b.name) ||
      compare(a.kind, b.kind),
  );
}

function everBroken(releases: readonly Release[], current: Outline[]): (name: string) => boolean {
  const outlines = releases.flatMap(({ prerelease, definitions }) => (prerelease ? [] : definitions));
  const present = new Set(current.map(({ name }) => name));
  const broken = outlines.filter(({ name, changeCounts }) => changeCounts.breaking || !present.has(name));
  const names = new Set(broken.map(({ name }) => name));
  return (name) => names.has(name);
}

export function timelineWindow(
  { project, releases }: Pick<History, 'project' | 'releases'>,
  filter: TrackFilter,
): TimelineWindow {
  const current = latestRelease(releases)?.definitions ?? [];
  const definitions = inTimelineOrder(everyDefinition(releases), current);
  const groups = new Map<string, number>();
  for (const { group } of definitions) groups.set(group, (groups.get(group) ?? 0) + 1);

  const words = filter.q?.toLowerCase().split(/\s+/) ?? [];
  const isBroken = filter.breaking ? everBroken(releases, current) : undefined;
  const matching = definitions.filter(
    ({ name, kind, group }) =>
      group === (filter.group ?? group) &&
      (isBroken?.(name) ?? true) &&
      words.every((word) => `${kind.toLowerCase()} ${name}`.includes(word)),
  );
  const page = Math.max(1, Math.min(filter.page ?? 1, Math.ceil(matching.length / TRACKS_PER_PAGE)));
  const line = sizeLine(releases);
  return {
    project,
    releases: releases.map(withoutDefinitions),
    groups: [...groups].map(([name, count]) => ({ name, definitions: count })),
    matching: matching.length,
    page,
    tracks: matching
      .slice((page - 1) * TRACKS_PER_PAGE, page * TRACKS_PER_PAGE)
      .map((definition) => trackOf(releases, definition)),
    largest: current
      .toSorted((a, b) => b.applySize - a.applySize)
      .slice(0, SIZES_SHOWN)
      .map(({ name, kind }) => ({
        name,
        kind,
        sizes: line.map((release) => outlineIn(release, name)?.applySize ?? 0),
      })),
  };
}
