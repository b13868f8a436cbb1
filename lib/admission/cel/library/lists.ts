import { spend } from '../budget';
import { compare, contains, equal } from '../compare';
import { fail, NO_OVERLOAD } from '../failure';
import { Boxed, is, type List, optional, type Value } from '../value';
import { int, type Overload, overload, uint } from './overload';

function add(a: Value, b: Value): Value {
  if (typeof a === 'number' && typeof b === 'number') return a + b;
  if (typeof a === 'bigint' && typeof b === 'bigint') return int(a + b);
  if (is('uint', a) && is('uint', b)) return uint(a.content + b.content);
  return is('duration', a) && is('duration', b) ? new Boxed('duration', int(a.content + b.content)) : fail(NO_OVERLOAD);
}

const extreme = (name: string, direction: number): Overload =>
  overload(name, ['list'], (list) =>
    list.length
      ? list.reduce((best, item) => (compare(item, best) === direction ? item : best))
      : fail(`${name} called on empty list`),
  );

const unwrap = (list: List): List =>
  list.flatMap((item) => (is('optional', item) && item.content !== undefined ? [item.content] : []));

const containsAll = (list: List, wanted: List): boolean => wanted.every((item) => contains(list, item));

export const LISTS: Overload[] = [
  overload('size', ['list'], (list) => BigInt(list.length)),
  overload('size', ['map'], (map) => {
    const { length } = map.members();
    spend(length / 10);
    return BigInt(length);
  }),
  overload('isSorted', ['list'], (list) =>
    list.slice(1).every((item, index) => compare(list[index] ?? null, item) <= 0),
  ),
  overload('sum', ['list'], (list) => (list.length ? list.reduce(add) : 0n)),
  extreme('min', -1),
  extreme('max', 1),
  overload('indexOf', ['list', 'any'], (list, wanted) => BigInt(list.findIndex((item) => equal(item, wanted)))),
  overload('lastIndexOf', ['list', 'any'], (list, wanted) => BigInt(list.findLastIndex((item) => equal(item, wanted)))),
  overload('first', ['list'], (list) => optional(list[0])),
  overload('last', ['list'], (list) => optional(list.at(-1))),
  overload('unwrapOpt', ['list'], unwrap),
  overload('optional.unwrap', ['list'], unwrap),
  overload('sets.contains', ['list', 'list'], containsAll),
  overload('sets.equivalent', ['list', 'list'], (a, b) => containsAll(a, b) && containsAll(b, a)),
  overload('sets.intersects', ['list', 'list'], (a, b) => a.some((item) => contains(b, item))),
];
