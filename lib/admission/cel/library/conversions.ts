import { utf8 } from '../../syntax/text';
import { fitsInt64 } from '../../syntax/time';
import { goNumber } from '../../wording';
import { fail } from '../failure';
import { Boxed, is, optional, typeOf, type Value } from '../value';
import { int, type Overload, overload, uint } from './overload';

const unconvertible = (type: string): never => fail(`type conversion error from 'string' to '${type}'`);

const truncate = (value: number): bigint =>
  Number.isFinite(value) ? BigInt(Math.trunc(value)) : fail('integer overflow');

function parseDouble(text: string): number {
  if (/^nan$/i.test(text)) return Number.NaN;
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  const decimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text);
  return decimal && Number.isFinite(Number(text)) ? Number(text) : unconvertible('double');
}

function parseBool(text: string): boolean {
  if (/^(1|t|T|true|TRUE|True)$/.test(text)) return true;
  return /^(0|f|F|false|FALSE|False)$/.test(text) ? false : unconvertible('bool');
}

function decodeUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return fail('invalid UTF-8 in bytes, cannot convert to string');
  }
}

export const CONVERSIONS: Overload[] = [
  overload('dyn', ['any'], (value) => value),
  overload('type', ['any'], (value) => new Boxed('type', typeOf(value))),
  overload('int', ['int'], int),
  overload('int', ['uint'], int),
  overload('int', ['double'], (value) => int(truncate(value))),
  overload('int', ['string'], (text) =>
    /^[+-]?\d+$/.test(text) && fitsInt64(BigInt(text)) ? BigInt(text) : unconvertible('int'),
  ),
  overload('uint', ['uint'], uint),
  overload('uint', ['int'], uint),
  overload('uint', ['double'], (value) => uint(value < 0 ? -1n : truncate(value))),
  overload('uint', ['string'], (text) => (/^\d+$/.test(text) ? uint(BigInt(text)) : unconvertible('uint'))),
  overload('double', ['double'], Number),
  overload('double', ['int'], Number),
  overload('double', ['uint'], Number),
  overload('double', ['string'], parseDouble),
  overload('bool', ['bool'], Boolean),
  overload('bool', ['string'], parseBool),
  overload('bytes', ['bytes'], (bytes) => bytes),
  overload('bytes', ['string'], utf8),
  overload('string', ['string'], String),
  overload('string', ['int'], String),
  overload('string', ['uint'], String),
  overload('string', ['bool'], String),
  overload('string', ['double'], goNumber),
  overload('string', ['bytes'], decodeUtf8),
];

function isZero(value: Value): boolean {
  if (value instanceof Boxed) return value.content === 0n;
  if (is('list', value) || is('bytes', value)) return value.length === 0;
  return is('map', value) ? value.members().length === 0 : !value;
}

export const OPTIONALS: Overload[] = [
  overload('optional.of', ['any'], optional),
  overload('optional.none', [], () => optional(undefined)),
  overload('optional.ofNonZeroValue', ['any'], (value) => optional(isZero(value) ? undefined : value)),
  overload('hasValue', ['optional'], (content) => content !== undefined),
  overload('value', ['optional'], (content) => (content === undefined ? fail('optional.none() dereference') : content)),
];
