import { canonicalJson, dig, isObject, type Json, jsonEqual, own } from '../base/json';
import type { ValuePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import { schemaOfKey } from './prune';

/** A place in an object. It links to its parent, so that a path is only built when there is something to report. */
export interface ValuePosition {
  parent?: ValuePosition;
  step?: string | number;
  /** Whether `step` is the key of a map, not a declared field. */
  inMap?: boolean;
}

/** A value with its schema and, on an update, the stored value that it replaces. */
export interface ValidatedValue extends ValuePosition {
  schema: Schema;
  value: Json;
  previous?: Json;
}

export const below = (parent: ValuePosition, step: string | number, inMap = false): ValuePosition => ({
  parent,
  step,
  inMap,
});

export const pathOf = ({ parent, step }: ValuePosition): ValuePath =>
  parent && step !== undefined ? [...pathOf(parent), step] : [];

/** What tells an item of a set or a map list from the others. */
export const identityOf = (list: Schema, item: Json): string =>
  canonicalJson(list.listType === 'map' ? list.listMapKeys?.map((key) => [dig(item, key)].filter(isPresent)) : item);

const isPresent = (value: Json | undefined): boolean => value !== undefined;

/** The stored twin of each item. Only the items of a map list have one, since only they have a key. */
function previousItems({ schema, previous }: ValidatedValue, items: Json[]): (Json | undefined)[] {
  if (schema.listType !== 'map' || !Array.isArray(previous)) return [];
  const byIdentity = new Map(previous.toReversed().map((item) => [identityOf(schema, item), item]));
  const hasKey = (item: Json): boolean =>
    (schema.listMapKeys ?? []).every((key) => typeof (dig(item, key) ?? null) !== 'object');
  return items.map((item) => (hasKey(item) ? byIdentity.get(identityOf(schema, item)) : undefined));
}

/** The values directly inside a site that have a schema. */
export function childSites(parent: ValidatedValue): ValidatedValue[] {
  const { schema, value, previous } = parent;
  const { items } = schema;
  if (Array.isArray(value) && items) {
    const twins = previousItems(parent, value);
    return value.map((item, step) => ({
      parent,
      step,
      inMap: false,
      schema: items,
      value: item,
      previous: twins[step],
    }));
  }
  const children: ValidatedValue[] = [];
  if (!isObject(value)) return children;
  for (const step of Object.keys(value)) {
    const child = schemaOfKey(schema, step);
    const inMap = child === schema.additionalProperties;
    const twin = isObject(previous) ? own(previous, step) : undefined;
    if (child) children.push({ parent, step, inMap, schema: child, value: value[step] as Json, previous: twin });
  }
  return children;
}

/** Equality as ratcheting sees it: a map list may be reordered, and an object with undeclared keys is never equal. */
export function isUnchanged(site: ValidatedValue): boolean {
  const { schema, value, previous } = site;
  const comparedByParts = isObject(value)
    ? isObject(previous)
    : Array.isArray(value) && Array.isArray(previous) && schema.listType === 'map';
  if (!comparedByParts) return jsonEqual(value, previous);
  const children = childSites(site);
  const sizes = [value, previous].map((side) => Object.keys(side ?? {}).length);
  return sizes.every((size) => size === children.length) && children.every(isUnchanged);
}
