import { isObject, type Json, type JsonObject, own } from '../../base/json';
import type { Schema } from '../../crd/schema';
import type { Hints } from './hints';

const MOST_CHOICES = 40;

export const without = (value: Json, names: readonly string[]): Json =>
  isObject(value) ? Object.fromEntries(Object.entries(value).filter(([name]) => !names.includes(name))) : value;

/** `value` with one part taken from `other`, in each way, and then `other` itself. */
export function* singleEdits(value: Json, other: Json): Iterable<Json> {
  if (isObject(value) && isObject(other))
    for (const name of new Set([...Object.keys(value), ...Object.keys(other)])) {
      const replacement = own(other, name);
      yield replacement === undefined ? without(value, [name]) : { ...value, [name]: replacement };
    }
  yield other;
}

/** `object` with each value of each enum that its rules name, since a union's member needs the one that stands for it. */
export const otherChoices = (schema: Schema, object: JsonObject, hints: Hints, kept?: string | number): JsonObject[] =>
  [...(schema.properties ?? [])]
    .filter(([name]) => name !== kept && hints.names.has(name))
    .flatMap(([name, field]) => (field.enum ?? []).map((choice) => ({ ...object, [name]: choice })))
    .slice(0, MOST_CHOICES);
