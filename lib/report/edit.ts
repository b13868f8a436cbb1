import { digest } from '../base/digest';
import { canonicalJson } from '../base/json';
import { memoiseObject } from '../base/memo';
import { type Definition, storageVersion, versionOf } from '../crd/definition';
import type { Schema } from '../crd/schema';
import type { AlignedNode } from '../diff/align';

const typeOf = ({ type, intOrString, items }: Schema): string =>
  `${intOrString ? 'int-or-string' : type} ${items?.type}`;

/** Fields that merely share a name, such as two called `name`, are told apart by their description. */
const identity = memoiseObject((schema: Schema): string => `${digest([schema.description ?? ''])} ${typeOf(schema)}`);

/** By rule: the part of a field that the rule judges. Where the rule's `detail` says it all, there is none. */
const FIELD_PARTS: Record<string, (schema: Schema, detail?: string) => unknown> = {
  'description-changed': identity,
  'field-deprecated': identity,
  'field-removed': identity,
  'field-undeclared': identity,
  'field-added': (schema) => [identity(schema), schema.default],
  'type-changed': typeOf,
  'required-changed': ({ required, properties }, name = '') => [required?.includes(name), properties?.has(name)],
  'enum-changed': (schema) => schema.enum,
  'default-changed': (schema) => schema.default,
  'bound-changed': (schema, keyword) => [
    schema[keyword as keyof Schema],
    keyword === 'minimum' ? schema.exclusiveMinimum : keyword === 'maximum' && schema.exclusiveMaximum,
  ],
  'pattern-changed': ({ pattern }) => pattern,
  'format-changed': ({ format }) => format,
  'nullable-changed': ({ nullable }) => nullable,
  'unknown-keys-changed': (schema) => [typeOf(schema), schema.preserveUnknownFields],
  'embedded-resource-changed': ({ embeddedResource }) => embeddedResource,
  'list-type-changed': ({ listType, listMapKeys }) => [listType, listMapKeys],
  'map-type-changed': ({ mapType }) => mapType,
  'combinator-changed': ({ allOf, anyOf, oneOf, not }) => [allOf, anyOf, oneOf, not],
  'cel-rule-changed': ({ validations = [] }) => validations.length > 0,
  'unclassified-change': ({ other, uniqueItems }) => [other, uniqueItems],
};

const nothing = (): null => null;

/** The same for whole definitions. `version` is the API version that the finding is about, if any. */
const DEFINITION_PARTS: Record<string, (definition: Definition, version: string) => unknown> = {
  'crd-format-changed': ({ apiVersion }) => apiVersion,
  'scope-changed': ({ scope }) => scope,
  'names-changed': ({ shortNames, categories }) => [shortNames, categories],
  'storage-version-changed': (definition) => storageVersion(definition)?.name,
  'conversion-changed': ({ conversionWebhook }) => conversionWebhook,
  'pruning-enabled': ({ prunes }) => prunes,
  'keep-policy-changed': ({ keepPolicy }) => keepPolicy,
  'version-added': (definition, version) => versionOf(definition, version)?.served,
  'version-deprecated': (definition, version) => versionOf(definition, version)?.deprecated,
  'subresource-changed': (definition, version) => {
    const { statusSubresource, scaleSubresource } = versionOf(definition, version) ?? {};
    return [statusSubresource, Boolean(scaleSubresource)];
  },
  'version-removed': nothing,
  'version-not-served': nothing,
  'stored-version-removed': nothing,
  'too-large-for-apply': nothing,
  'too-large-for-helm': nothing,
  'needs-newer-kubernetes': nothing,
  'keyword-unknown': nothing,
  'left-helm-templates': nothing,
  'entered-helm-templates': nothing,
};

const asText = (part: unknown): string => (typeof part === 'string' ? part : canonicalJson(part));

/** What a rule saw happen to a field, as text that is equal for equal edits. Undefined for a rule that is not listed. */
export function fieldEdit(rule: string, { old, next }: AlignedNode, detail: string | undefined): string | undefined {
  const partOf = FIELD_PARTS[rule];
  return partOf && `${old && asText(partOf(old, detail))}\n${next && asText(partOf(next, detail))}`;
}

/** The same for a definition. `sides` has one entry where it was added or removed. */
export function definitionEdit(rule: string, sides: readonly Definition[], version = ''): string | undefined {
  const partOf = DEFINITION_PARTS[rule];
  return partOf && sides.map((side) => asText(partOf(side, version))).join('\n');
}

/** Set where the storage version changes. That one edit is behind every field that an older version then loses. */
export function storageShift(sides: readonly Definition[]): string | undefined {
  const [old, next] = sides.map((side) => storageVersion(side)?.name);
  return old === next ? undefined : `${old} ${next}`;
}
