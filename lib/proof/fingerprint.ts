import { digest } from '../base/digest';
import { toJson } from '../base/json';
import type { Schema } from '../crd/schema';

const known = new WeakMap<Schema, string>();

/** Equal for schemas that accept and store the same by the same keywords, whatever their descriptions. */
export function fingerprint(schema: Schema): string {
  const cached = known.get(schema);
  if (cached) return cached;
  const {
    description,
    title,
    example,
    externalDocs,
    properties,
    items,
    additionalProperties,
    allOf,
    anyOf,
    oneOf,
    not,
    ...own
  } = schema;
  const inner = [items, additionalProperties, not, allOf, anyOf, oneOf].map((part) =>
    typeof part === 'object' ? [part].flat().map(fingerprint) : (part ?? null),
  );
  const fields = [...(properties ?? [])].map(([name, field]) => [name, fingerprint(field)]);
  const print = digest([toJson([own, inner, fields])]);
  known.set(schema, print);
  return print;
}
