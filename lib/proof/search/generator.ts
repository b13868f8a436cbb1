import { applyDefaults } from '../../admission/defaults';
import { pruneValue } from '../../admission/prune';
import { validateValue } from '../../admission/validate';
import { spendEffort } from '../../base/effort';
import { canonicalJson, isObject, type Json, type JsonObject, own, setOwn } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { type Schema, valuesOf } from '../../crd/schema';
import { ANYTHING } from '../../diff/fields';
import { type Kind, kindsOf, sharedKinds } from '../../diff/kinds';
import { MAP_KEY } from '../logic/items';
import { otherChoices, singleEdits } from './edits';
import { type Hints, withRules } from './hints';
import { type Pair, PairMemo } from './pair';
import { Random } from './random';
import { scalarCandidates } from './scalars';
import { shrink } from './shrink';

/** A part that is already decided: a field's value, or with an index the first item of a list. */
export interface Pin {
  key: string | 0;
  value: Json;
}

const TRIES = 120;
/** How many more tries the new schema gets once the old one is satisfied. */
const PATIENCE = 12;
const MOST_DRAFTS = 5000;
const MOST_ITEMS = 1100;
const STEPS_FOR_A_DRAFT = 50;

/** A value as the server validates it. */
export const settle = (schema: Schema, value: Json): Json =>
  applyDefaults(schema, pruneValue(schema, value).value).value;

export function faultCount(schema: Schema | undefined, value: Json): number {
  if (!schema) return 0;
  const { violations, unevaluated } = validateValue(schema, applyDefaults(schema, value).value);
  return violations.length + unevaluated.length;
}

const namesIn = memoiseObject(({ properties }: Schema): string[] => [...(properties?.keys() ?? [])]);

const neededIn = memoiseObject(({ required = [], properties }: Schema): string[] =>
  required.filter((name) => properties?.get(name)?.default === undefined),
);

/** Builds small values for a schema: the plainest one, or random ones that vary what the hints name. */
export class Generator {
  readonly random = new Random();
  readonly #pools = new PairMemo<Json[]>();
  readonly #plain = new PairMemo<Json | undefined>();
  readonly #hints = new Map<Hints, PairMemo<Hints>>();
  #drafts = 0;

  /** With `borrow`, fields that only the new schema knows and requires are filled in too. The old CRD drops them. */
  constructor(private readonly borrow = false) {}

  get exhausted(): boolean {
    return this.#drafts > MOST_DRAFTS;
  }

  /** The plainest value that the old schema accepts, with the fewest faults under the new one. */
  valid(pair: Pair, inherited: Hints, pin?: Pin, forgiven = 0): Json | undefined {
    const find = (): Json | undefined => this.#plainest(pair, inherited, pin, forgiven);
    return pin ? find() : this.#plain.get(pair, find);
  }

  #plainest(pair: Pair, inherited: Hints, pin: Pin | undefined, forgiven: number): Json | undefined {
    const hints = this.#hintsFor(pair, inherited);
    const faults = (value: Json): number => (faultCount(pair.old, value) ? Infinity : faultCount(pair.next, value));
    const pinned = (value: Json): boolean => !pin || (value as Record<string | number, Json>)[pin.key] === pin.value;
    let best: Json | undefined;
    let fewest = Infinity;
    let patience = PATIENCE;
    for (const [value, varied] of this.#attempts(pair, hints, hints !== inherited, pin)) {
      if (varied && best !== undefined && patience-- <= 0) break;
      const count = faults(value);
      if (count >= fewest) continue;
      fewest = count;
      best = varied ? shrink(value, (less) => pinned(less) && faults(less) <= count) : value;
      if (count <= forgiven) break;
    }
    return best;
  }

  /** A random value, most likely one that the old schema accepts. */
  varied(pair: Pair, inherited: Hints): Json | undefined {
    const hints = this.#hintsFor(pair, inherited);
    const kind = this.random.pick(this.#kinds(pair));
    if (pair.old.enum || (kind !== 'object' && kind !== 'array')) return this.#scalar(pair, hints);
    const ruled = hints !== inherited;
    for (let tries = 0; tries < 3; tries++) {
      const value = this.draft(pair, hints, kind, true);
      if (value !== undefined && (!ruled || !faultCount(pair.old, value))) return value;
    }
    return this.valid(pair, inherited);
  }

  /** Every scalar candidate that the old schema accepts. */
  scalars(pair: Pair, hints: Hints): Json[] {
    return this.#pools.get(pair, () =>
      [...new Set(this.candidates(pair, hints))].filter((value) => !faultCount(pair.old, value)),
    );
  }

  /** An object or list that is not checked as a whole. `size` is the least number of keys or items. */
  draft(pair: Pair, hints: Hints, kind: Kind, vary: boolean, pin?: Pin, size = 0): Json | undefined {
    this.#drafts++;
    spendEffort(STEPS_FOR_A_DRAFT + hints.strings.size + hints.numbers.size + hints.names.size);
    if (this.exhausted || size > MOST_ITEMS) return undefined;
    return kind === 'array' ? this.#list(pair, hints, vary, pin, size) : this.#object(pair, hints, vary, pin, size);
  }

  #hintsFor(pair: Pair, inherited: Hints): Hints {
    const known = this.#hints.get(inherited) ?? new PairMemo<Hints>();
    this.#hints.set(inherited, known);
    return known.get(pair, () => withRules(inherited, pair.old, pair.next));
  }

  #kinds({ old, next }: Pair): readonly Kind[] {
    if (!old.type && (old.properties || old.items)) return [old.items ? 'array' : 'object'];
    const shared = sharedKinds(old, next ?? old);
    return shared.length ? shared : kindsOf(old);
  }

  /** Scalars that may suit the old schema, unchecked. */
  *candidates({ old, next }: Pair, hints: Hints): Iterable<Json> {
    if (old.enum) return yield* old.enum;
    for (const kind of kindsOf(old))
      if (kind !== 'object' && kind !== 'array') yield* scalarCandidates(old, next, hints, kind);
    yield* next?.enum ?? [];
  }

  *#attempts(pair: Pair, hints: Hints, ruled: boolean, pin?: Pin): Iterable<[Json, varied: boolean]> {
    const [kind] = pin ? ([pin.key === 0 ? 'array' : 'object'] as const) : this.#kinds(pair);
    if (!pin && (pair.old.enum || (kind !== 'object' && kind !== 'array'))) {
      for (const value of this.candidates(pair, hints)) yield [value, false];
      return;
    }
    for (let tries = 0; kind && tries < (ruled ? TRIES : 1); tries++) {
      const value = this.draft(pair, hints, kind, tries > 0, pin);
      if (value !== undefined) yield [value, tries > 0];
      if (ruled && tries === 0 && isObject(value))
        for (const other of otherChoices(pair.old, value, hints, pin?.key)) yield [other, false];
    }
  }

  #scalar(pair: Pair, hints: Hints): Json | undefined {
    const pool = this.scalars(pair, hints);
    spendEffort(pool.length);
    // Rules turn on their own literals, and on fields being equal, far more often than chance would have it.
    const named = pool.filter(
      (value) => hints.strings.has(value as string) || hints.numbers.has(value === '' ? Number.NaN : Number(value)),
    );
    const roll = this.random.next();
    return this.random.pick(roll < 0.3 ? pool.slice(0, 2) : roll < 0.6 && named.length ? named : pool);
  }

  #size(least: number, most: number | undefined, hints: Hints, vary: boolean): number {
    if (!vary) return least;
    const marks = [...hints.numbers].filter((mark) => Number.isInteger(mark) && mark >= 0 && mark < 70);
    const wanted =
      marks.length && this.random.chance(0.03)
        ? (this.random.pick(marks) ?? 0) + 1
        : this.random.pick([0, 1, 1, 2, 2, 2]);
    return Math.min(Math.max(wanted ?? 0, least), most ?? Infinity);
  }

  #list({ old, next }: Pair, hints: Hints, vary: boolean, pin: Pin | undefined, least: number): Json[] | undefined {
    const pair = { old: old.items ?? ANYTHING, next: next?.items };
    const size = this.#size(
      Math.max(least, old.minItems ?? 0, Math.min(next?.minItems ?? 0, old.maxItems ?? Infinity)),
      old.maxItems,
      hints,
      vary,
    );
    const keys = old.listMapKeys ?? next?.listMapKeys;
    const unique = old.listType ?? next?.listType ?? (old.validations && size > 2);
    const items: Json[] = pin ? [pin.value] : [];
    while (items.length < Math.min(size, MOST_ITEMS)) {
      const copy = vary && !unique && this.random.chance(0.2) ? items[0] : undefined;
      const fresh = copy ?? (vary && size <= 4 ? this.varied(pair, hints) : this.valid(pair, hints));
      if (fresh === undefined) return undefined;
      // Rules that compare items turn on two that are nearly the same.
      const nearly = vary && items[0] !== undefined && this.random.chance(0.4);
      const item = (nearly && this.random.pick([...singleEdits(items[0] ?? null, fresh)])) || fresh;
      items.push(
        unique && (!vary || size > 4 || old.listType) ? this.#distinct(item, items, pair.old, keys, hints) : item,
      );
    }
    return items;
  }

  /** `item`, changed if need be so that it repeats none of `others`. */
  #distinct(item: Json, others: Json[], schema: Schema, keys: string[] | undefined, hints: Hints): Json {
    if (isObject(item)) {
      const fields = keys ?? Object.keys(item).slice(0, 1);
      const key = fields.find((name) => !schema.properties?.get(name)?.enum) ?? fields[0] ?? '';
      const field = schema.properties?.get(key);
      const taken = others.map((other) => (isObject(other) ? (own(other, key) ?? field?.default ?? null) : null));
      const value = field && (own(item, key) ?? this.valid({ old: field }, hints));
      return field && value !== undefined
        ? { ...item, [key]: this.#distinct(value, taken, field, undefined, hints) }
        : item;
    }
    spendEffort(others.length);
    const taken = new Set(others.map(canonicalJson));
    if (!taken.has(canonicalJson(item))) return item;
    const count = others.length;
    const numbered =
      typeof item === 'number'
        ? [item + count * (schema.multipleOf ?? 1)]
        : [`${item}${count + 1}`, `${count + 1}${item}`];
    const isFree = (value: Json): boolean => !taken.has(canonicalJson(value)) && !faultCount(schema, value);
    return numbered.find(isFree) ?? this.scalars({ old: schema }, hints).find(isFree) ?? item;
  }

  #someOptionalNames(old: Schema, hints: Hints): string[] {
    const share = this.random.pick([0.3, 0.6, 0.9]) ?? 0;
    const optional = valuesOf(old)
      ? [...hints.names, ...hints.strings].slice(0, 8)
      : namesIn(old).filter((name) => hints.names.has(name));
    const names = optional.filter(() => this.random.chance(share));
    if (valuesOf(old) && hints.calls.size && this.random.chance(0.3))
      names.push(String(this.#scalar({ old: MAP_KEY }, hints)));
    return names;
  }

  #object(
    { old, next }: Pair,
    hints: Hints,
    vary: boolean,
    pin: Pin | undefined,
    least: number,
  ): JsonObject | undefined {
    const declared = namesIn(old);
    const open = Boolean(valuesOf(old) ?? old.preserveUnknownFields);
    const names = new Set(neededIn(old));
    for (const name of next ? neededIn(next) : [])
      if (this.borrow || open || old.properties?.has(name)) names.add(name);
    if (vary) for (const name of this.#someOptionalNames(old, hints)) names.add(name);
    if (typeof pin?.key === 'string') names.add(pin.key);
    const size = this.#size(
      Math.max(least, old.minProperties ?? 0, next?.minProperties ?? 0),
      old.maxProperties,
      hints,
      vary && !declared.length,
    );
    for (const name of declared) {
      if (names.size >= size) break;
      names.add(name);
    }
    if (open && vary && names.size < size)
      names.add(this.random.pick(['example', 'Not valid!', 'k'.repeat(70), 'example.com/key']) ?? '');
    for (let count = 1; open && names.size < Math.min(size, MOST_ITEMS); count++) names.add(`key${count}`);

    const object: JsonObject = old.embeddedResource ? { apiVersion: 'v1', kind: 'ConfigMap' } : {};
    for (const name of names) {
      if (Object.hasOwn(object, name) && name !== pin?.key) continue;
      const after = next?.properties?.get(name) ?? valuesOf(next);
      const pair = { old: old.properties?.get(name) ?? valuesOf(old) ?? after ?? ANYTHING, next: after };
      const varies = vary && (hints.names.has(name) || !declared.length);
      const value = name === pin?.key ? pin.value : varies ? this.varied(pair, hints) : this.valid(pair, hints);
      if (value === undefined) return undefined;
      setOwn(object, name, value);
    }
    return object;
  }
}
