import type { Json } from '../../base/json';
import type { Schema } from '../../crd/schema';
import type { Kind } from '../../diff/kinds';
import { exactly, findString, quote, type StringQuery } from '../strings/find';
import type { Hints } from './hints';
import { EVERYDAY, stretched, textsForCalls, textsOfFormat } from './samples';

/** Longer strings make a proof that nobody can read or send. */
const LONGEST = 70_000;

const MOST_PAIRED = 4;

function* solved(query: StringQuery): Generator<string> {
  const found = (query.minLength ?? 0) > LONGEST ? 'unknown' : findString(query);
  if (typeof found !== 'string') yield found.text;
}

function* strings(old: Schema, next: Schema | undefined, hints: Hints): Generator<string> {
  const [oldTexts, nextTexts] = [textsOfFormat(old.format), textsOfFormat(next?.format)];
  yield* [...oldTexts.slice(0, 2), ...nextTexts.slice(0, 1)];
  yield* EVERYDAY.slice(0, 2);
  yield* hints.strings;
  yield* EVERYDAY.slice(2);
  yield* [...oldTexts, ...nextTexts, ...textsForCalls(hints)];
  for (const text of hints.strings) yield* [`${text}example`, `example${text}`, `a${text}a`];
  const own = old.pattern ? [old.pattern] : [];
  const base = { matching: own, notMatching: [], minLength: Math.max(1, old.minLength ?? 0), maxLength: old.maxLength };
  if (next?.pattern) yield* solved({ ...base, matching: [...own, next.pattern] });
  for (const first of solved(base)) yield* [first, ...solved({ ...base, notMatching: [exactly(first)] })];
  if (own.length && hints.strings.size)
    yield* solved({ ...base, notMatching: [`^(?:${[...hints.strings].map(exactly).join('|')})`] });
  for (const text of own.length ? [...hints.strings].slice(0, MOST_PAIRED) : [])
    yield* solved({ ...base, matching: [...own, quote(text)] });
  for (const pattern of hints.patterns) {
    yield* solved({ ...base, matching: [...own, pattern] });
    yield* solved({ ...base, notMatching: [pattern] });
    for (const other of [...hints.patterns].slice(0, MOST_PAIRED))
      yield* solved({ ...base, matching: [...own, pattern], notMatching: [other] });
  }
  for (const length of hints.numbers)
    if (length >= 0)
      for (const minLength of [length + 1, length]) yield* solved({ ...base, minLength: Math.ceil(minLength) });
  yield* solved({ ...base, minLength: old.minLength });
  const [formatted] = old.format ? oldTexts : [];
  for (const length of formatted ? hints.numbers : [])
    if (length < LONGEST) yield* stretched(formatted ?? '', length + 1);
}

function* numbers(old: Schema, next: Schema | undefined, hints: Hints, kind: Kind): Generator<number> {
  const marks = [
    1,
    ...hints.numbers,
    ...[old, next].flatMap((schema) => [schema?.minimum, schema?.maximum, schema?.multipleOf]),
  ];
  const step = old.multipleOf;
  for (const mark of marks) {
    if (mark === undefined || Math.abs(mark) >= Number.MAX_SAFE_INTEGER) continue;
    const nearby = step ? [0, 1, -1].map((steps) => (Math.round(mark / step) + steps) * step) : [];
    for (const offset of kind === 'integer' ? [0, 1, -1] : [0, 0.5, -0.5, 0.01, -0.01])
      nearby.push((kind === 'integer' ? Math.round(mark) : mark) + offset);
    yield* nearby.filter((value) => Number.isInteger(value) === (kind === 'integer')).map((value) => value + 0);
  }
  if (kind === 'integer') yield* [3, -1, 100, 100_000];
}

/** Values of one scalar kind that may suit `old`, plainest first. The caller checks them. */
export function* scalarCandidates(old: Schema, next: Schema | undefined, hints: Hints, kind: Kind): Generator<Json> {
  if (kind === 'string') yield* strings(old, next, hints);
  else if (kind === 'boolean') yield* [true, false];
  else yield* numbers(old, next, hints, kind);
}
