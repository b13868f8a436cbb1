import { canonicalJson, isObject } from '../base/json';
import type { Schema } from '../crd/schema';

export type Keyword = keyof Schema;

/** Keywords whose order means nothing. */
const UNORDERED: ReadonlySet<Keyword> = new Set(['required', 'enum', 'listMapKeys', 'validations']);

function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object') return false;
  if (a instanceof Map || b instanceof Map) {
    if (!(a instanceof Map && b instanceof Map) || a.size !== b.size) return false;
    for (const name of a.keys()) if (!sameSchema(a.get(name), b.get(name))) return false;
    return true;
  }
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameData(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && sameData(a[key], b[key]))
  );
}

const asSet = (items: unknown[]): string => [...new Set(items.map(canonicalJson))].sort().join('\n');

export function sameKeyword(keyword: Keyword, a: unknown, b: unknown): boolean {
  if (keyword === 'items') return sameSchema(a as Schema | undefined, b as Schema | undefined);
  if (sameData(a, b)) return true;
  return UNORDERED.has(keyword) && Array.isArray(a) && Array.isArray(b) && asSet(a) === asSet(b);
}

/** Whether two nodes and everything under them say the same. */
export function sameSchema(a: Schema | undefined, b: Schema | undefined): boolean {
  if (a === b) return true;
  if (!a || !b) return false;
  let keyword: Keyword;
  for (keyword in b) if (a[keyword] === undefined && b[keyword] !== undefined) return false;
  for (keyword in a) if (a[keyword] !== b[keyword] && !sameKeyword(keyword, a[keyword], b[keyword])) return false;
  return true;
}
