import { isObject, type Json, type JsonObject, own } from '../../base/json';
import type { FieldPath, ValuePath } from '../../crd/path';
import { childOf, type Schema, valuesOf } from '../../crd/schema';

const MOST_KEYS = 3;

const schemaUnder = (schema: Schema | undefined, step: string | number): Schema | undefined =>
  typeof step === 'number' ? schema?.items : (childOf(schema, step) ?? valuesOf(schema));

/** A value cut down to what shows its form: the first item of each list, and the first few keys of each object. */
export function abridged(value: Json, schema: Schema | undefined, room = MOST_KEYS): Json {
  if (Array.isArray(value)) return value.slice(0, 1).map((item) => abridged(item, schema?.items, room));
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key], index) => index < room || schema?.required?.includes(key));
  return Object.fromEntries(
    kept.map(([key, inner]) => [key, abridged(inner, schemaUnder(schema, key), Math.max(room - 1, 1))]),
  );
}

/** The first place in a manifest that a field's path stands for. */
export const firstPlace = (path: FieldPath): ValuePath =>
  path.map((step) => (typeof step === 'string' ? step : step.each === 'item' ? 0 : 'example'));

/** A manifest with nothing but `value` at `place`. Without a value, only the way there. */
export function nested(place: ValuePath, value: Json | undefined): JsonObject {
  const steps = value === undefined ? place.slice(0, -1) : place;
  const whole = steps.reduceRight<Json>(
    (inner, step) => (typeof step === 'string' ? { [step]: inner } : [inner]),
    value === undefined ? {} : value,
  );
  return isObject(whole) ? whole : {};
}

/**
 * What `manifest` has at `place`, with the way there. An object on the way that `old` lacks is one that people have
 * yet to write, so it keeps the fields that `next` requires of it.
 */
export function excerptOf(
  manifest: Json,
  [step, ...rest]: ValuePath,
  old: Schema | undefined,
  next: Schema | undefined,
): Json {
  if (step === undefined) return manifest;
  const inner = (value: Json | undefined): Json =>
    excerptOf(value ?? null, rest, schemaUnder(old, step), schemaUnder(next, step));
  if (Array.isArray(manifest)) return [inner(manifest[Number(step)])];
  if (!isObject(manifest)) return manifest;
  const isNew = old?.type !== 'object';
  const needed = Object.entries(manifest).filter(([key]) => key !== step && isNew && next?.required?.includes(key));
  return {
    ...Object.fromEntries(needed.map(([key, value]) => [key, abridged(value, schemaUnder(next, key))])),
    [step]: inner(own(manifest, String(step))),
  };
}
