import { distance } from 'fastest-levenshtein';
import { UserError } from '../base/error';
import { listOf, shorten } from '../base/prose';
import type { History, Release } from './types';

const withoutPrefix = (tag: string): string => tag.replace(/^\D+/, '');

/** The tags that look most like `wanted`. Of equally near ones, those later in `tags` come first. */
export function nearestTags(wanted: string, tags: readonly string[], count = 3): string[] {
  const typed = shorten(wanted, 100);
  const score = (tag: string): number =>
    withoutPrefix(tag).startsWith(`${withoutPrefix(typed)}.`)
      ? 0.5
      : distance(withoutPrefix(tag), withoutPrefix(typed)) + distance(tag, typed) / 100;
  return tags
    .map((tag) => ({ tag, score: score(tag) }))
    .reverse()
    .sort((a, b) => a.score - b.score)
    .slice(0, count)
    .map(({ tag }) => tag);
}

export function unknownTag(wanted: string, project: string, tags: readonly string[]): UserError {
  const advice = tags.length ? `Did you mean ${listOf(nearestTags(wanted, tags), 3, 'or')}?` : 'It has no releases.';
  return new UserError(`${project} has no release ${JSON.stringify(shorten(wanted, 100))}. ${advice}`, 'not-found');
}

/** The highest full release that still exists and has definitions, or the nearest thing to one. */
export function latestRelease<T extends Pick<Release, 'deleted' | 'gap' | 'prerelease'>>(
  releases: readonly T[],
): T | undefined {
  const existing = releases.filter((release) => !release.deleted);
  const readable = existing.filter((release) => !release.gap);
  return readable.findLast((release) => !release.prerelease) ?? readable.at(-1) ?? existing.at(-1);
}

/** Whether it is a full release of the series as the source has it now. */
export const isCurrent = ({ prerelease, deleted }: Pick<Release, 'prerelease' | 'deleted'>): boolean =>
  !prerelease && !deleted;

/** Why a release is kept only for its links, if it is. */
export const absenceOf = ({ deleted, leftSeries }: Pick<Release, 'deleted' | 'leftSeries'>): string | undefined =>
  leftSeries ? 'left the series' : deleted && 'tag deleted';

/** The release with that tag, where `latest` stands for the highest full one. */
export function findRelease({ project, releases }: Pick<History, 'project' | 'releases'>, tag: string): Release {
  const found = tag === 'latest' ? latestRelease(releases) : releases.find((release) => release.tag === tag);
  if (found) return found;
  throw unknownTag(
    tag,
    project.name,
    releases.map((release) => release.tag),
  );
}
