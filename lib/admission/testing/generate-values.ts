import fc from 'fast-check';
import { isObject, type Json, type JsonObject } from '../../base/json';
import type { Schema } from '../../crd/schema';
import { FORMAT_CASES } from './format-cases';

export const NAMES = ['a', 'b', 'c', 'x-y', 'kind', 'constructor'];
export const WORDS = ['', 'a', 'b', 'ab', 'abc', 'A1', '10', 'é🌍', 'a\n'];

const integers = fc.oneof(
  { weight: 15, arbitrary: fc.integer({ min: -2, max: 6 }) },
  fc.constantFrom(2 ** 31, 2n ** 63n - 1n),
);
const numbers = fc.oneof(integers, fc.constantFrom(0.1, 0.3, 0.5, 1.5, -1.5, 2.25, 1e21));
const words = fc.constantFrom(...WORDS);
const anything = fc.constantFrom<Json>(null, null, true, 1, 1.5, 'a', [], ['a'], [{ a: null }], {}, { a: { b: 1 } });

const rarely = <T>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<T>, odds: number): fc.Arbitrary<T> =>
  fc.oneof({ weight: odds, arbitrary: usual }, { weight: 1, arbitrary: rare });

const resourceFields = fc.record(
  {
    apiVersion: rarely(fc.constant('v1'), fc.constantFrom('', 'a/b/c'), 20),
    kind: rarely(fc.constant('Pod'), fc.constantFrom('', 'no good'), 20),
    metadata: fc.constantFrom<Json>(
      {},
      null,
      { name: 'Any Name', labels: { a: 'b', c: null } },
      { name: '', unknown: 1, creationTimestamp: null, finalizers: [] },
      { generateName: 'a-', annotations: { 'A.b/c': 'd' } },
      { name: 'a/b' },
      { labels: { a: 1 } },
    ),
  },
  { noNullPrototype: true },
);

function objects(schema: Schema): fc.Arbitrary<JsonObject> {
  const { properties = new Map(), additionalProperties, required = [] } = schema;
  const field = ([name, child]: [string, Schema]) =>
    rarely<[string, Json][]>(
      valuesFor(child).map((value) => [[name, value]]),
      fc.constant([]),
      required.includes(name) ? 30 : 1,
    );
  const extra = (values: fc.Arbitrary<Json>) =>
    fc.array(fc.tuple(fc.constantFrom('k', 'l.m', 'n'), values), { maxLength: 3 });
  const extras = isObject(additionalProperties)
    ? extra(valuesFor(additionalProperties as Schema))
    : rarely(fc.constant([]), extra(anything), schema.preserveUnknownFields ? 1 : 6);
  const own = schema.embeddedResource ? resourceFields.map(Object.entries) : fc.constant([]);
  return fc.tuple(...[...properties].map(field), extras, own).map((entries) => Object.fromEntries(entries.flat()));
}

function ofType(schema: Schema): fc.Arbitrary<Json> {
  if (schema.intOrString) return fc.oneof(integers, words);
  const [valid = [], invalid = []] = FORMAT_CASES[schema.format ?? ''] ?? [];
  switch (schema.type) {
    case 'string':
      return valid.length ? rarely(fc.constantFrom(...valid), fc.constantFrom('', ...invalid), 4) : words;
    case 'integer':
      return integers;
    case 'number':
      return numbers;
    case 'boolean':
      return fc.boolean();
    case 'array':
      return fc.array(valuesFor(schema.items ?? {}), { maxLength: 3 });
    case 'object':
      return objects(schema);
    default:
      return anything;
  }
}

/** Values that mostly have the shape that `schema` asks for, and lie on both sides of its bounds. */
export function valuesFor(schema: Schema): fc.Arbitrary<Json> {
  const fitting = schema.enum ? rarely(fc.constantFrom(...schema.enum), ofType(schema), 4) : ofType(schema);
  return rarely(rarely(fitting, fc.constant(null), 25), anything, 40);
}
