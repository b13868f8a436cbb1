import picomatch from 'picomatch';
import { UserError } from '../base/error';
import { LIMITS } from '../base/limits';
import type { Globs, ReadOptions } from '../history/types';

export const NO_GLOBS: Globs = { include: [], exclude: [], tags: [] };

/** Matching backtracks once for each, so their number bounds its time. */
const MAX_WILDCARDS = 6;

/** One spelling for options that mean the same, so that they share stored releases. Refuses those past the limits. */
export function normaliseGlobs({ assets = [], values, ...globs }: Partial<ReadOptions> = {}): ReadOptions {
  const tidy = (list: string[] = []): string[] =>
    [...new Set(list.map((glob) => glob.trim().replace(/^\.?\/|\/$/g, '')).filter(Boolean))].sort();
  const tidied = { include: tidy(globs.include), exclude: tidy(globs.exclude), tags: tidy(globs.tags) };
  const all = Object.values(tidied).flat();
  if (all.length > LIMITS.globs) throw new UserError(`That is more than the limit of ${LIMITS.globs} globs.`);
  if (all.some((glob) => glob.length > LIMITS.globLength || (glob.match(/\*+/g) ?? []).length > MAX_WILDCARDS))
    throw new UserError(`A glob may have up to ${LIMITS.globLength} characters and ${MAX_WILDCARDS} wildcards.`);
  if (assets.length > LIMITS.globs) throw new UserError(`That is more than the limit of ${LIMITS.globs} assets.`);
  // Left out when empty, so that series stored without them keep their key.
  return {
    ...tidied,
    ...(assets.length > 0 && { assets: [...new Set(assets.map((asset) => asset.trim()))].sort() }),
    ...(values && Object.keys(values).length > 0 && { values }),
  };
}

const givenIn = (options: Partial<ReadOptions>): Partial<ReadOptions> =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => Object.keys(value ?? {}).length > 0));

export const hasGlobs = (options: Partial<ReadOptions>): boolean => Object.keys(givenIn(options)).length > 0;

/** Each kind of option from `given` where it has any, else from `own`. */
export const overlay = (own: Partial<ReadOptions>, given: Partial<ReadOptions> = {}): ReadOptions =>
  normaliseGlobs({ ...own, ...givenIn(given) });

/** Whether a name matches any of the globs. Parentheses and `|` are plain characters, never a regular expression. */
export function matcher(globs: readonly string[]): (name: string) => boolean {
  const escaped = globs.map((glob) => glob.replace(/\\?([()|+])/g, '\\$1'));
  const matches = picomatch(escaped, { dot: true, noextglob: true, nonegate: true });
  return (name) => matches(name);
}

/** As `matcher`, where a folder stands for all that is in it, and `*.json` for such files in any folder. */
export const pathMatcher = (globs: readonly string[]): ((file: string) => boolean) =>
  matcher(globs.flatMap((glob) => [glob, `${glob}/**`, ...(/^[^/]*\*[^/]*$/.test(glob) ? [`**/${glob}`] : [])]));

export interface FileFilter {
  /** For a file that the include globs take, its path below the folder that they name. Only that part is judged. */
  included(file: string): string | undefined;
  excluded(file: string): boolean;
}

export function fileFilter({ include, exclude }: Globs): FileFilter {
  const includes = include.map((glob) => ({ matches: pathMatcher([glob]), base: picomatch.scan(glob).base }));
  return {
    included(file) {
      if (includes.length === 0) return file;
      const base = includes.find(({ matches }) => matches(file))?.base;
      return base === undefined ? undefined : file.slice(base && file.startsWith(base) ? base.length + 1 : 0);
    },
    excluded: pathMatcher(exclude),
  };
}
