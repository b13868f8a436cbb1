import { compareNumbers, type Version } from './version';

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

export function momentsIn(
  releases: readonly { version: Version }[],
): (numbers: readonly number[], released: boolean) => Moment {
  const real = new Set(releases.map(({ version }) => version.numbers.join()));
  return (numbers, released) => ({
    numbers,
    released,
    isOlder: (version) => real.has(version.join()) && compareNumbers(version, numbers) < 0,
  });
}
