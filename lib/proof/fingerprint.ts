import { digest } from '../base/digest';
import { toJson } from '../base/json';
import { memoiseObject } from '../base/memo';
import type { Schema } from '../crd/schema';

/** Equal for schemas that accept and store the same by the same keywords, whatever their descriptions. */
export const fingerprint: (schema: Schema) => string = memoiseObject((schema: Schema): string => {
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
  return digest([toJson([own, inner, fields])]);
});
