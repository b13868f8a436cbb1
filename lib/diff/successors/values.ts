import { canonicalJson, type Json } from '../../base/json';
import type { Schema } from '../../crd/schema';
import { split } from '../split';
import { areOpposed, type Name, readName } from './names';
import { sentencesOf } from './traits';

export interface Respelling {
  from: Json;
  to: Json;
  certain: boolean;
}

const only = <T>(items: readonly T[]): T | undefined => (items.length === 1 ? items[0] : undefined);
const texts = (values: readonly Json[]): string[] => values.filter((value) => typeof value === 'string');
const isPartOf = (part: Name, whole: Name): boolean =>
  part.words.length > 0 && part.negative === whole.negative && part.words.every((word) => whole.words.includes(word));

/** Past this many, values are entries of a catalogue, such as regions, and one that looks like another is not it. */
const MOST_GUESSED = 12;
const ALIAS = /deprecat|old name|alias|renamed|replaced|same as/i;

/** The one other value that a sentence about this one being outdated names. */
function valueInNote(value: string, { description }: Schema, allowed: readonly string[]): string | undefined {
  const notes = sentencesOf(description).map((sentence) => ({ sentence, tokens: sentence.split(/[^\w-]+/) }));
  const about = notes.filter(({ sentence, tokens }) => ALIAS.test(sentence) && tokens.includes(value));
  return only(allowed.filter((other) => about.some(({ tokens }) => tokens.includes(other))));
}

function guessRespelling(from: string, old: Schema, next: Schema, added: string[]): Respelling | undefined {
  const name = readName(from);
  const to = only(
    added.filter((value) => {
      const other = readName(value);
      return (isPartOf(name, other) || isPartOf(other, name)) && !areOpposed(name, other);
    }),
  );
  if (to !== undefined) return { from, to, certain: old.default === from && next.default === to };
  const named = valueInNote(from, old, texts(next.enum ?? []));
  return named === undefined ? undefined : { from, to: named, certain: false };
}

/** The new spellings of the values that an enum lost. */
export function respellings(old: Schema, next: Schema): Respelling[] {
  if (!old.enum || !next.enum) return [];
  const { removed, added } = split(old.enum, next.enum, canonicalJson);
  // Punctuation between digits is kept, since `1.10` is not `11.0`.
  const spelling = (value: string): string => value.toLowerCase().replace(/(?<=[a-z])[-_ ]|[-_ ](?=[a-z])/g, '');
  const twins = new Map<string, string[]>();
  for (const value of texts(next.enum)) twins.set(spelling(value), [...(twins.get(spelling(value)) ?? []), value]);
  const found = texts(removed).flatMap((from) => {
    const to = only(twins.get(spelling(from)) ?? []);
    if (to !== undefined) return { from, to, certain: true };
    const few = Math.max(removed.length, added.length) <= MOST_GUESSED;
    return (few && guessRespelling(from, old, next, texts(added))) || [];
  });
  const taken = new Set(found.filter(({ certain }) => certain).map(({ to }) => to));
  return found.filter(({ certain, to }) => certain || !taken.has(to));
}

const ON = /^(?:enabled?|true|on|yes)$/i;
const OFF = /^(?:disabled?|false|off|no)$/i;

/** What a switch's two values are called in the enum that takes its place. */
export function switchValues(name: Name, next: Schema): Respelling[] {
  const values = texts(next.enum ?? []);
  const [on, off] = [ON, OFF].map((pattern) => only(values.filter((value) => pattern.test(value))));
  if (on !== undefined && off !== undefined)
    return [
      { from: true, to: name.negative ? off : on, certain: true },
      { from: false, to: name.negative ? on : off, certain: true },
    ];
  const named = name.negative ? undefined : only(values.filter((value) => isPartOf(name, readName(value))));
  return named === undefined ? [] : [{ from: true, to: named, certain: false }];
}
