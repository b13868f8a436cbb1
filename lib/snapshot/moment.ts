import { compareNumbers, parseVersion } from './version';

/** Where a set of files stands in its project's history. */
export interface Moment {
  /** The release's version. For files that are no release, that of the release which they are compared with, if any. */
  numbers?: readonly number[];
  /** Whether the files are exactly that release. */
  released: boolean;
  /** Whether a version is that of a real release below it. Placeholders such as `0.0.0` are not. */
  isOlder(version: readonly number[]): boolean;
}

export const UNRELEASED: Moment = { released: false, isOlder: () => false };

/** The moment of each tag of a series. */
export function momentOf(releases: readonly { tag: string }[]): (tag: string) => Moment {
  const real = new Set(releases.map(({ tag }) => parseVersion(tag)?.numbers.join()));
  return (tag) => {
    const numbers = parseVersion(tag)?.numbers;
    if (!numbers || !real.has(numbers.join())) return UNRELEASED;
    return { numbers, released: true, isOlder: (old) => real.has(old.join()) && compareNumbers(old, numbers) < 0 };
  };
}
