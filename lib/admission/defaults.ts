import { isObject, type Json, type JsonObject, setOwn } from '../base/json';
import { memoiseObject } from '../base/memo';
import type { Schema } from '../crd/schema';
import { schemaOfKey } from './prune';
import type { Admission } from './types';

const fieldsWithDefaults = memoiseObject(({ properties }: Schema): string[] =>
  [...(properties?.keys() ?? [])].filter((name) => properties?.get(name)?.default !== undefined),
);

/**
 * A copy of `value` with its defaults, those inside other defaults included. A null that its schema does not allow
 * counts as absent, except as a list item with no default: that one stays, and fails validation.
 */
export function applyDefaults(schema: Schema, value: Json): { value: Json; defaulted: Admission['defaulted'] } {
  const defaulted: Admission['defaulted'] = [];
  const path: (string | number)[] = [];

  function descend(step: string | number, node: Schema | undefined, sent: Json | undefined): Json | undefined {
    if (!node || (sent !== undefined && typeof sent !== 'object')) return sent;
    path.push(step);
    const absent = sent === undefined || (sent === null && !node.nullable);
    const start = absent ? node.default : sent;
    if (absent && start !== undefined) defaulted.push({ path: [...path], value: start });
    const filled = start === undefined ? undefined : fill(node, start);
    path.pop();
    return filled;
  }

  function fill(node: Schema, here: Json): Json {
    if (Array.isArray(here)) return here.map((item, index) => descend(index, node.items, item) ?? null);
    if (!isObject(here)) return here;
    const filled: JsonObject = {};
    for (const key of Object.keys(here)) {
      const child = descend(key, schemaOfKey(node, key), here[key]);
      if (child !== undefined) setOwn(filled, key, child);
    }
    for (const key of fieldsWithDefaults(node))
      if (!Object.hasOwn(here, key)) setOwn(filled, key, descend(key, schemaOfKey(node, key), undefined) ?? null);
    return filled;
  }

  return { value: fill(schema, value), defaulted };
}
