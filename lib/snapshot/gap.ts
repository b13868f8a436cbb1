import { posix } from 'node:path';
import { code, counted, listOf } from '../base/prose';
import type { Problem, SkippedFile } from '../crd/snapshot';

interface Placed {
  name: string;
  file: string;
}

/** What the releases before a set of files had. */
export interface Precedent {
  /** The definitions of the nearest lower release that is no gap. */
  definitions: readonly Placed[];
  /** The names at the previous release, if that one is a gap. */
  gapNames?: readonly string[];
}

interface Found {
  definitions: readonly Placed[];
  skipped: readonly SkippedFile[];
  problems: readonly Problem[];
}

/** A project that drops most of its definitions on purpose goes on keeping the rest where they all were. */
function isSettled(lost: Placed[], { definitions }: Found, { gapNames }: Precedent): boolean {
  const folders = new Set(definitions.map(({ file }) => posix.dirname(file)));
  const names = new Set(definitions.map(({ name }) => name));
  return (
    Boolean(gapNames?.length && gapNames.every((name) => names.has(name))) &&
    lost.some(({ file }) => folders.has(posix.dirname(file)))
  );
}

/** Why what a release lacks should not be taken for removed, if it should not. */
export function gapOf(found: Found, precedent: Precedent): string | undefined {
  const names = new Set(found.definitions.map(({ name }) => name));
  const lost = precedent.definitions.filter(({ name }) => !names.has(name));
  const unreadable = lost.find(({ file }) => found.problems.some((problem) => problem.file === file));
  if (unreadable) return `${code(unreadable.file)} cannot be read here, so ${code(unreadable.name)} is not known.`;

  const before = precedent.definitions.length;
  const arrived = names.size - (before - lost.length);
  if (lost.length * 2 <= before || arrived * 4 >= lost.length || isSettled(lost, found, precedent)) return undefined;
  const places = listOf([...new Set(lost.map(({ file }) => code(file.includes('/') ? posix.dirname(file) : file)))], 3);
  const archived = found.skipped.some(({ reason }) => reason.startsWith('An archive'));
  const what =
    lost.length === before ? `The ${counted(before, 'definition')}` : `${lost.length} of the ${before} definitions`;
  const rest = archived ? 'and only archives of other releases are left' : 'and none took their place';
  return `${what} from ${places} ${lost.length === 1 ? 'is' : 'are'} not at this tag, ${rest}. They may now be generated, or published elsewhere.`;
}
