import fc from 'fast-check';
import { isObject, type Json, type JsonObject } from '../../base/json';
import { readSchema } from '../../crd/schema';
import { applyDefaults } from '../defaults';
import { pruneValue } from '../prune';
import { validateValue } from '../validate';
import { NAMES, valuesFor } from './generate-values';

const rules = (...texts: string[]): JsonObject[] => texts.map((rule) => ({ 'x-kubernetes-validations': [{ rule }] }));
const each = (keyword: string, ...values: Json[]): JsonObject[] => values.map((value) => ({ [keyword]: value }));

const BOUNDS = [
  ...each('minimum', -1, 0, 2),
  ...each('maximum', 1, 4, 5),
  ...each('multipleOf', 2, 3),
  { minimum: 0, exclusiveMinimum: true },
  { maximum: 4, exclusiveMaximum: true },
  { oneOf: [{ minimum: 2 }, { maximum: 3 }] },
  { not: { enum: [3] } },
];

/** The keywords that may be laid over a node of each type. */
const CONSTRAINTS: Record<string, JsonObject[]> = {
  string: [
    ...each('minLength', 1, 2),
    ...each('maxLength', 1, 2, 3),
    ...each('pattern', '^[a-z]*$', '^[a-z]+$', '(?i)^a', '^.{0,2}$', 'b|\\d'),
    ...each('enum', ['a'], ['a', 'b'], ['a', 'b', 'abc', '']),
    { anyOf: [{ maxLength: 1 }, { pattern: 'b' }] },
    { allOf: [{ minLength: 1 }, { not: { pattern: '1' } }] },
    ...rules('self.size() < 3', 'size(self) <= 2', "self != 'b'", "self != 'b' && self != 'a'", "self.startsWith('a')"),
    {
      'x-kubernetes-validations': [
        { rule: "self != 'ab'", reason: 'FieldValueForbidden', messageExpression: "'not ' + 'ab'" },
      ],
    },
  ],
  integer: [
    ...BOUNDS,
    ...each('enum', [1], [1, 2, 3]),
    ...each('format', 'int32', 'int64'),
    ...rules('self >= 0', 'self > -1', 'self < 5', 'self + 1 != 3', '6 / self > 0'),
  ],
  number: [
    ...BOUNDS,
    ...each('minimum', 0.5, -1.5),
    ...each('maximum', 1.5),
    ...each('multipleOf', 0.1, 1.5),
    ...each('enum', [1, 2], [0.5, 1.5]),
    ...each('format', 'float', 'double'),
    ...rules('self < 2', 'self * 2.0 != 3.0'),
  ],
  boolean: [{ enum: [true] }, ...rules('self')],
  array: [...each('minItems', 1, 2), ...each('maxItems', 1, 2), ...rules('self.size() != 2', 'size(self) < 3')],
  object: [...each('minProperties', 1, 2), ...each('maxProperties', 1, 3)],
};

const TRANSITIONS = [
  ...rules('self == oldSelf'),
  {
    'x-kubernetes-validations': [{ rule: 'oldSelf.hasValue()', optionalOldSelf: true }],
  },
];

/** `correlated` is false under a list without keys, where the server refuses transition rules. */
function constraintsOf(node: JsonObject, correlated: boolean): JsonObject[] {
  const names = Object.keys(node.properties ?? {}).filter(
    (name) => !node['x-kubernetes-embedded-resource'] || name !== 'kind',
  );
  const [first, second] = names;
  const [a, b] = names
    .filter((name) => (node.properties as Record<string, JsonObject>)[name]?.type)
    .map((name) => `self.${name.replace('-', '__dash__')}`);
  const formatted = node.type === 'string' && node.format;
  return [
    { nullable: true },
    ...(formatted ? [] : (CONSTRAINTS[String(node.type)] ?? [])),
    ...(correlated && node.type && node.type !== 'object' && node.type !== 'array' ? TRANSITIONS : []),
    ...(first ? each('required', [first], names.slice(0, 2)) : []),
    ...(first && second ? ['oneOf', 'anyOf'].map((word) => ({ [word]: each('required', [first], [second]) })) : []),
    ...(a ? rules(`has(${a})`, `!has(${a})`) : []),
    ...(a && b ? rules(`!has(${a}) || has(${b})`, `has(${a}) != has(${b})`, `${a.replace('.', '.?')}.hasValue()`) : []),
    ...(a && correlated ? rules(`!has(${a.replace('self', 'oldSelf')}) || has(${a})`) : []),
  ];
}

/** The server refuses a default that its own schema would prune or reject. */
function withDefault(node: JsonObject): fc.Arbitrary<JsonObject> {
  const schema = readSchema(node);
  const fits = (value: Json): boolean =>
    value !== null &&
    !pruneValue(schema, value).pruned.length &&
    [value, applyDefaults(schema, value).value].every(
      (form) => !validateValue(schema, form, { previous: form }).violations.length,
    );
  const plain = !JSON.stringify(node, (_, value) => (typeof value === 'bigint' ? 0 : value)).includes('embedded');
  return valuesFor(schema).map((value) => (plain && fits(value) ? { ...node, default: value } : node));
}

/** `node` with up to two more constraints, and now and then a default. */
export const constrained = (node: JsonObject, correlated: boolean): fc.Arbitrary<JsonObject> =>
  fc
    .tuple(fc.array(fc.constantFrom(...constraintsOf(node, correlated)), { maxLength: 2 }), fc.nat(4))
    .chain(([picked, roll]) => {
      const merged = Object.assign({ ...node }, ...picked);
      return roll === 0 ? withDefault(merged) : fc.constant(merged);
    });

const FORMATS = ['date-time', 'duration', 'byte', 'ipv4', 'uri', 'hostname', 'made-up'];
const scalars = fc.constantFrom<JsonObject>(...each('type', 'string', 'string', 'integer', 'number', 'boolean'));
const leaves = fc.oneof(
  { weight: 6, arbitrary: scalars },
  { weight: 1, arbitrary: fc.constantFrom(...FORMATS).map((format): JsonObject => ({ type: 'string', format })) },
  {
    weight: 2,
    arbitrary: fc.constantFrom<JsonObject>(
      { 'x-kubernetes-int-or-string': true },
      { 'x-kubernetes-preserve-unknown-fields': true },
      { type: 'object' },
      { type: 'object', additionalProperties: true },
      { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
      { type: 'object', 'x-kubernetes-embedded-resource': true, 'x-kubernetes-preserve-unknown-fields': true },
    ),
  },
);

function objectSchemas(depth: number, correlated: boolean): fc.Arbitrary<JsonObject> {
  const fields = fc.array(fc.tuple(fc.constantFrom(...NAMES), nodes(depth - 1, correlated)), {
    minLength: 1,
    maxLength: 4,
  });
  return fc.tuple(fields, fc.nat(5)).map(([entries, roll]) => ({
    type: 'object',
    properties: Object.fromEntries(entries),
    ...(roll === 0 && { 'x-kubernetes-preserve-unknown-fields': true }),
  }));
}

function containers(depth: number, correlated: boolean): fc.Arbitrary<JsonObject>[] {
  const list = (items: JsonObject, rest: JsonObject = {}): JsonObject => ({
    type: 'array',
    maxItems: 4,
    items,
    ...rest,
  });
  const keyed = (item: JsonObject): JsonObject =>
    list(
      { ...item, required: ['id'], properties: { ...(item.properties as JsonObject), id: { type: 'integer' } } },
      { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['id'] },
    );
  return [
    objectSchemas(depth, correlated),
    objectSchemas(depth, correlated),
    objectSchemas(depth, correlated).map(keyed),
    nodes(depth - 1, false).map((items) => list(items)),
    scalars.map((items) => list(items, { 'x-kubernetes-list-type': 'set' })),
    nodes(depth - 1, correlated).map((values) => ({ type: 'object', maxProperties: 4, additionalProperties: values })),
  ];
}

export const nodes = (depth: number, correlated: boolean): fc.Arbitrary<JsonObject> =>
  fc
    .boolean()
    .chain((nested) => (nested && depth > 0 ? fc.oneof(...containers(depth, correlated)) : leaves))
    .chain((node) => constrained(node, correlated));

/** Structural schemas for `spec`, up to three levels deep. */
export const specSchemas: fc.Arbitrary<JsonObject> = objectSchemas(3, true).chain((node) => constrained(node, true));

const STRUCTURE = /^(type|default|nullable|x-kubernetes-(int-or-string|preserve-unknown-fields|embedded-resource))$/;

/** The same structure with no constraint, under which objects can be stored that the whole schema refuses. */
export function loosened({ properties, items, additionalProperties, ...node }: JsonObject): JsonObject {
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, loosened(field)]);
  return {
    ...Object.fromEntries(Object.entries(node).filter(([keyword]) => STRUCTURE.test(keyword))),
    ...(properties && { properties: Object.fromEntries(fields) }),
    ...(isObject(items) && { items: loosened(items) }),
    ...(additionalProperties && {
      additionalProperties: isObject(additionalProperties) ? loosened(additionalProperties) : true,
    }),
  };
}

function editsOfNode(node: JsonObject, correlated: boolean): fc.Arbitrary<JsonObject>[] {
  const without = (object: JsonObject, keys: string[]): JsonObject =>
    Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
  const optional = Object.keys(node).filter(
    (key) => !/^(type|properties|items|additionalProperties|x-kubernetes-(list|int|emb))/.test(key),
  );
  const edits = [constrained(node, correlated), fc.subarray(optional).map((keys) => without(node, keys))];
  const { properties } = node;
  if (!isObject(properties)) return [...edits, nodes(0, correlated)];
  return [...edits, nodes(1, correlated).map((added) => ({ ...node, properties: { ...properties, added } }))];
}

/** `node` with one edit somewhere in it: keywords set or dropped, a field added, or a leaf replaced. */
export function edited(node: JsonObject, correlated = true): fc.Arbitrary<JsonObject> {
  const { properties, items, additionalProperties } = node;
  const deeper = Object.entries(properties ?? {}).map(([name, field]) =>
    edited(field, correlated).map(
      (next): JsonObject => ({ ...node, properties: { ...(properties as JsonObject), [name]: next } }),
    ),
  );
  const keyed = correlated && node['x-kubernetes-list-type'] === 'map';
  if (isObject(items)) deeper.push(edited(items, keyed).map((next) => ({ ...node, items: next })));
  if (isObject(additionalProperties))
    deeper.push(edited(additionalProperties, correlated).map((next) => ({ ...node, additionalProperties: next })));
  return fc.oneof(fc.oneof(...editsOfNode(node, correlated)), ...deeper);
}
