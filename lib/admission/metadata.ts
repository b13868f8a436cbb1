import { asList, asString, dig, isObject, type Json, type JsonObject, setOwn } from '../base/json';
import type { ValuePath } from '../crd/path';
import { readSchema, type Schema } from '../crd/schema';
import { jsonType } from './keywords';
import { pruneValue } from './prune';
import { below, childSites, type ValidatedValue, type ValuePosition } from './site';
import {
  asPrefix,
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  labelValue,
  type NameCheck,
  pathSegment,
  qualifiedName,
} from './syntax/names';
import { utf8 } from './syntax/text';
import type { Violation } from './types';
import { invalid, serverPath, violation } from './wording';

const ANNOTATION_LIMIT = 262_144;

const typed = (type: string, names: string): JsonObject =>
  Object.fromEntries(names.split(' ').map((name) => [name, { type }]));
const listOf = (properties: JsonObject): JsonObject => ({ type: 'array', items: { type: 'object', properties } });
const textMap = { type: 'object', additionalProperties: { type: 'string' } };

/** The server reads `metadata` into a fixed type, whatever the definition says about it. */
export const OBJECT_META: Schema = readSchema({
  type: 'object',
  properties: {
    ...typed('string', 'name generateName namespace selfLink uid resourceVersion creationTimestamp deletionTimestamp'),
    ...typed('integer', 'generation deletionGracePeriodSeconds'),
    labels: textMap,
    annotations: textMap,
    finalizers: { type: 'array', items: { type: 'string' } },
    ownerReferences: listOf({
      ...typed('string', 'apiVersion kind name uid'),
      ...typed('boolean', 'controller blockOwnerDeletion'),
    }),
    managedFields: listOf({
      ...typed('string', 'manager operation apiVersion time fieldsType subresource'),
      fieldsV1: { 'x-kubernetes-preserve-unknown-fields': true },
    }),
  },
});

const isEmpty = (value: Json): boolean =>
  value === null || value === '' || value === 0 || (typeof value === 'object' && Object.keys(value).length === 0);

/** `metadata` as it reads back: without unknown keys and empty values. */
export function coerceMetadata(metadata: Json): { value: Json; pruned: ValuePath[] } {
  if (!isObject(metadata)) return { value: metadata ?? {}, pruned: [] };
  const { value, pruned } = pruneValue(OBJECT_META, metadata);
  const kept = value as JsonObject;
  for (const key in kept) if (isEmpty(kept[key] ?? null)) delete kept[key];
  for (const map of [kept.labels, kept.annotations].filter(isObject))
    for (const key of Object.keys(map)) setOwn(map, key, map[key] ?? '');
  return { value: kept, pruned };
}

const GO_TYPES: Record<string, string> = { integer: 'int64', boolean: 'bool', object: 'map', array: 'slice' };
const JSON_TYPES: Record<string, string> = { integer: 'number', boolean: 'bool' };

/** A value of the wrong type, such as an unquoted number as a label, fails before validation starts. */
function decodingErrors(site: ValidatedValue): Violation[] {
  const { schema, value } = site;
  const actual = jsonType(value);
  if (value === null || !schema.type) return [];
  if (actual === schema.type) return childSites(site).flatMap(decodingErrors);
  const [from, into] = [JSON_TYPES[actual] ?? actual, GO_TYPES[schema.type] ?? schema.type];
  return [violation(site, 'metadata', `json: cannot unmarshal ${from} into Go value of type ${into}`)];
}

function nameErrors(place: ValuePosition, name: Json | undefined, check: NameCheck, named?: string): Violation[] {
  if (typeof name !== 'string') return [];
  return check(name).map((reason) => violation(place, 'metadata', invalid(name, reason), named));
}

function mapErrors(
  place: ValuePosition,
  map: Json | undefined,
  checkKey: NameCheck,
  checkValue?: NameCheck,
): Violation[] {
  return Object.entries(isObject(map) ? map : {}).flatMap(([key, value]) => [
    ...nameErrors(below(place, key), key, checkKey, serverPath(place)),
    ...(checkValue ? nameErrors(below(place, key), value, checkValue, serverPath(place)) : []),
  ]);
}

function annotationErrors(place: ValuePosition, annotations: Json | undefined): Violation[] {
  if (!isObject(annotations)) return [];
  const errors = mapErrors(place, annotations, (key) => qualifiedName(key.toLowerCase()));
  if (utf8(Object.entries(annotations).flat().join('')).length > ANNOTATION_LIMIT)
    errors.push(violation(place, 'metadata', `Too long: may not be more than ${ANNOTATION_LIMIT} bytes`));
  return errors;
}

function ownerErrors(place: ValuePosition, owners: Json[]): Violation[] {
  return owners.flatMap((owner, index) =>
    ['apiVersion', 'kind', 'name', 'uid']
      .filter((key) => !dig(owner, key))
      .map((key) => {
        const field = below(below(place, index), key);
        return violation(field, 'metadata', invalid('', 'must not be empty'), serverPath(below(place, key)));
      }),
  );
}

/** In the order in which the server reports them. */
const FIELD_CHECKS: { key: string; check(place: ValuePosition, value: Json, checkName: NameCheck): Violation[] }[] = [
  { key: 'generateName', check: (place, value, checkName) => nameErrors(place, value, asPrefix(checkName)) },
  { key: 'name', check: nameErrors },
  { key: 'namespace', check: (place, value) => nameErrors(place, value, dnsLabel) },
  { key: 'labels', check: (place, value) => mapErrors(place, value, qualifiedName, labelValue) },
  { key: 'annotations', check: annotationErrors },
  { key: 'ownerReferences', check: (place, value) => ownerErrors(place, asList(value)) },
  {
    key: 'finalizers',
    check: (place, value) => asList(value).flatMap((name) => nameErrors(place, name, qualifiedName)),
  },
];

function metadataErrors(resource: ValuePosition, metadata: Json, checkName: NameCheck): Violation[] {
  const place = below(resource, 'metadata');
  const undecodable = decodingErrors({ ...place, schema: OBJECT_META, value: metadata });
  if (undecodable.length || !isObject(metadata)) return undecodable;
  const errors: Violation[] = [];
  for (const { key, check } of FIELD_CHECKS) {
    const value = metadata[key];
    if (value !== undefined) errors.push(...check(below(place, key), value, checkName));
  }
  return errors;
}

/** What is wrong with the coerced `metadata` of a whole resource. */
export function rootViolations({ metadata = {} }: JsonObject): Violation[] {
  const errors = metadataErrors({}, metadata, dnsSubdomain);
  if (errors.length || dig(metadata, 'name')) return errors;
  const name = below(below({}, 'metadata'), 'name');
  return [violation(name, 'metadata', 'Required value: name or generateName is required')];
}

/** What is wrong with an `x-kubernetes-embedded-resource` value as a resource. */
export function embeddedViolations(site: ValidatedValue): Violation[] {
  const { value } = site;
  if (!isObject(value)) return [];
  const errors = metadataErrors(site, value.metadata ?? {}, pathSegment);
  for (const key of ['apiVersion', 'kind'] as const) {
    const reason = typeFieldError(key, value[key]);
    if (reason) errors.push(violation(below(site, key), 'embeddedResource', reason));
  }
  return errors;
}

function typeFieldError(key: 'apiVersion' | 'kind', value: Json | undefined): string | undefined {
  if (value === undefined) return 'Required value';
  const text = asString(value);
  if (!text) return invalid(value, text === undefined ? 'must be a string' : 'must not be empty');
  if (key === 'apiVersion')
    return text.split('/').length > 2 ? invalid(text, `unexpected GroupVersion string: ${text}`) : undefined;
  const reasons = dns1035Label(text.toLowerCase());
  return reasons.length ? invalid(text, `may have mixed case, but should otherwise match: ${reasons}`) : undefined;
}
