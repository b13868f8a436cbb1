import { canonicalJson } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { childrenOf, type Schema, valuesOf } from '../../crd/schema';
import type { AlignedNode } from '../align';
import { wordsOf } from '../likeness';
import { readName, stem } from './names';
import { rootOf } from './tree';

const STOP_WORDS = new Set(
  `a an the is are be of to for in on at by as or and if it its this that which with will can may should must when from
  used use field specifies defines configures contains holds sets optional more info http https`.split(/\s+/),
);

export const DEPRECATION = /deprecat|no longer|will be removed|obsolete|superseded|\blegacy\b/i;

export const sentencesOf = (text = ''): string[] => text.split(/(?<=[.!?])\s+|\n\s*\n|\n(?=\s*(?:[-*] |deprecated))/i);

const contentOf = (text: string): Set<string> =>
  new Set(
    wordsOf(text.replace(/https?:\S+/g, ''))
      .filter((word) => !STOP_WORDS.has(word))
      .map(stem),
  );

export interface Wording {
  all: Set<string>;
  /** The first sentence, which says what the field is. The rest is often rewritten. */
  opening: Set<string>;
}

/** Go doc comments open with the field's own name, and a notice of deprecation is no part of what a field is for. */
export const wordingOf = memoiseObject(({ description }: Schema): Wording => {
  const sentences = sentencesOf(description).filter((sentence) => !DEPRECATION.test(sentence));
  const [first = '', ...rest] = sentences;
  const opening = first.replace(/^\s*\w+ (?=(?:is|are|\w+[^s]s)\b)/, '');
  return { all: contentOf([opening, ...rest].join(' ')), opening: contentOf(opening) };
});

function sharedCount(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a.size < b.size ? a : b) if (a.has(item) && b.has(item)) shared++;
  return shared;
}

const dice = (a: ReadonlySet<string>, b: ReadonlySet<string>): number =>
  a.size + b.size && (2 * sharedCount(a, b)) / (a.size + b.size);

/** Undefined where either side says too little to tell. */
export function textLikeness(old: Schema, next: Schema): number | undefined {
  const [a, b] = [wordingOf(old), wordingOf(next)];
  if (Math.min(a.all.size, b.all.size) < 2) return undefined;
  const [whole, opening] = [dice(a.all, b.all), dice(a.opening, b.opening)];
  const fewest = Math.min(a.all.size, b.all.size);
  // One side may only have added to what the other says.
  const contained = fewest < 6 ? 0 : (0.8 * sharedCount(a.all, b.all)) / fewest;
  // A few words agree by chance more often than many do.
  return Math.max(whole, contained, 0.7 * opening + 0.3 * whole) * (fewest < 3 ? 0.8 : 1);
}

/** The object inside a list or a map, or else the schema itself. */
export const elementOf = (schema: Schema): Schema => schema.items ?? valuesOf(schema) ?? schema;

const spelling = (name: string): string => readName(name).words.join('');

function namesUnder(schema: Schema, depth: number): string[] {
  return [...(elementOf(schema).properties ?? [])].flatMap(([name, field]) => [
    spelling(name),
    ...(depth > 1 ? namesUnder(field, depth - 1) : []),
  ]);
}

/** The names of an object's own fields, and of those a little further down. */
export const fieldsOf = memoiseObject((schema: Schema) => ({
  own: new Set(namesUnder(schema, 1)),
  nested: new Set(namesUnder(schema, 3)),
}));

/** How alike two objects' fields are. Undefined where either names none. Losing or gaining fields counts half. */
export function shapeLikeness(old: Schema, next: Schema): number | undefined {
  const [a, b] = [fieldsOf(old), fieldsOf(next)];
  if (!a.own.size || !b.own.size) return undefined;
  const alike = (x: Set<string>, y: Set<string>): number =>
    (dice(x, y) + sharedCount(x, y) / Math.min(x.size, y.size)) / 2;
  const own = alike(a.own, b.own);
  return Math.max(own, 0.3 * own + 0.6 * alike(a.nested, b.nested));
}

export const enumKey = (schema: Schema): string | undefined =>
  elementOf(schema)
    .enum?.map((value) => canonicalJson(value).toLowerCase())
    .sort()
    .join();

/** What recurs in a schema. A name or a description that many fields have says little about one of them. */
export const censusOf = memoiseObject((root: Schema) => {
  const uses = new Map<string, number>();
  const firstNamed = new Map<string, string>();
  const boilerplate = new Set<string | undefined>();
  const visit = (schema: Schema): void => {
    for (const [step, child] of childrenOf(schema)) {
      visit(child);
      if (typeof step !== 'string') continue;
      uses.set(step, (uses.get(step) ?? 0) + 1);
      if (!child.description) continue;
      if ((firstNamed.get(child.description) ?? step) !== step) boilerplate.add(child.description);
      else firstNamed.set(child.description, step);
    }
  };
  visit(root);
  return { uses, boilerplate };
});

/** Whether no other field of the old schema has this name. */
export const isOnlyOne = (source: AlignedNode): boolean =>
  censusOf(rootOf(source).old ?? {}).uses.get(String(source.step)) === 1;
