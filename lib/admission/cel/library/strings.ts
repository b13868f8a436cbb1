import type { RE2JS } from 're2js';
import { compileRegex } from '../../pattern';
import { codePointCount } from '../../syntax/text';
import { spend } from '../budget';
import { fail, NO_OVERLOAD } from '../failure';
import type { List } from '../value';
import { type Overload, overload } from './overload';
import { printf } from './printf';

/** The UTF-16 offset of a position that is counted in code points. */
function offsetOf(text: string, position: bigint): number {
  const characters = [...text];
  if (position < 0 || position > characters.length) fail(`index out of range: ${position}`);
  return characters.slice(0, Number(position)).join('').length;
}

const positionOf = (text: string, offset: number): bigint =>
  BigInt(offset < 0 ? -1 : codePointCount(text.slice(0, offset)));

function substring(text: string, start: bigint, end: bigint = BigInt(codePointCount(text))): string {
  const [from, to] = [offsetOf(text, start), offsetOf(text, end)];
  return from > to ? fail(`invalid substring range. start: ${start}, end: ${end}`) : text.slice(from, to);
}

/** At most `limit` parts, the last of which holds the rest. A negative limit is none. */
function split(text: string, separator: string, limit = -1n): string[] {
  const parts = separator ? text.split(separator) : [...text];
  if (limit < 0 || parts.length <= limit) return parts;
  const last = Number(limit) - 1;
  return last < 0 ? [] : [...parts.slice(0, last), parts.slice(last).join(separator)];
}

function join(parts: List, separator = ''): string {
  const texts = parts.map((part) => (typeof part === 'string' ? part : fail(NO_OVERLOAD)));
  spend(texts.reduce((steps, text) => steps + 1 + (text.length + separator.length) / 10, 0));
  return texts.join(separator);
}

function replace(text: string, from: string, to: string, limit = -1n): string {
  const parts = from ? text.split(from) : ['', ...text, ''];
  if (limit < 0 || parts.length <= limit + 1n) return join(parts, to);
  return join([...parts.slice(0, Number(limit)), parts.slice(Number(limit)).join(from)], to);
}

function regexOf(pattern: string, text: string): RE2JS {
  spend((pattern.length * text.length) / 40);
  return compileRegex(pattern) ?? fail(`error parsing regexp: ${pattern}`);
}

function findAll(text: string, pattern: string, limit = -1n): string[] {
  const found: string[] = [];
  const matcher = regexOf(pattern, text).matcher(text);
  let previousEnd = -1;
  while (found.length !== Number(limit) && matcher.find()) {
    spend(1);
    // Go passes over an empty match that touches the match before it.
    if (matcher.end() !== previousEnd) found.push(text.slice(matcher.start(), matcher.end()));
    previousEnd = matcher.end();
  }
  return found;
}

function trim(text: string): string {
  const characters = [...text];
  const solid = (character: string): boolean => !/\p{White_Space}/u.test(character);
  return characters.slice(characters.findIndex(solid), characters.findLastIndex(solid) + 1).join('');
}

export const STRINGS: Overload[] = [
  overload('size', ['string'], (text) => BigInt(codePointCount(text))),
  overload('size', ['bytes'], (bytes) => BigInt(bytes.length)),
  overload('contains', ['string', 'string'], (text, part) => text.includes(part)),
  overload('startsWith', ['string', 'string'], (text, part) => text.startsWith(part)),
  overload('endsWith', ['string', 'string'], (text, part) => text.endsWith(part)),
  overload('matches', ['string', 'string'], (text, pattern) => regexOf(pattern, text).test(text)),
  overload('find', ['string', 'string'], (text, pattern) => findAll(text, pattern, 1n)[0] ?? ''),
  overload('findAll', ['string', 'string'], findAll),
  overload('findAll', ['string', 'string', 'int'], findAll),
  overload('charAt', ['string', 'int'], (text, position) => [...text.slice(offsetOf(text, position))][0] ?? ''),
  overload('indexOf', ['string', 'string'], (text, part) => positionOf(text, text.indexOf(part))),
  overload('indexOf', ['string', 'string', 'int'], (text, part, from) =>
    from > codePointCount(text) ? -1n : positionOf(text, text.indexOf(part, offsetOf(text, from))),
  ),
  overload('lastIndexOf', ['string', 'string'], (text, part) => positionOf(text, text.lastIndexOf(part))),
  overload('lastIndexOf', ['string', 'string', 'int'], (text, part, from) =>
    from >= codePointCount(text) && part ? -1n : positionOf(text, text.lastIndexOf(part, offsetOf(text, from))),
  ),
  overload('lowerAscii', ['string'], (text) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase())),
  overload('upperAscii', ['string'], (text) => text.replace(/[a-z]+/g, (run) => run.toUpperCase())),
  overload('replace', ['string', 'string', 'string'], replace),
  overload('replace', ['string', 'string', 'string', 'int'], replace),
  overload('split', ['string', 'string'], split),
  overload('split', ['string', 'string', 'int'], split),
  overload('substring', ['string', 'int'], substring),
  overload('substring', ['string', 'int', 'int'], substring),
  overload('trim', ['string'], trim),
  overload('join', ['list'], join),
  overload('join', ['list', 'string'], join),
  overload('format', ['string', 'list'], printf),
  overload('strings.quote', ['string'], (text) => JSON.stringify(text)),
];
