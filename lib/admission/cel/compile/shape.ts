import {
  asList,
  asString,
  asStrings,
  dig,
  isNumeric,
  isObject,
  type Json,
  type JsonObject,
  own,
} from '../../../base/json';
import { memoiseObject } from '../../../base/memo';
import type { ValuePath } from '../../../crd/path';
import { NEWEST_MINOR } from '../../kubernetes';
import { utf8 } from '../../syntax/text';
import { escapeField, unescapeField } from '../names';
import { PESSIMIST } from './size';
import { type CelType, plain, STRING } from './types';

/** The most that a request may hold, which bounds whatever the schema does not. */
export const REQUEST_BYTES = 3 * 1024 * 1024;

export type BoundKeyword = 'maxItems' | 'maxProperties' | 'maxLength';

/** A schema node as rules see it. */
export interface Shape {
  /** The name of its CEL type, or `object`. */
  type: string;
  node: JsonObject;
  /** A list's items or a map's values. */
  element?: Shape;
}

const SCALARS = new Map([
  ['boolean', 'bool'],
  ['integer', 'int'],
  ['number', 'double'],
]);
const STRING_FORMATS = new Map([
  ['byte', 'bytes'],
  ['duration', 'duration'],
  ['date', 'timestamp'],
  ['date-time', 'timestamp'],
]);

const TEXT = { type: 'string' };
const RESOURCE_FIELDS = {
  apiVersion: TEXT,
  kind: TEXT,
  metadata: { type: 'object', properties: { name: TEXT, generateName: TEXT } },
};

/** Rules can read a resource's type and name. What the schema says of them counts only if it declares them all. */
function withResourceFields(node: JsonObject): JsonObject {
  const properties = isObject(node.properties) ? node.properties : {};
  const texts = [
    ['apiVersion'],
    ['kind'],
    ['metadata', 'properties', 'name'],
    ['metadata', 'properties', 'generateName'],
  ];
  if (texts.every((keys) => dig(properties, ...keys, 'type') === 'string')) return node;
  return { ...node, properties: { ...properties, ...RESOURCE_FIELDS } };
}

/** Undefined for a node of no known type, which rules cannot read. */
export function shapeOf(node: Json | undefined, root = false): Shape | undefined {
  if (!isObject(node)) return undefined;
  if (node['x-kubernetes-int-or-string'] === true) return { type: 'dyn', node };
  const type = asString(node.type) ?? '';
  if (type === 'string') return { type: STRING_FORMATS.get(asString(node.format) ?? '') ?? type, node };
  if (type === 'array' || (type === 'object' && isObject(node.additionalProperties))) {
    const element = shapeOf(type === 'array' ? node.items : node.additionalProperties);
    return element && { type: type === 'array' ? 'list' : 'map', node, element };
  }
  if (type === 'object')
    return { type, node: root || node['x-kubernetes-embedded-resource'] === true ? withResourceFields(node) : node };
  const scalar = SCALARS.get(type);
  return scalar ? { type: scalar, node } : undefined;
}

/** The field that a rule reads by an escaped name. */
export function fieldOf({ type, node }: Shape, name: string): Shape | undefined {
  const field = unescapeField(name);
  return type === 'object' && escapeField(field) === name ? shapeOf(dig(node, 'properties', field)) : undefined;
}

export function typeOf(shape: Shape, name: string): CelType {
  const { type, element } = shape;
  if (type === 'object') return { kind: 'object', name, params: [], shape };
  if (!element) return plain(type);
  return type === 'list'
    ? plain(type, typeOf(element, `${name}.@idx`))
    : plain(type, STRING, typeOf(element, `${name}.@elem`));
}

const requiredBytes = memoiseObject((node: JsonObject): number =>
  [...new Set(asStrings(node.required))].reduce((sum, name) => {
    const field = shapeOf(dig(node, 'properties', name));
    return field && (field.node.default ?? null) === null ? sum + utf8(name).length + 4 + leastBytes(field) : sum;
  }, 2),
);

const LEAST_BYTES: Record<string, number> = { dyn: 1, int: 1, double: 1, bool: 4, duration: 3, timestamp: 21 };

/** The size of its smallest value as JSON. */
export function leastBytes({ type, node }: Shape): number {
  if (type === 'object') return requiredBytes(node);
  return type === 'timestamp' && node.format === 'date' ? 12 : (LEAST_BYTES[type] ?? 2);
}

const BOUNDS: Record<string, BoundKeyword> = {
  list: 'maxItems',
  map: 'maxProperties',
  string: 'maxLength',
  bytes: 'maxLength',
  dyn: 'maxLength',
};

/** The keyword that limits its size, if one can. */
export const boundKeyword = ({ type }: Shape): BoundKeyword | undefined => BOUNDS[type];

export const boundOf = (node: JsonObject, keyword: BoundKeyword): number | undefined =>
  isNumeric(node[keyword]) ? Math.max(Number(node[keyword]), 0) : undefined;

/** The most items, entries or bytes that the server of a minor version expects it to hold. */
export function largestSize(shape: Shape, minor: number): number {
  const { type, node, element } = shape;
  const keyword = boundKeyword(shape);
  if (!keyword) return type === 'timestamp' && node.format === 'date' ? 12 : /duration|timestamp/.test(type) ? 32 : 0;
  const bound = type === 'dyn' && minor < 34 ? undefined : boundOf(node, keyword);
  if (element) return bound ?? Math.floor((REQUEST_BYTES - 2) / (leastBytes(element) + (type === 'list' ? 1 : 6)));
  if (bound !== undefined) return type === 'bytes' ? bound : bound * 4;
  if (type !== 'string' || minor < 29 || asList(node.enum).length === 0) return REQUEST_BYTES - 2;
  return asStrings(node.enum).reduce((longest, value) => Math.max(longest, utf8(value).length), 0);
}

/** All that the types and costs of an expression can depend on, if these are the only names in it. */
export function outlineOf(shape: Shape, names: readonly string[]): string {
  const { type, node, element } = shape;
  let outline = `${type}:${largestSize(shape, PESSIMIST)}:${largestSize(shape, NEWEST_MINOR)}(`;
  if (element) outline += outlineOf(element, names);
  else if (type === 'object' && isObject(node.properties))
    for (const name of names) {
      const field = shapeOf(own(node.properties, name.includes('__') ? unescapeField(name) : name));
      if (field) outline += `${name}=${outlineOf(field, names)}`;
    }
  return `${outline})`;
}

/** A map's keys. The server takes them to be empty. */
const KEY: Shape = { type: 'key', node: {} };

/** What the steps of a cost estimate lead to, and the keys of the schema on the way. */
export function follow(root: Shape, steps: readonly string[]): { shape: Shape; at: ValuePath } | undefined {
  let shape: Shape | undefined = root;
  const at: string[] = [];
  for (const step of steps) {
    if (step === '@keys') shape = shape.type === 'map' ? KEY : undefined;
    else if (step === '@items' || step === '@values') {
      at.push(shape.type === 'list' ? 'items' : 'additionalProperties');
      shape = shape.element;
    } else {
      at.push('properties', unescapeField(step));
      shape = fieldOf(shape, step);
    }
    if (!shape) return undefined;
  }
  return { shape, at };
}
