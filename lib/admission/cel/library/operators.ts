import { spend } from '../budget';
import { compare, contains } from '../compare';
import { fail } from '../failure';
import type { List, Value } from '../value';
import { int, type Overload, overload, uint } from './overload';

const WHOLE: Record<string, (a: bigint, b: bigint) => bigint> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? fail('division by zero') : a / b),
  '%': (a, b) => (b === 0n ? fail('modulus by zero') : a % b),
};

/** A set gains only what it lacks, and a map list takes the right-hand item where keys meet. */
function concatenate(a: List, b: List): List {
  const { identity } = a;
  const joined = [...a, ...b];
  if (!identity) return joined;
  spend(joined.length);
  return Object.assign([...new Map<string, Value>(joined.map((item) => [identity(item), item])).values()], {
    identity,
  });
}

export const OPERATORS: Overload[] = [
  ...Object.entries(WHOLE).flatMap(([name, apply]) => [
    overload(name, ['int', 'int'], (a, b) => int(apply(a, b))),
    overload(name, ['uint', 'uint'], (a, b) => uint(apply(a, b))),
  ]),
  overload('+', ['double', 'double'], (a, b) => a + b),
  overload('-', ['double', 'double'], (a, b) => a - b),
  overload('*', ['double', 'double'], (a, b) => a * b),
  overload('/', ['double', 'double'], (a, b) => a / b),
  overload('+', ['string', 'string'], (a, b) => a + b),
  overload('+', ['bytes', 'bytes'], (a, b) => Uint8Array.from([...a, ...b])),
  overload('+', ['list', 'list'], concatenate),
  overload('-', ['int'], (a) => int(-a)),
  overload('-', ['double'], (a) => -a),
  overload('!', ['bool'], (a) => !a),
  overload('<', ['any', 'any'], (a, b) => compare(a, b) < 0),
  overload('<=', ['any', 'any'], (a, b) => compare(a, b) <= 0),
  overload('>', ['any', 'any'], (a, b) => compare(a, b) > 0),
  overload('>=', ['any', 'any'], (a, b) => compare(a, b) >= 0),
  overload('in', ['any', 'list'], (item, list) => contains(list, item)),
  overload('in', ['any', 'map'], (key, map) => map.get(key) !== undefined),
  overload('compareTo', ['any', 'any'], (a, b) => BigInt(compare(a, b))),
  overload('isLessThan', ['any', 'any'], (a, b) => compare(a, b) < 0),
  overload('isGreaterThan', ['any', 'any'], (a, b) => compare(a, b) > 0),
];
