import { asList, isObject, type Json, type JsonObject, jsonEqual, own, setOwn } from '../../../base/json';
import {
  bounded,
  copyOf,
  entryOf,
  hasUnknown,
  isOpen,
  isUnknown,
  needingKnown,
  numberOf,
  RenderFailure,
  type TemplateFunction,
  textOf,
  truthOf,
  UNKNOWN,
  type Value,
} from './values';

const MAX_ITEMS = 100_000;

const same = (a: Value, b: Value): boolean => jsonEqual(copyOf(a), copyOf(b));
const entriesOf = (map: Value): [string, Json][] => Object.entries(isObject(map) ? map : {});
const listOf = (...items: Value[]): Json[] => items.map((item) => item ?? null);

function dict(...pairs: Value[]): JsonObject {
  const map: JsonObject = {};
  for (let i = 0; i < pairs.length; i += 2) setOwn(map, textOf(pairs[i]), pairs[i + 1] ?? null);
  return map;
}

/** Changes `target`, as Sprig does. Without `overwrite`, only an empty value gives way, and false is empty. */
function mergeInto(target: JsonObject, source: Value, overwrite: boolean): void {
  if (isUnknown(source)) target[UNKNOWN] = UNKNOWN;
  for (const [key, value] of entriesOf(source)) {
    const present = own(target, key);
    if (isObject(present) && isObject(value)) mergeInto(present, value, overwrite);
    else if (overwrite || truthOf(present) === false) setOwn(target, key, value);
  }
}

const merger =
  (overwrite: boolean): TemplateFunction =>
  (target, ...sources) => {
    const merged = isObject(target) ? target : isUnknown(target) ? { [UNKNOWN]: UNKNOWN } : {};
    for (const source of sources) mergeInto(merged, copyOf(source), overwrite);
    return merged;
  };

function index(collection: Value, ...keys: Value[]): Value {
  return keys.reduce<Value>((here, key) => {
    if (here === undefined || here === null) throw new RenderFailure('index of nil');
    return Array.isArray(here) && !hasUnknown(key) ? here[numberOf(key)] : entryOf(here, textOf(key));
  }, collection);
}

function dig(...args: Value[]): Value {
  const [fallback, map] = args.slice(-2);
  const found = args.slice(0, -2).reduce<Value>((here, key) => entryOf(here, textOf(key)), map);
  return found === undefined ? fallback : found;
}

function hasKey(map: Value, key: Value): Value {
  if (isObject(map) && Object.hasOwn(map, textOf(key))) return true;
  return entryOf(map, textOf(key)) ?? false;
}

const onKnownList =
  (call: (list: Json[], ...rest: Value[]) => Value): TemplateFunction =>
  (list, ...rest) =>
    isUnknown(list) ? UNKNOWN : call(asList(list), ...rest);

const steps = (start: number, end: number, step: number): number[] =>
  Array.from({ length: bounded(Math.ceil((end - start) / step), MAX_ITEMS) }, (_, i) => start + i * step);

export const COLLECTION_FUNCTIONS: Record<string, TemplateFunction> = {
  dict,
  list: listOf,
  tuple: listOf,
  index,
  dig,
  hasKey,
  get: (map, key) => entryOf(map, textOf(key)) ?? '',
  set: (map, key, value) => {
    if (isObject(map)) setOwn(map, textOf(key), value ?? null);
    return map;
  },
  unset: (map, key) => {
    if (isObject(map)) delete map[textOf(key)];
    return map;
  },
  merge: merger(false),
  mergeOverwrite: merger(true),
  deepCopy: copyOf,
  keys: (...maps) => (maps.some(isOpen) ? UNKNOWN : maps.flatMap((map) => entriesOf(map).map(([key]) => key))),
  values: (map) => (isOpen(map) ? UNKNOWN : entriesOf(map).map(([, value]) => value)),
  pick: (map, ...keys) =>
    isOpen(map) ? UNKNOWN : Object.fromEntries(entriesOf(map).filter(([key]) => keys.includes(key))),
  omit: (map, ...keys) =>
    isUnknown(map) ? UNKNOWN : Object.fromEntries(entriesOf(map).filter(([key]) => !keys.includes(key))),
  pluck: (key, ...maps) => maps.map((map) => entryOf(map, textOf(key))).filter((value) => value !== undefined),
  len: (value) => {
    if (isOpen(value) || hasUnknown(value)) return UNKNOWN;
    return typeof value === 'string' || Array.isArray(value) ? value.length : entriesOf(value).length;
  },
  first: onKnownList((list) => list[0]),
  last: onKnownList((list) => list.at(-1)),
  rest: onKnownList((list) => list.slice(1)),
  initial: onKnownList((list) => list.slice(0, -1)),
  reverse: onKnownList((list) => list.toReversed()),
  append: onKnownList((list, item) => [...list, item ?? null]),
  prepend: onKnownList((list, item) => [item ?? null, ...list]),
  compact: onKnownList((list) => list.filter((item) => truthOf(item) !== false)),
  uniq: onKnownList((list) => [...new Map(list.map((item) => [textOf(item), item])).values()]),
  without: onKnownList((list, ...items) => list.filter((item) => !items.some((other) => same(item, other)))),
  sortAlpha: onKnownList((list) => list.map(textOf).sort()),
  toStrings: onKnownList((list) => list.map(textOf)),
  ...needingKnown({
    concat: (...lists) => {
      const all = lists.flatMap(asList);
      return all.slice(0, bounded(all.length, MAX_ITEMS));
    },
    has: (item, list) => asList(list).some((other) => same(item, other)) || (asList(list).some(hasUnknown) && UNKNOWN),
    deepEqual: same,
    slice: (list, start, end) => asList(list).slice(numberOf(start), end === undefined ? end : numberOf(end)),
    until: (end) => steps(0, numberOf(end), 1),
    untilStep: (start, end, step) => steps(numberOf(start), numberOf(end), numberOf(step) || 1),
  }),
};
