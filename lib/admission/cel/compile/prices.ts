import type { Signature } from './signatures';
import { capped, either, exactly, PESSIMIST, type Size, UNBOUNDED, UNKNOWN, upTo } from './size';
import type { Call, Term } from './tree';
import { paramOf } from './types';

/** What one call costs on top of its arguments, and the size of its result where the server knows it. */
export interface Price {
  cost: number;
  size?: Size;
}

export interface Pricing {
  call: Call;
  signature: Signature;
  minor: number;
  /** The size of an operand, counting from the target of a method. */
  size(operand: number): Size;
  /** The size of each item of the target. */
  itemSize(): Size;
}

type Pricer = (pricing: Pricing) => Price | undefined;

/** Reading a text costs a tenth for each byte. */
const reading = (bytes: number, passes = 1): number => Math.ceil(bytes * (0.1 * passes));
const isText = (name: string | undefined): boolean => name === 'string' || name === 'bytes';
const takes = ({ signature }: Pricing, operand = 0): string | undefined => signature.params[operand]?.name;
const matching = ({ size }: Pricing): number => reading(size(0).max + 1) * Math.ceil(size(1).max / 4);
const shorter: Pricer = ({ size }) => ({ cost: reading(Math.min(size(0).max, size(1).max)) });

const equality: Pricer = (pricing) => {
  const [left, right] = pricing.call.args.map(({ type }) => type.name);
  if (pricing.minor < 32 || left !== right) return shorter(pricing);
  if (left === 'kubernetes.NamedFormat') return { cost: 7 };
  if (left === 'kubernetes.URL') return { cost: pricing.size(1) === UNKNOWN ? 1 : reading(pricing.size(1).max) };
  return /^(net|kubernetes)\./.test(left ?? '') ? { cost: 1 } : shorter(pricing);
};

const addition: Pricer = (pricing) => {
  if (takes(pricing) !== 'list' && !isText(takes(pricing))) return undefined;
  const [left, right] = [pricing.size(0), pricing.size(1)];
  const size = { min: left.min + right.min, max: capped(left.max + right.max) };
  return { cost: takes(pricing) === 'list' ? 1 : reading(size.max), size };
};

const scan: Pricer = ({ call, size, itemSize }) => {
  const { type } = call.target as Term;
  if (type.params.length === 0) return { cost: reading(size(0).max) };
  return { cost: size(0).max * (1 + (isText(paramOf(type).name) ? reading(itemSize().max) : 0)) };
};

const replacement: Pricer = ({ size }) => {
  const [text, sought, put] = [size(0).max, size(1).min, size(2).max];
  const grown = sought === 0 ? (text + 1) * put + text : put <= sought ? text : Math.ceil(text / sought) * put;
  return { cost: reading(text, 2), size: upTo(grown) };
};

const split: Pricer = ({ call, size }) => {
  const limit = call.args[1];
  const most = limit?.kind === 'literal' ? Number(limit.value) : size(0).max;
  return { cost: reading(size(0).max, 2), size: upTo(most < 0 ? UNBOUNDED : most) };
};

const join: Pricer = ({ call, size, itemSize }) => {
  const items = call.target?.type.params.length ? size(0).max * itemSize().max : 0;
  const joined = upTo(items + (call.args.length ? size(1).max * Math.max(size(0).max - 1, 0) : 0));
  return { cost: reading(joined.max), size: joined };
};

const containment =
  (base: number): Pricer =>
  (pricing) => ({ cost: base + (takes(pricing, 1) === 'string' ? reading(pricing.size(1).max) : 0) });

const parsing: Pricer = ({ call, size }) => (call.target ? undefined : { cost: reading(size(0).max) });

/** By function names. Any other call costs 1. */
const PRICERS: Record<string, Pricer> = {
  '_&&_ _||_': () => ({ cost: 0 }),
  '_?_:_': ({ size }) => ({ cost: 0, size: either(size(1), size(2)) }),
  '_==_': equality,
  '_!=_': shorter,
  '_<_ _<=_ _>_ _>=_': (pricing) => (isText(takes(pricing)) ? shorter(pricing) : undefined),
  '_+_': addition,
  '@in': (pricing) => (takes(pricing, 1) === 'list' ? { cost: pricing.size(1).max } : undefined),
  bytes: (pricing) =>
    takes(pricing) === 'string'
      ? { cost: reading(pricing.size(0).max), size: upTo(pricing.size(0).max * 4) }
      : undefined,
  string: (pricing) =>
    takes(pricing) === 'bytes' ? { cost: reading(pricing.size(0).max), size: upTo(pricing.size(0).max) } : undefined,
  'startsWith endsWith': ({ size }) => ({ cost: reading(size(1).max) }),
  contains: ({ size }) => ({ cost: reading(size(0).max) * reading(size(1).max) }),
  matches: (pricing) => (pricing.call.target ? { cost: matching(pricing) } : undefined),
  'find findAll': (pricing) => ({ cost: matching(pricing), size: upTo(pricing.size(0).max) }),
  'isSorted sum max min indexOf lastIndexOf': scan,
  'lowerAscii upperAscii substring trim': ({ size }) => ({ cost: reading(size(0).max), size: size(0) }),
  replace: replacement,
  split,
  join,
  format: ({ size }) => ({ cost: reading(size(0).max) }),
  'strings.quote': ({ size }) => ({
    cost: reading(size(0).max),
    size: { min: size(0).min + 2, max: capped(size(0).max * 2 + 2) },
  }),
  url: ({ size, minor }) => ({ cost: reading(size(0).max), size: minor < 32 ? undefined : { ...size(0) } }),
  'sets.contains sets.intersects': ({ size }) => ({ cost: size(0).max * size(1).max + 1 }),
  'sets.equivalent': ({ size }) => ({ cost: 2 * size(0).max * size(1).max + 1 }),
  'quantity isQuantity': (pricing) =>
    pricing.minor < 30 && pricing.minor !== PESSIMIST ? undefined : parsing(pricing),
  'ip cidr isIP isCIDR semver isSemver': parsing,
  'ip.isCanonical': ({ size }) => ({ cost: reading(size(0).max, 2) }),
  containsIP: containment(4),
  containsCIDR: containment(7),
  validate: ({ size }) => ({ cost: reading(size(1).max) * 32 }),
};

const BY_NAME = new Map(
  Object.entries(PRICERS).flatMap(([names, pricer]) => names.split(' ').map((name) => [name, pricer] as const)),
);

/** The first minor version that knows the size of a function's result. */
const sizedSince = (name: string): number => (/^(bytes|string)$/.test(name) ? 29 : name.startsWith('_') ? 0 : 26);

export function priceOf(pricing: Pricing): Price {
  const { call, minor } = pricing;
  const price = BY_NAME.get(call.name)?.(pricing) ?? { cost: 1 };
  return minor >= 29 || minor >= sizedSince(call.name) ? price : { cost: price.cost };
}

export function literalSize(term: Term): Size | undefined {
  if (term.kind === 'list' || term.kind === 'map') return exactly(term.entries.length);
  if (term.kind !== 'literal') return undefined;
  const { value } = term;
  return exactly(typeof value === 'string' ? [...value].length : value instanceof Uint8Array ? value.length : 1);
}
