import { configure } from 'safe-stable-stringify';

/** A JSON value. `bigint` stands only for integers that a double cannot hold, so equal values have equal types. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isNumeric = (value: unknown): value is number | bigint =>
  typeof value === 'number' || typeof value === 'bigint';

/** Reads a key that people chose: `constructor` and `__proto__` are legal field names. */
export const own = (object: JsonObject, key: string): Json | undefined =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/** Writes a key that people chose, without ever reaching the prototype. */
export function setOwn(object: JsonObject, key: string, value: Json): void {
  if (key === '__proto__')
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  else object[key] = value;
}

const under = (holder: Json | undefined, key: string): Json | undefined =>
  isObject(holder) ? own(holder, key) : undefined;

/** The value under a chain of keys, or undefined where the chain leaves the objects. */
export const dig = (value: Json | undefined, ...keys: string[]): Json | undefined => keys.reduce(under, value);

export const asString = (value: Json | undefined): string | undefined =>
  typeof value === 'string' ? value : undefined;

export const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

export const asStrings = (value: Json | undefined): string[] =>
  asList(value).filter((item) => typeof item === 'string');

export function jsonEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => jsonEqual(a[key], own(b, key)));
}

const inSourceOrder = configure({ deterministic: false });
const inSortedOrder = configure({ deterministic: true });

/** JSON text in which int64 values stay exact. */
export function toJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent) ?? 'null';
  } catch {
    // The built-in writer is three times as fast, and refuses a bigint.
    return inSourceOrder(value, null, indent) ?? 'null';
  }
}

/** JSON text with sorted keys: equal values give equal text. */
export const canonicalJson = (value: unknown): string => inSortedOrder(value) ?? 'null';
