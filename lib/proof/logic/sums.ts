import type { Term, World } from './world';

/** Whole numbers, each times a factor, and a constant. */
export interface Sum {
  parts: readonly (readonly [Term, factor: number])[];
  constant: number;
}

/** No request is large enough to hold a longer text or list. */
const LARGEST_SIZE = 2 ** 31;

export const sumOf = (part: Term | number): Sum =>
  typeof part === 'number' ? { parts: [], constant: part } : { parts: [[part, 1]], constant: 0 };

export const scaled = ({ parts, constant }: Sum, by: number): Sum => ({
  parts: by === 0 ? [] : parts.map(([term, factor]) => [term, factor * by]),
  constant: constant * by,
});

export function added(a: Sum, b: Sum): Sum {
  const parts = new Map<string, readonly [Term, number]>();
  for (const [term, factor] of [...a.parts, ...b.parts])
    parts.set(term.key, [term, factor + (parts.get(term.key)?.[1] ?? 0)]);
  return {
    parts: [...parts.values()].filter(([, factor]) => factor !== 0).sort(([x], [y]) => (x.key < y.key ? -1 : 1)),
    constant: a.constant + b.constant,
  };
}

function extent(world: World, { parts, constant }: Sum): [low: number, high: number] {
  let [least, most] = [constant, constant];
  for (const [term, factor] of parts) {
    const { low, high } = world.rangeOf(term) ?? term.initial;
    const ends = [low, term.key.startsWith('size ') ? Math.min(high, LARGEST_SIZE) : high].map((end) => end * factor);
    least += Math.min(...ends);
    most += Math.max(...ends);
  }
  return [least, most];
}

/** CEL fails on an overflow, so only a sum that cannot overflow may be rearranged. */
export const cannotOverflow = (world: World, sum: Sum): boolean => extent(world, sum).every(Number.isSafeInteger);

/** Whether `a <= b`. What varies in their difference is one term, which stays within what its parts allow. */
export function atMost(world: World, a: Sum, b: Sum): boolean {
  const difference = added(a, scaled(b, -1));
  const { parts, constant } = difference;
  const [first, second] = parts;
  if (!first) return constant <= 0;
  if (first[1] < 0) return !atMost(world, added(b, sumOf(1)), a);
  if (!second) return world.below(first[0], -constant / first[1], false);
  const [low, high] = extent(world, { parts, constant: 0 });
  const key = `sum ${parts.map(([term, factor]) => `${factor} ${term.key}`).join(' + ')}`;
  const whole: Term = { key, initial: { low, high, integer: true } };
  // The parts may have been narrowed since the sum was first asked about.
  world.assume(low === -Infinity || !world.below(whole, low, true));
  world.assume(high === Infinity || world.below(whole, high, false));
  return world.below(whole, -constant, false);
}
