import { isObject, type Json } from '../../base/json';
import { spelledNumber } from '../logic/functions';
import { isMap, knownItems, valueUnder } from '../logic/items';
import type { Subject } from '../logic/subject';
import { numberOf, sizeOf } from '../logic/terms';
import { type Range, type World, within } from '../logic/world';
import { exactlyOneOf, findString } from '../strings/find';
import type { Generator } from './generator';
import { noHints } from './hints';

function numberIn(range: Range): Json | undefined {
  const { low, high, among } = range;
  const candidates = among ?? [1, low, high, low + 1, high - 1, (low + high) / 2];
  return candidates.find((value) => Number.isFinite(value) && within(range, Number(value)));
}

function stringIn({ low, high, among, matching = [], notMatching = [] }: Range): Json | undefined {
  const oneOf = among ? [exactlyOneOf(among.map(String))] : [];
  const answers = [[...oneOf, '^example$'], [...oneOf, '.'], oneOf].map((extra) =>
    findString({ matching: [...matching, ...extra], notMatching, minLength: low, maxLength: high }),
  );
  return answers.find((answer) => typeof answer !== 'string')?.text;
}

/** A value that agrees with what a world assumes of a subject. What it leaves open is filled in plainly. */
export function realise(world: World, subject: Subject, generator: Generator): Json | undefined {
  const { old, next, key } = subject;
  const size = world.rangeOf(sizeOf(subject, 'old'));
  const number = world.rangeOf(numberOf(subject));
  const truth = world.chosen(`true ${key}`);
  if (typeof truth === 'boolean') return truth;
  if (number) return numberIn(number);
  const spelled = spelledNumber(world, subject);
  if (spelled) return String(numberIn(spelled));
  if (old.type === 'string' && size) return stringIn(size);
  if (old.type !== 'array' && old.type !== 'object') return generator.valid({ old, next }, noHints());

  const plain = generator.draft({ old, next }, noHints(), old.type, false, undefined, size?.low);
  if (Array.isArray(plain)) {
    const items = knownItems(world, subject).map((item) => realise(world, item, generator) ?? null);
    return [...items, ...plain.slice(items.length)];
  }
  const fields = [...world.subjects.values()].flatMap((field) =>
    field.fieldOf?.[0] === key ? [[field.fieldOf[1], realise(world, field, generator) ?? null]] : [],
  );
  const entries = (isMap(subject) ? knownItems(world, subject) : []).map((name) =>
    [name, valueUnder(world, subject, name)].map((part) => realise(world, part, generator) ?? null),
  );
  const filler = isObject(plain) ? Object.entries(plain).slice(entries.length) : undefined;
  return filler && Object.fromEntries([...filler, ...fields, ...entries]);
}
