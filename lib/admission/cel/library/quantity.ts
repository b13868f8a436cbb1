import { fitsInt64 } from '../../syntax/time';
import { fail, giveUp } from '../failure';
import { Boxed, type Contents } from '../value';
import { type Overload, overload } from './overload';

type Quantity = Contents['quantity'];

const ONE = 1_000_000_000n;
const POWERS_OF_TEN: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;

const QUANTITY_ERROR = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";

/** `500m`, `1.5Gi`, `2e3`. What is finer than a billionth is rounded away from zero. */
function parseQuantity(text: string): Quantity | undefined {
  const match = text ? SYNTAX.exec(text) : null;
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', binary, decimal = '', exponent] = match;
  const scale = (POWERS_OF_TEN[decimal] ?? Number(exponent ?? 0)) - fraction.length;
  if (Math.abs(scale) > 1000) giveUp('it reads a quantity with an enormous exponent');
  const kibis = binary ? 'KMGTPE'.indexOf(binary) + 1 : 0;
  const numerator = BigInt(whole + fraction) * 1024n ** BigInt(kibis) * ONE * 10n ** BigInt(Math.max(scale, 0));
  const denominator = 10n ** BigInt(Math.max(-scale, 0));
  const nanos = (numerator + denominator - 1n) / denominator;
  // The server keeps long numbers as decimals, and never calls one of those an integer.
  const digits = (whole.replace(/^0+/, '') || '0').length + fraction.length;
  const short = digits <= (binary ? 14 - kibis * 3 : 18);
  return { nanos: sign === '-' ? -nanos : nanos, whole: short && scale >= 0 };
}

/** The billionths in a quantity that is written without an exponent. */
export const plainQuantity = (text: string): bigint | undefined =>
  /e[+-]?\d/i.test(text) ? undefined : parseQuantity(text)?.nanos;

const isQuantity = (text: string): boolean => parseQuantity(text) !== undefined;

const isInteger = ({ nanos, whole }: Quantity): boolean => whole && fitsInt64(nanos / ONE);

function combined(name: string, direction: bigint): Overload[] {
  const combine = (a: Quantity, b: Quantity): Boxed =>
    new Boxed('quantity', { nanos: a.nanos + direction * b.nanos, whole: a.whole && b.whole });
  return [
    overload(name, ['quantity', 'quantity'], combine),
    overload(name, ['quantity', 'int'], (a, count) => combine(a, { nanos: count * ONE, whole: true })),
  ];
}

export const QUANTITIES: Overload[] = [
  overload('isQuantity', ['string'], isQuantity),
  overload('quantity', ['string'], (text) => new Boxed('quantity', parseQuantity(text) ?? fail(QUANTITY_ERROR))),
  overload('sign', ['quantity'], ({ nanos }) => BigInt(Math.sign(Number(nanos)))),
  overload('isInteger', ['quantity'], isInteger),
  overload('asInteger', ['quantity'], (quantity) =>
    isInteger(quantity) ? quantity.nanos / ONE : fail('cannot convert value to integer'),
  ),
  overload('asApproximateFloat', ['quantity'], ({ nanos }) => Number(`${nanos}e-9`)),
  ...combined('add', 1n),
  ...combined('sub', -1n),
];
