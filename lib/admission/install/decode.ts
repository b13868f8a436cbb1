import { distance } from 'fastest-levenshtein';
import { asList, asString, isNumeric, isObject, type Json, type JsonObject } from '../../base/json';
import { code } from '../../base/prose';
import type { ValuePath } from '../../crd/path';
import { parseTimestamp } from '../syntax/time';
import { type Fault, fault } from './fault';

/** A type that the server reads a CRD into. A name that starts with `[]` is a list. */
export type GoType = string | Struct | [Struct];

export interface Struct {
  name: string;
  fields: ReadonlyMap<string, GoType>;
}

/** `fields` has the names of one type in one key, with spaces between them. */
export const struct = (name: string, fields: Record<string, GoType>): Struct => ({
  name,
  fields: new Map(Object.entries(fields).flatMap(([keys, type]) => keys.split(' ').map((key) => [key, type] as const))),
});

const isWhole = (value: Json, bits: number): boolean =>
  isNumeric(value) && Number.isInteger(Number(value)) && BigInt.asIntN(bits, BigInt(value)) === BigInt(value);

const BASE64 = /^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;

export const isBase64 = (text: string): boolean => BASE64.test(text.replace(/[\r\n]/g, ''));

/** What each type takes, and what to call that. Any other type takes anything. */
const SIMPLE: Record<string, [takes: (value: Json) => boolean, prose: string]> = {
  string: [(value) => typeof value === 'string', 'a string, in quotes'],
  bool: [(value) => typeof value === 'boolean', '`true` or `false`, without quotes'],
  float64: [isNumeric, 'a number, without quotes'],
  int64: [(value) => isWhole(value, 64), 'a whole number, without quotes'],
  int32: [(value) => isWhole(value, 32), 'a whole number, without quotes'],
  bytes: [(value) => typeof value !== 'string' || isBase64(value), 'base64 text'],
  time: [(value) => typeof value === 'string' && parseTimestamp(value) !== undefined, 'a time, or remove it'],
  'map[string]string': [isObject, 'a mapping'],
  'v1.JSONSchemaProps': [isObject, 'a schema'],
  'map[string]v1.JSONSchemaProps': [isObject, 'a mapping of names to schemas'],
  schemaOrBool: [(value) => isObject(value) || typeof value === 'boolean', 'a schema, `true` or `false`'],
};

const OWN_WORDS: Record<string, string> = {
  bytes: 'illegal base64 data',
  time: '… cannot be handled as a CustomResourceDefinition: …',
  schemaOrBool: 'boolean or JSON schema expected',
};

function jsonKind(value: Json): string {
  if (Array.isArray(value)) return 'array';
  return isNumeric(value) ? 'number' : typeof value === 'boolean' ? 'bool' : typeof value;
}

function mistyped(value: Json, type: string, prose: string, at: ValuePath): Fault {
  const key = code(String(at.findLast((step) => typeof step === 'string')));
  const subject = typeof at.at(-1) === 'number' ? `each item of ${key}` : key;
  const kind = isNumeric(value) && type.startsWith('int') ? `number ${value}` : jsonKind(value);
  const named = type === '[]v1.ValidationRule' ? 'v1.ValidationRules' : type;
  const detail = OWN_WORDS[type] ?? `json: cannot unmarshal ${kind} into Go struct field … of type ${named}`;
  return fault('decoding', at, detail, `Write ${subject} as ${prose}.`);
}

/** Adds what keeps `value` from being read as `type`. A null is read as an absent value. */
export function decodeValue(value: Json | undefined, type: GoType, at: ValuePath, faults: Fault[]): void {
  if (value === null || value === undefined) return;
  const item = Array.isArray(type) ? type[0] : typeof type === 'string' && type.startsWith('[]') && type.slice(2);
  if (item) {
    if (Array.isArray(value))
      for (const [index, one] of value.entries()) decodeValue(one, item, [...at, index], faults);
    else faults.push(mistyped(value, `[]${typeof item === 'string' ? item : item.name}`, 'a list', at));
  } else if (typeof type === 'string') {
    const simple = SIMPLE[type];
    if (simple && !simple[0](value)) faults.push(mistyped(value, type, simple[1], at));
    else if (type === 'map[string]string')
      for (const [key, text] of Object.entries(value)) decodeValue(text, 'string', [...at, key], faults);
  } else if (isObject(value)) decodeFields(value, type as Struct, at, faults);
  else faults.push(mistyped(value, (type as Struct).name, 'a mapping', at));
}

/** The known name that `key` is most likely a slip for. */
export function nearestName(key: string, names: Iterable<string>): string | undefined {
  const apart = (name: string): number => distance(key.toLowerCase(), name.toLowerCase());
  return [...names].filter((name) => apart(name) <= Math.min(2, key.length / 3)).sort((a, b) => apart(a) - apart(b))[0];
}

const inEachVersion = (key: string): string => `Move it into each of \`spec.versions\`, as ${code(key)}.`;

/** Where v1 has what only v1beta1 has at these places. */
const LEGACY_KEYS = new Map([
  ['spec.version', 'List the version in `spec.versions`, with `served: true` and `storage: true`.'],
  ['spec.validation', inEachVersion('schema')],
  ['spec.subresources', inEachVersion('subresources')],
  ['spec.additionalPrinterColumns', inEachVersion('additionalPrinterColumns')],
  ['spec.conversion.webhookClientConfig', 'Move it to `spec.conversion.webhook.clientConfig`.'],
  ['spec.conversion.conversionReviewVersions', 'Move it into `spec.conversion.webhook`.'],
]);

function unknownRemedy(key: string, at: ValuePath, known: Iterable<string>): string {
  const legacy = LEGACY_KEYS.get([...at, key].join('.'));
  if (legacy) return `Only v1beta1 has ${code(key)} there. ${legacy}`;
  const meant = nearestName(key, known);
  return meant ? `Rename ${code(key)} to ${code(meant)}.` : `Remove ${code(key)}, or move it to where it belongs.`;
}

export function decodeFields(object: JsonObject, { fields }: Struct, at: ValuePath, faults: Fault[]): void {
  for (const key of Object.keys(object)) {
    const type = fields.get(key);
    // Most keys of a large CRD are descriptions and types.
    if (type === 'string' && typeof object[key] === 'string') continue;
    if (type) decodeValue(object[key], type, [...at, key], faults);
    else faults.push(fault('unknown', [...at, key], 'unknown field', unknownRemedy(key, at, fields.keys())));
  }
}

/** A list of strings as the server reads it: a null is an empty string. */
export const stringsIn = (list: Json | undefined): string[] => asList(list).map((item) => asString(item) ?? '');
