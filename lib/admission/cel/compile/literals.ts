import { patternError } from '../../syntax/regex';
import { Budget } from '../budget';
import { Failure, Undecided } from '../failure';
import { callFunction } from '../library/call';
import type { Value } from '../value';
import { mismatch } from './check';
import { type Call, complain, partsOf, type Term, type TermOf, Uncompilable } from './tree';
import { type CelType, paramOf, sameType } from './types';

const textOf = (term: Term | undefined): string | undefined =>
  term?.kind === 'literal' && typeof term.value === 'string' ? term.value : undefined;

function checkUniform({ entries }: TermOf<'list' | 'map'>): void {
  let expected: CelType[] | undefined;
  for (const { key, value, optional } of entries) {
    const types = [optional ? paramOf(value.type) : value.type, ...(key ? [key.type] : [])];
    expected ??= types;
    for (const [index, type] of types.entries()) {
      const first = expected[index] ?? type;
      if (!sameType(first, type)) complain((index && key ? key : value).offset, mismatch(first, type));
    }
  }
}

/** The types that each clause of `format` takes, and the server's word on any other. */
const CLAUSES: Record<string, [types: RegExp, demand: string]> = {
  s: [
    /^(list|map|u?int|double|bool|string|timestamp|bytes|duration|type|null)$/,
    'string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, and timestamps',
  ],
  d: [/^u?int$/, 'decimal clause can only be used on integers'],
  f: [/^(double|string)$/, 'fixed-point clause can only be used on doubles'],
  e: [/^(double|string)$/, 'scientific clause can only be used on doubles'],
  b: [/^(u?int|bool)$/, 'only integers and bools can be formatted as binary'],
  x: [/^(u?int|string|bytes)$/, 'only integers, byte buffers, and strings can be formatted as hex'],
  o: [/^u?int$/, 'octal clause can only be used on integers'],
};

function checkFormat({ target, args: [list], offset }: Call): void {
  const template = textOf(target);
  if (template === undefined || list?.kind !== 'list') return;
  const verbs = [...template.matchAll(/%%|%(?:\.\d+)?(.?)/gs)].flatMap(([, verb]) => verb ?? []);
  for (const [index, verb] of verbs.entries()) {
    const { value } = list.entries[index] ?? complain(offset, `index ${index} out of range`);
    const [types, demand] =
      CLAUSES[verb === 'X' ? 'x' : verb] ??
      complain(offset, `could not parse formatting clause: unrecognized formatting clause "${verb}"`);
    if (value.type.name !== 'dyn' && !types.test(value.type.name))
      complain(value.offset, `error during formatting: ${demand}, was given ${value.type.name}`);
  }
  if (list.entries.length > verbs.length)
    complain(
      offset,
      `too many arguments supplied to string.format (expected ${verbs.length}, got ${list.entries.length})`,
    );
}

const CONVERSION = /^(bool|bytes|double|duration|dyn|int|string|timestamp|uint)$/;

/** The value of a term that is made of literals and conversions alone. */
function constantOf(term: Term): Value | undefined {
  if (term.kind === 'literal') return term.unsigned ? callFunction('uint', [term.value]) : term.value;
  const isConversion = term.kind === 'call' && CONVERSION.test(term.name);
  if (!isConversion && term.kind !== 'list') return undefined;
  const parts = partsOf(term).map(constantOf);
  if (!parts.every((part) => part !== undefined)) return undefined;
  return isConversion ? callFunction(term.name, parts) : parts;
}

function conversionError(call: Call): string | undefined {
  try {
    new Budget().allow(() => constantOf(call) ?? null);
  } catch (thrown) {
    if (thrown instanceof Failure) return thrown.message;
    if (!(thrown instanceof Undecided)) throw thrown;
  }
}

/** The server converts and compiles constants once, when it takes the rule. */
function checkConstant(call: Call): void {
  const { name, target, args } = call;
  const isRegex = name === 'matches' || name === 'find' || name === 'findAll';
  const constant = args[isRegex && !target ? 1 : 0];
  const text = textOf(constant);
  const problem = isRegex ? text && patternError(text) : CONVERSION.test(name) && conversionError(call);
  if (!problem || !constant) return;
  if (constant.kind === 'literal' && (name === 'duration' || name === 'timestamp' || (name === 'matches' && target)))
    complain(constant.offset, `invalid ${name} argument`);
  throw new Uncompilable({ message: `instantiation failed: ${problem}` });
}

/** What the server asks of the literals of a checked expression. Only the arguments of `format` may mix types. */
export function checkLiterals(term: Term, mayMix = false): void {
  const formats = term.kind === 'call' && term.name === 'format';
  if (formats) checkFormat(term);
  else if (term.kind === 'call') checkConstant(term);
  else if ((term.kind === 'list' || term.kind === 'map') && !mayMix) checkUniform(term);
  for (const part of partsOf(term)) checkLiterals(part, mayMix || formats);
}
