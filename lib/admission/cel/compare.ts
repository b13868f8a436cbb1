import { spend } from './budget';
import { fail, NO_OVERLOAD } from './failure';
import { Boxed, is, type List, type Mapping, type Semver, typeOf, type Value } from './value';

type Ordered = number | bigint | string | boolean;

const sign = (a: Ordered, b: Ordered): number => (a < b ? -1 : a > b ? 1 : a >= b ? 0 : Number.NaN);

function compareSequences<T>(a: ArrayLike<T>, b: ArrayLike<T>, compareItems: (a: T, b: T) => number): number {
  for (let index = 0; index < Math.min(a.length, b.length); index++) {
    const order = compareItems(a[index] as T, b[index] as T);
    if (order) return order;
  }
  return sign(a.length, b.length);
}

function numeric(value: Value): number | bigint | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  return is('uint', value) ? value.content : undefined;
}

function compareIdentifiers(a: string, b: string): number {
  const [aNumeric, bNumeric] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  return aNumeric && bNumeric ? sign(BigInt(a), BigInt(b)) : sign(bNumeric, aNumeric) || sign(a, b);
}

const compareVersions = (a: Semver, b: Semver): number =>
  compareSequences(a.core, b.core, sign) ||
  sign(a.prerelease.length === 0, b.prerelease.length === 0) ||
  compareSequences(a.prerelease, b.prerelease, compareIdentifiers);

const codePoints = (text: string): number[] => Array.from(text, (character) => character.codePointAt(0) ?? 0);

/** -1, 0 or 1; NaN where a NaN is involved; undefined for values that have no order. */
function order(a: Value, b: Value): number | undefined {
  const [x, y] = [numeric(a), numeric(b)];
  if (x !== undefined && y !== undefined) return sign(x, y);
  if (typeof a === 'string' && typeof b === 'string') {
    spend((a.length + b.length) / 10);
    return compareSequences(codePoints(a), codePoints(b), sign);
  }
  if (typeof a === 'boolean' && typeof b === 'boolean') return sign(a, b);
  if (is('bytes', a) && is('bytes', b)) {
    spend(a.length / 10);
    return compareSequences(a, b, sign);
  }
  if (is('duration', a) && is('duration', b)) return sign(a.content, b.content);
  if (is('timestamp', a) && is('timestamp', b)) return sign(a.content, b.content);
  if (is('quantity', a) && is('quantity', b)) return sign(a.content.nanos, b.content.nanos);
  return is('semver', a) && is('semver', b) ? compareVersions(a.content, b.content) : undefined;
}

export function compare(a: Value, b: Value): number {
  spend(1);
  const result = order(a, b) ?? fail(NO_OVERLOAD);
  return Number.isNaN(result) ? fail('NaN values cannot be ordered') : result;
}

const sameEntry = (a: Value | undefined, b: Value | undefined): boolean =>
  a === undefined || b === undefined ? a === b : equal(a, b);

/** The list on the left decides whether order counts. */
function equalLists(a: List, b: List): boolean {
  const { identity } = a;
  if (a.length !== b.length) return false;
  if (!identity) return a.every((item, index) => sameEntry(item, b[index]));
  spend(a.length);
  const byIdentity = new Map(a.map((item) => [identity(item), item]));
  return b.every((item) => sameEntry(byIdentity.get(identity(item)), item));
}

function equalMappings(a: Mapping, b: Mapping): boolean {
  const [keys, otherKeys] = [a.members(), b.members()];
  spend((keys.length + otherKeys.length) / 10);
  return keys.length === otherKeys.length && keys.every((key) => sameEntry(a.stored(key), b.stored(key)));
}

function equalBoxes(a: Boxed, b: Boxed): boolean {
  if (is('optional', a) && is('optional', b)) return sameEntry(a.content, b.content);
  return a.type === 'format' ? a.content === b.content : JSON.stringify(a.content) === JSON.stringify(b.content);
}

export function equal(a: Value, b: Value): boolean {
  spend(1);
  if (typeof a === 'string' || typeof a === 'boolean' || a === null) return a === b;
  const ordered = order(a, b);
  if (ordered !== undefined || typeOf(a) !== typeOf(b)) return ordered === 0;
  if (is('list', a) && is('list', b)) return equalLists(a, b);
  if (a instanceof Boxed && b instanceof Boxed) return equalBoxes(a, b);
  return is('map', a) && is('map', b) && equalMappings(a, b);
}

export const contains = (list: List, wanted: Value): boolean => list.some((item) => equal(wanted, item));
