import type { Json } from '../base/json';
import { exactInteger } from './yaml-scalars';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const STRING_OR_NUMBER = new RegExp(String.raw`${STRING}|-?\d[\d.eE+-]*`, 'g');
const STRING_OR_BRACE = new RegExp(`${STRING}|[{}]`, 'g');
const LONG_INTEGER = /[:,[]\s*-?\d{16}|^\s*-?\d{16}/;

/** `JSON.parse`, but int64 values stay exact. */
export function parseJson(text: string): Json {
  const rounded = JSON.parse(text) as Json;
  if (!LONG_INTEGER.test(text)) return rounded;
  // A reviver never sees a number's digits, so long ones reach it as strings with a mark that the text lacks.
  const mark = `int${Math.random()}:`;
  const marked = text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,20}$/.test(token) ? `"${mark}${token}"` : token));
  return JSON.parse(marked, (_key, value) =>
    typeof value === 'string' && value.startsWith(mark) ? exactInteger(BigInt(value.slice(mark.length))) : value,
  );
}

/** Where each object starts in a stream of JSON objects, such as `jq` prints. */
export function objectOffsets(text: string): number[] {
  const offsets: number[] = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === '{' && depth++ === 0) offsets.push(index);
    if (token === '}') depth--;
  }
  return offsets;
}
