export const S = { type: 'string' };
export const I = { type: 'integer' };
export const N = { type: 'number' };
export const B = { type: 'boolean' };
export const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };
export const SHORT = { ...S, maxLength: 64 };
export const obj = (properties, ...required) => ({
  type: 'object',
  properties,
  ...(required.length ? { required } : {}),
});
export const list = (items, rest = {}) => ({ type: 'array', items, maxItems: 8, ...rest });
export const map = (values, rest = {}) => ({ type: 'object', additionalProperties: values, maxProperties: 8, ...rest });
export const cel = (schema, ...rules) => ({
  ...schema,
  'x-kubernetes-validations': rules.map((rule) => (typeof rule === 'string' ? { rule } : rule)),
});
export const keyed = (items, ...keys) =>
  list(items, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });
export const AB = obj({ a: SHORT, b: SHORT });
export const ABC = obj({ a: SHORT, b: SHORT, c: SHORT });
export const RANGE = obj({ min: I, max: I }, 'min', 'max');
export const PORTS = list(obj({ name: SHORT, port: I }, 'name', 'port'));
export const needs = (...names) => ({ required: names });
export const gains = (schema, ...rules) => [schema, cel(schema, ...rules)];
export const rewrites = (schema, old, ...rules) => [cel(schema, old), cel(schema, ...rules)];
export const edit = (schema, old, next) => [
  { ...schema, ...old },
  { ...schema, ...next },
];

export const upTo = (maximum, minimum = 0) => ({ ...I, minimum, maximum });
export const SET = { 'x-kubernetes-list-type': 'set' };
export const TIME = { ...S, format: 'date-time' };
export const SHARES = obj({ a: upTo(100), b: upTo(100) }, 'a', 'b');
export const EMBEDDED = { type: 'object', ...OPEN, 'x-kubernetes-embedded-resource': true };
export const portsDefaultingTo = (protocol) =>
  keyed(obj({ port: I, protocol: { ...SHORT, default: protocol } }, 'port'), 'port', 'protocol');

const MEMBERS = [...'abcdefghijklmn'];
export const unionOf = (last) =>
  cel(
    obj({ type: { ...S, enum: MEMBERS }, ...Object.fromEntries(MEMBERS.map((name) => [name, B])), n: last }, 'type'),
    ...MEMBERS.map((name) => `has(self.${name}) == (self.type == '${name}')`),
  );
