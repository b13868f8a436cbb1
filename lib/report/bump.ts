import type { Report } from './types';

const numbersOf = (tag: string): string[] | undefined =>
  /^(?:\D*[-_/@])?v?(\d+)\.(\d+)(?:\.(\d+))?(?![\d.]*\.(?:ya?ml|json)$)/.exec(tag)?.slice(1);

/** The first part of the version number that differs between two tags. */
export function bumpOf(from: string, to: string): Report['bump'] {
  const [before, after] = [numbersOf(from), numbersOf(to)];
  if (!before || !after) return undefined;
  return (['major', 'minor', 'patch'] as const).find((_, i) => Number(before[i] ?? 0) !== Number(after[i] ?? 0));
}
