import { isObject, type Json, type JsonObject, setOwn } from '../base/json';
import type { ValuePath } from '../crd/path';
import { type Schema, valuesOf } from '../crd/schema';

export const RESOURCE_FIELDS: ReadonlySet<string> = new Set(['apiVersion', 'kind', 'metadata']);

/** The schema of the value under `key`, whether the key is a declared field or belongs to a map. */
export const schemaOfKey = (schema: Schema | undefined, key: string): Schema | undefined =>
  schema?.properties?.get(key) ?? valuesOf(schema);

/**
 * A copy of `value` without the keys that `schema` does not know, and the topmost of those keys.
 * `root` marks a whole resource, which keeps its `apiVersion`, `kind` and `metadata`.
 */
export function pruneValue(
  schema: Schema,
  value: Json,
  options: { root?: boolean } = {},
): { value: Json; pruned: ValuePath[] } {
  const pruned: ValuePath[] = [];
  const path: (string | number)[] = [];

  function descend(step: string | number, node: Schema | undefined, child: Json, inFreeList = false): Json {
    if (typeof child !== 'object' || child === null) return child;
    path.push(step);
    const kept = prune(node, child, inFreeList);
    path.pop();
    return kept;
  }

  function prune(node: Schema | undefined, here: Json, inFreeList: boolean): Json {
    const keepsUnknown = inFreeList || node?.preserveUnknownFields === true;
    if (keepsUnknown && !node) return here;
    if (Array.isArray(here)) return here.map((item, index) => descend(index, node?.items, item, keepsUnknown));
    if (!isObject(here)) return here;
    const isResource = node?.embeddedResource || (options.root && path.length === 0);
    const kept: JsonObject = {};
    for (const key of Object.keys(here)) {
      const child = here[key] as Json;
      const childSchema = schemaOfKey(node, key);
      if (isResource && RESOURCE_FIELDS.has(key)) kept[key] = child;
      // `additionalProperties: true` keeps the keys, but nothing inside their values.
      else if (childSchema || node?.additionalProperties !== undefined)
        setOwn(kept, key, descend(key, childSchema, child));
      else if (keepsUnknown) setOwn(kept, key, child);
      else pruned.push([...path, key]);
    }
    return kept;
  }

  return { value: prune(schema, value, false), pruned };
}
