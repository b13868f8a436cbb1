import { dig, isObject, type Json, type JsonObject } from '../base/json';
import { memoiseObject } from '../base/memo';
import { appendStep } from './path';

/** An XRD version's schema, split by what Crossplane copies into the CRD that it makes. */
export interface CarriedSchema {
  carried: JsonObject;
  /** The keywords that are left behind, by their path in the schema as written. */
  ignored: JsonObject;
}

const ROOT_KEYWORDS = ['type', 'description', 'x-kubernetes-validations'];
const STATUS_KEYWORDS = [...ROOT_KEYWORDS, 'required', 'oneOf', 'properties'];
const SPEC_KEYWORDS = [...STATUS_KEYWORDS, 'x-kubernetes-preserve-unknown-fields'];

/** Crossplane builds the root, `spec` and `status` itself, and copies only some keywords onto them. */
export const carriedSchema: (written: JsonObject) => CarriedSchema = memoiseObject((written) => {
  const ignored: JsonObject = {};
  function keep(node: Json | undefined, path: string, keywords: string[]): JsonObject {
    const entries = Object.entries(isObject(node) ? node : {});
    for (const [keyword, value] of entries) if (!keywords.includes(keyword)) ignored[appendStep(path, keyword)] = value;
    return Object.fromEntries(entries.filter(([keyword]) => keywords.includes(keyword)));
  }
  const { properties: declared, ...root } = keep(written, '', [...ROOT_KEYWORDS, 'properties']);
  const { spec, status, metadata } = keep(declared, 'properties', ['apiVersion', 'kind', 'metadata', 'spec', 'status']);
  const maxLength = dig(metadata, 'properties', 'name', 'maxLength');
  const properties: JsonObject = {
    ...(maxLength !== undefined && {
      metadata: { type: 'object', properties: { name: { type: 'string', maxLength } } },
    }),
    ...(spec !== undefined && { spec: { ...keep(spec, 'properties.spec', SPEC_KEYWORDS), type: 'object' } }),
    ...(status !== undefined && { status: { ...keep(status, 'properties.status', STATUS_KEYWORDS), type: 'object' } }),
  };
  return { carried: { ...root, type: 'object', properties }, ignored };
});
