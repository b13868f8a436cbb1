import coerce from 'semver/functions/coerce';
import satisfies from 'semver/functions/satisfies';
import validRange from 'semver/ranges/valid';
import { isObject } from '../../../base/json';
import { COLLECTION_FUNCTIONS } from './collection-functions';
import { TEXT_FUNCTIONS } from './text-functions';
import {
  needingKnown,
  numberOf,
  RenderFailure,
  type TemplateFunction,
  textOf,
  truthOf,
  UNKNOWN,
  type Value,
} from './values';

function choose(condition: Value, ifTrue: Value, ifFalse: Value): Value {
  const truth = truthOf(condition);
  return truth === undefined ? UNKNOWN : truth ? ifTrue : ifFalse;
}

const isEmpty = (value: Value): Value => choose(value, false, true);

function kindOf(value: Value): string {
  if (value === undefined || value === null) return 'invalid';
  if (typeof value === 'object') return isObject(value) ? 'map' : 'slice';
  return typeof value === 'string' ? 'string' : typeof value === 'boolean' ? 'bool' : 'float64';
}

const GO_TYPES: Record<string, string> = { map: 'map[string]interface {}', slice: '[]interface {}', invalid: '<nil>' };
const typeOf = (value: Value): string => GO_TYPES[kindOf(value)] ?? kindOf(value);

const order = (a: Value, b: Value): number =>
  typeof a === 'string' ? Number(a > textOf(b)) - Number(a < textOf(b)) : numberOf(a) - numberOf(b);

const integer = (value: Value): number => Math.trunc(numberOf(value));

function equals(a: Value, b: Value): boolean {
  const kinds = [kindOf(a), kindOf(b)];
  if (kinds.includes('bool') && kinds.includes('string')) throw new RenderFailure('incompatible types for comparison');
  return (a ?? null) === (b ?? null);
}

/** Helm's constraints are npm's, but for commas, and for the `-0` that lets pre-releases in. */
function semverCompare(constraint: Value, version: Value): Value {
  const range = validRange(textOf(constraint).replaceAll(',', ' ').replace(/-0\b/g, ''), { loose: true });
  const parsed = coerce(textOf(version));
  return range && parsed ? satisfies(parsed, range) : UNKNOWN;
}

const LOGIC: Record<string, TemplateFunction> = {
  not: isEmpty,
  empty: isEmpty,
  default: (fallback, value) => choose(value, value, fallback),
  coalesce: (...values) => values.find((value) => truthOf(value) !== false),
  ternary: (ifTrue, ifFalse, condition) => choose(condition, ifTrue, ifFalse),
  fail: (message) => {
    throw new RenderFailure(textOf(message));
  },
  ...needingKnown({
    eq: (a, ...others) => others.some((other) => equals(a, other)),
    ne: (a, b) => !equals(a, b),
    lt: (a, b) => order(a, b) < 0,
    le: (a, b) => order(a, b) <= 0,
    gt: (a, b) => order(a, b) > 0,
    ge: (a, b) => order(a, b) >= 0,
    all: (...values) => values.every(truthOf),
    any: (...values) => values.some(truthOf),
    kindOf,
    kindIs: (kind, value) => kindOf(value) === kind,
    typeOf,
    typeIs: (type, value) => typeOf(value) === type,
    int: integer,
    int64: integer,
    atoi: integer,
    float64: numberOf,
    add: (...terms) => terms.reduce<number>((sum, term) => sum + integer(term), 0),
    add1: (value) => integer(value) + 1,
    sub: (a, b) => integer(a) - integer(b),
    mul: (...factors) => factors.reduce<number>((product, factor) => product * integer(factor), 1),
    div: (a, b) => integer(integer(a) / integer(b)),
    mod: (a, b) => integer(a) % integer(b),
    max: (...values) => Math.max(...values.map(integer)),
    min: (...values) => Math.min(...values.map(integer)),
    semverCompare,
    semver: (text) => {
      const version = coerce(textOf(text));
      return version
        ? { Major: version.major, Minor: version.minor, Patch: version.patch, [UNKNOWN]: UNKNOWN }
        : UNKNOWN;
    },
  }),
};

const FUNCTIONS = new Map(Object.entries({ ...LOGIC, ...TEXT_FUNCTIONS, ...COLLECTION_FUNCTIONS }));

/** A function of Go, Sprig or Helm. Those that draw random values, hash, or read the clock are left out: they give unknown. */
export const functionNamed = (name: string): TemplateFunction | undefined =>
  FUNCTIONS.get(name.replace(/^must(.)/, (_, initial: string) => initial.toLowerCase()));
