import { canonicalJson, type Json } from '../../base/json';
import type { Schema } from '../../crd/schema';
import { kindsOf } from '../../diff/kinds';
import { without } from './edits';
import { extremesOf } from './extremes';
import { faultCount, Generator } from './generator';
import { type Hints, hintsOf, withRules } from './hints';
import type { Pair } from './pair';
import { shrink } from './shrink';

export const RANDOM_TRIES = 800;
const ENOUGH = 4;
const EXTREME_STARTS = 24;

/** A value that the old node accepts, with the edit that follows where the harm needs one. */
export interface Witness {
  value: Json;
  update?: Json;
}

export interface Aim {
  randomTries?: number;
  /** Stop at the first witness, however untidy. */
  anyWillDo?: boolean;
  /** Stop at the first that has no other fault. */
  firstClean?: boolean;
  /** Fields that the value must not have. */
  omit?: readonly string[];
  /** Values that were worked out, to try before searching. */
  aimed?: (generator: Generator) => Iterable<Json | undefined>;
}

/** Values for the old node, plainest first, then those aimed at `constraint`, then random ones. */
export function* values(
  pair: Pair,
  constraint: Schema,
  hints: Hints,
  generator: Generator,
  { aimed, randomTries = RANDOM_TRIES }: Aim = {},
): Iterable<Json | undefined> {
  const loose = { old: pair.old };
  const calculates = ['+', '-', '*', '/', 'sum'].some((name) => hints.calls.has(name));
  yield* aimed?.(generator) ?? [];
  if (pair.old.type === 'object' || pair.old.type === 'array' || !pair.old.type) yield generator.valid(pair, hints);
  yield* generator.candidates(pair, hints);
  if (pair.old.nullable) yield null;
  for (const kind of pair.old.enum ? [] : kindsOf(pair.old)) {
    if (kind !== 'object' && kind !== 'array') continue;
    const most = constraint.maxItems ?? constraint.maxProperties;
    for (const size of [1, 0, ...(most === undefined ? [] : [most + 1])])
      yield* [pair, loose].map((each) => generator.draft(each, hints, kind, false, undefined, size));
    const single = generator.draft(pair, hints, kind, false, undefined, 1);
    if (Array.isArray(single)) yield [...single, ...single];
    const droppedKeys = pair.old.listMapKeys?.filter((key) => !constraint.listMapKeys?.includes(key));
    if (droppedKeys?.length)
      yield generator.draft({ old: { ...pair.old, listMapKeys: droppedKeys } }, hints, kind, false, undefined, 2);
    const accepts = (value: Json): boolean => !faultCount(pair.old, value);
    const starts: Json[] = [];
    for (let tries = 0; tries < randomTries && !generator.exhausted; tries++) {
      const value = generator.draft(pair, hints, kind, true);
      if (calculates && starts.length < EXTREME_STARTS && value !== undefined && accepts(value)) starts.push(value);
      yield value;
    }
    for (const start of starts) yield* extremesOf(start, accepts);
  }
}

/** Values that the old node accepts and that `harmed` holds of, those with the fewest other faults first. */
export function findWitnesses(
  pair: Required<Pair>,
  constraint: Schema,
  harmed: (value: Json) => boolean,
  aim: Aim = {},
): Witness[] {
  const { omit = [], anyWillDo, firstClean } = aim;
  const generator = new Generator();
  const hints = withRules(hintsOf(constraint), pair.old);
  const found = new Map<string, { value: Json; faults: number }>();
  const serves = (value: Json): boolean => harmed(value) && !faultCount(pair.old, value);
  let left = Infinity;
  for (const candidate of values(pair, constraint, hints, generator, aim)) {
    if (left-- <= 0 || found.size >= ENOUGH) break;
    const trimmed = candidate === undefined ? undefined : without(candidate, omit);
    if (trimmed === undefined || !serves(trimmed)) continue;
    if (anyWillDo) return [{ value: trimmed }];
    const faults = faultCount(pair.next, trimmed);
    const value = shrink(
      trimmed,
      (less) => hasContent(less, trimmed) && serves(less) && faultCount(pair.next, less) <= faults,
    );
    found.set(canonicalJson(value), { value, faults });
    if (faults <= 1 && firstClean) break;
    // Further witnesses are only a fallback, for when what holds this value refuses it.
    left = Math.min(left, faults > 1 ? 20 : typeof value === 'object' ? 8 : 40);
  }
  return [...found.values()].sort((a, b) => a.faults - b.faults).map(({ value }) => ({ value }));
}

/** A list with one item says more than an empty one. */
const hasContent = (less: Json, whole: Json): boolean =>
  !Array.isArray(whole) || (Array.isArray(less) && less.length > 0);
