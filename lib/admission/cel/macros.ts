import { spend } from './budget';
import { Failure, fail, NO_OVERLOAD } from './failure';
import { asBool, is, mappingOf, optional, type Value } from './value';

/** One turn of a loop. A macro with a single variable binds `element`: a list's item, or a map's key. */
export interface Turn {
  key: Value;
  value: Value;
  element: Value;
}

type Body = (turn: Turn) => Value;
type Macro = (target: Value, ...bodies: Body[]) => Value;

function turnsOf(target: Value): Turn[] {
  let turns: Turn[];
  if (is('list', target)) turns = target.map((value, index) => ({ key: BigInt(index), value, element: value }));
  else if (is('map', target))
    turns = target.members().map((key) => ({ key, value: target.stored(key) ?? null, element: key }));
  else return fail(NO_OVERLOAD);
  spend(turns.length / 10);
  return turns;
}

/**
 * `||` and `exists` where `decisive` is true; `&&` and `all` where it is false.
 * A decisive operand wins over an error in any other, whichever comes first.
 */
export function decide<T>(decisive: boolean, operands: readonly T[], evaluate: (operand: T) => Value): boolean {
  let failure: Failure | undefined;
  for (const operand of operands) {
    try {
      if (asBool(evaluate(operand)) === decisive) return decisive;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      failure ??= error;
    }
  }
  if (failure) throw failure;
  return !decisive;
}

const passing = (target: Value, test: Body): Turn[] => turnsOf(target).filter((turn) => asBool(test(turn)));

/** The transforming macros take an optional filter before their last argument. */
const transforming =
  (collect: (results: [Turn, Value][]) => Value): Macro =>
  (target, first: Body, second?: Body) =>
    collect((second ? passing(target, first) : turnsOf(target)).map((turn) => [turn, (second ?? first)(turn)]));

function mergeEntries(results: [Turn, Value][]): Value {
  const entries = results.flatMap(([, map]) => turnsOf(map).map(({ key, value }): [Value, Value] => [key, value]));
  const merged = mappingOf(entries);
  return merged.members().length < entries.length ? fail('insert failed: key already exists') : merged;
}

function onContent(target: Value, body: Body): Value | undefined {
  if (!is('optional', target)) return fail(NO_OVERLOAD);
  const { content } = target;
  return content === undefined ? undefined : body({ key: 0n, value: content, element: content });
}

const all: Macro = (target, test: Body) => decide(false, turnsOf(target), test);
const exists: Macro = (target, test: Body) => decide(true, turnsOf(target), test);
const existsOne: Macro = (target, test: Body) => passing(target, test).length === 1;
const toList = transforming((results) => results.map(([, value]) => value));
const toMap = transforming((results) => mappingOf(results.map(([{ key }, value]) => [key, value])));

/** By name and number of arguments: how many of the arguments are variables, and what the macro does. */
export const MACROS = new Map<string, [variables: 1 | 2, run: Macro]>([
  ['all/2', [1, all]],
  ['all/3', [2, all]],
  ['exists/2', [1, exists]],
  ['exists/3', [2, exists]],
  ['exists_one/2', [1, existsOne]],
  ['exists_one/3', [2, existsOne]],
  ['existsOne/2', [1, existsOne]],
  ['existsOne/3', [2, existsOne]],
  ['filter/2', [1, (target, test: Body) => passing(target, test).map(({ element }) => element)]],
  ['map/2', [1, toList]],
  ['map/3', [1, toList]],
  ['transformList/3', [2, toList]],
  ['transformList/4', [2, toList]],
  ['transformMap/3', [2, toMap]],
  ['transformMap/4', [2, toMap]],
  ['transformMapEntry/3', [2, transforming(mergeEntries)]],
  ['transformMapEntry/4', [2, transforming(mergeEntries)]],
  ['optMap/2', [1, (target, body: Body) => optional(onContent(target, body))]],
  ['optFlatMap/2', [1, (target, body: Body) => onContent(target, body) ?? optional(undefined)]],
]);
