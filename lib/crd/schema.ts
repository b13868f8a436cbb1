import { asList, asString, isNumeric, isObject, type Json, type JsonObject, setOwn } from '../base/json';
import { memoiseObject } from '../base/memo';
import { type FieldPath, ITEM, type PathStep, VALUE } from './path';

export interface CelRule {
  rule: string;
  message?: string;
  messageExpression?: string;
  reason?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
}

/**
 * One node of an OpenAPI v3 schema, as Kubernetes reads it. Never changed once built.
 * A keyword at its default (`nullable: false`, an atomic list, an empty `required`) is absent.
 */
export interface Schema {
  type?: string;
  format?: string;
  description?: string;
  title?: string;
  example?: Json;
  externalDocs?: Json;
  default?: Json;
  enum?: Json[];
  nullable?: true;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: true;
  exclusiveMaximum?: true;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  maxProperties?: number;
  uniqueItems?: true;
  required?: string[];
  properties?: Map<string, Schema>;
  items?: Schema;
  additionalProperties?: Schema | boolean;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  /** The `anyOf: [integer, string]` that usually spells this out is dropped. */
  intOrString?: true;
  preserveUnknownFields?: true;
  embeddedResource?: true;
  /** `set` or `map`. */
  listType?: string;
  listMapKeys?: string[];
  /** `atomic`. */
  mapType?: string;
  validations?: CelRule[];
  /** Keywords that crdlog does not know, or whose value has the wrong shape. */
  other?: JsonObject;
}

const FLAGS = new Map<string, keyof Schema>([
  ['nullable', 'nullable'],
  ['exclusiveMinimum', 'exclusiveMinimum'],
  ['exclusiveMaximum', 'exclusiveMaximum'],
  ['uniqueItems', 'uniqueItems'],
  ['x-kubernetes-int-or-string', 'intOrString'],
  ['x-kubernetes-preserve-unknown-fields', 'preserveUnknownFields'],
  ['x-kubernetes-embedded-resource', 'embeddedResource'],
]);

/** Copies one keyword onto `schema`, and answers false when it is unknown or misshapen. */
function readKeyword(schema: Schema, keyword: string, value: Json): boolean {
  switch (keyword) {
    case 'type':
    case 'format':
    case 'description':
    case 'title':
    case 'pattern':
      if (typeof value !== 'string') return false;
      if (value) schema[keyword] = value;
      return true;
    case 'properties':
      if (!isObject(value)) return false;
      for (const name of Object.keys(value)) {
        schema.properties ??= new Map();
        schema.properties.set(name, readSchema(value[name]));
      }
      return true;
    case 'default':
    case 'example':
    case 'externalDocs':
      schema[keyword] = value;
      return true;
    case 'minimum':
    case 'maximum':
    case 'multipleOf':
    case 'minLength':
    case 'maxLength':
    case 'minItems':
    case 'maxItems':
    case 'minProperties':
    case 'maxProperties':
      if (!isNumeric(value)) return false;
      schema[keyword] = Number(value);
      return true;
    case 'additionalProperties':
      if (typeof value !== 'boolean' && !isObject(value)) return false;
      schema.additionalProperties = isObject(value) ? readSchema(value) : value;
      return true;
    case 'items':
    case 'not':
      if (!isObject(value)) return false;
      schema[keyword] = readSchema(value);
      return true;
    case 'x-kubernetes-list-type':
      if (typeof value !== 'string') return false;
      if (value !== 'atomic') schema.listType = value;
      return true;
    case 'x-kubernetes-map-type':
      if (typeof value !== 'string') return false;
      if (value !== 'granular') schema.mapType = value;
      return true;
  }
  const flag = FLAGS.get(keyword);
  if (flag && value === true) Object.assign(schema, { [flag]: true });
  return flag ? typeof value === 'boolean' : Array.isArray(value) && readListKeyword(schema, keyword, value);
}

function readListKeyword(schema: Schema, keyword: string, items: Json[]): boolean {
  if (items.length === 0) return true;
  if (keyword === 'enum') schema.enum = items;
  else if (keyword === 'required') schema.required = [...new Set(items.map(String))];
  else if (keyword === 'x-kubernetes-list-map-keys') schema.listMapKeys = items.map(String);
  else if (keyword === 'x-kubernetes-validations') schema.validations = items.filter(isObject).map(readCelRule);
  else if (keyword === 'allOf' || keyword === 'anyOf' || keyword === 'oneOf') schema[keyword] = items.map(readSchema);
  else return false;
  return true;
}

function readCelRule(source: JsonObject): CelRule {
  const rule: CelRule = { rule: asString(source.rule) ?? '' };
  for (const key of ['message', 'messageExpression', 'reason', 'fieldPath'] as const) {
    const text = asString(source[key]);
    if (text) rule[key] = text;
  }
  if (source.optionalOldSelf === true) rule.optionalOldSelf = true;
  return rule;
}

const spellsIntOrString = (branches: Json | undefined): boolean =>
  asList(branches)
    .map((branch) => (isObject(branch) && Object.keys(branch).length === 1 ? asString(branch.type) : '?'))
    .sort()
    .join() === 'integer,string';

/** Releases share their unchanged branches, and then share the nodes read from them, which compare at once. */
const readBranch = memoiseObject(readNode);

export const readSchema = (source: Json | undefined): Schema => (isObject(source) ? readBranch(source) : {});

function readNode(source: JsonObject): Schema {
  const schema: Schema = {};
  const intOrString = source['x-kubernetes-int-or-string'] === true;
  for (const keyword of Object.keys(source)) {
    const value = source[keyword];
    if (value === null || value === undefined) continue;
    if (intOrString && keyword === 'anyOf' && spellsIntOrString(value)) continue;
    if (readKeyword(schema, keyword, value)) continue;
    schema.other ??= {};
    setOwn(schema.other, keyword, value);
  }
  return schema;
}

/** The schema of a map's values. */
export const valuesOf = (schema: Schema | undefined): Schema | undefined =>
  typeof schema?.additionalProperties === 'object' ? schema.additionalProperties : undefined;

export function childOf(schema: Schema | undefined, step: PathStep): Schema | undefined {
  if (typeof step === 'string') return schema?.properties?.get(step);
  return step.each === 'item' ? schema?.items : valuesOf(schema);
}

export const schemaAt = (root: Schema | undefined, path: FieldPath): Schema | undefined =>
  path.reduce<Schema | undefined>(childOf, root);

/** A node's declared fields, then its list items or map values. */
export function childrenOf(schema: Schema | undefined): [PathStep, Schema][] {
  const children: [PathStep, Schema][] = [...(schema?.properties ?? [])];
  const values = valuesOf(schema);
  if (schema?.items) children.push([ITEM, schema.items]);
  if (values) children.push([VALUE, values]);
  return children;
}

/** Visits a node and all under it, parents first. */
export function walkSchema(schema: Schema, visit: (node: Schema, path: FieldPath) => void, path: FieldPath = []): void {
  visit(schema, path);
  for (const [step, child] of childrenOf(schema)) walkSchema(child, visit, [...path, step]);
}

/** A short type for tables and trees: `string`, `[]object`, `map[string]string`, `int-or-string`, `any`. */
export function typeLabel(schema: Schema | undefined): string {
  if (schema?.intOrString) return 'int-or-string';
  if (schema?.type === 'array' || schema?.items) return `[]${typeLabel(schema.items)}`;
  if (valuesOf(schema)) return `map[string]${typeLabel(valuesOf(schema))}`;
  return schema?.type ?? (schema?.properties ? 'object' : 'any');
}
