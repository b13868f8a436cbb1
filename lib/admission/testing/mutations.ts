import { isObject, type Json, type JsonObject } from '../../base/json';
import type { ValuePath } from '../../crd/path';
import { withValue } from '../install/older';
import type { Dice } from './dice';

const each = (keyword: string, ...values: Json[]): JsonObject[] => values.map((value) => ({ [keyword]: value }));
const rules = (...entries: JsonObject[]): JsonObject[] =>
  each('x-kubernetes-validations', ...entries.map((one) => [one]));
const TEXT = { type: 'string' };
const INT_OR_STRING = [{ type: 'integer' }, TEXT];
const RESOURCE = { type: 'object', 'x-kubernetes-embedded-resource': true };
const metadataOf = (properties: JsonObject): JsonObject => ({ metadata: { type: 'object', properties } });
const textMap = (rest: JsonObject): JsonObject => ({ type: 'object', additionalProperties: TEXT, ...rest });

const BRANCHES: JsonObject[] = [
  ...[{}, TEXT, { required: ['a'] }, { description: 'd' }, { nullable: true }, { default: 1 }, { pattern: '(' }],
  ...each('properties', { a: { minimum: 1 } }, { spec: { properties: { z: {} } } }, { a: TEXT }, { metadata: {} }),
  ...each('additionalProperties', true, false, {}),
  ...[{ items: { maxLength: 1 } }, { anyOf: INT_OR_STRING }, { 'x-kubernetes-list-type': 'set' }, { format: 'ipv4' }],
  ...rules({ rule: 'true' }),
];

/** Keywords to lay over a schema node. Many are right on some nodes and wrong on others. */
const KEYWORDS: JsonObject[] = [
  ...each('type', 'string', 'object', 'array', 'integer', 'null', 'int', 'any', '', ['string', 'null']),
  ...each(
    'default',
    'a',
    '',
    0,
    1.5,
    true,
    null,
    [],
    ['a', 'a'],
    [{}],
    [{ id: 1 }, { id: 1 }],
    {},
    { z: 1 },
    { a: null },
  ),
  ...each('default', { apiVersion: 'v1', kind: 'Pod' }, { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a/b' } }),
  ...each(
    'pattern',
    '^a+$',
    '(?=a)',
    '(?<!a)b',
    '(a)\\1',
    'a{1001}',
    '[z-a]',
    '\\pL+',
    '\\p{Nope}',
    '(?P<n>a)',
    '(?<n>a)',
  ),
  ...each(
    'pattern',
    'a**',
    'a++',
    '\\Z',
    '\\z',
    '[\\w-.]',
    '[[:alpha:]]',
    '\\u0041',
    '\\/\\_',
    '(a{100}){100}',
    '\\h',
    '*',
  ),
  ...each('enum', [], ['a', 1], [null], 'a'),
  ...each('required', ['a'], ['z', 'z'], true, [1]),
  ...each('minimum', '0', 0.5, 7),
  ...each('maxLength', -1, 0, 1.5, '3', 1e3),
  ...each('maxItems', -1, 0, 1e9),
  ...each('exclusiveMinimum', 0, true),
  ...each('multipleOf', 0, -1),
  ...each('format', 'date-time', 'byte', 'int32', 'int-or-string', 1),
  ...['int32', 'int64', 'float', 'double', 'date', 'k8s-short-name', 'password', 'made-up'].flatMap((format) =>
    [3e9, 1e40, 1.5, 'A b'].map((value) => ({ format, default: value })),
  ),
  ...each('nullable', true, 'true'),
  ...each('uniqueItems', true, false),
  ...each('items', TEXT, {}, [TEXT], [], true, 'string', { type: 'object' }, { ...TEXT, nullable: true }),
  ...each('items', { type: 'array', items: TEXT, 'x-kubernetes-list-type': 'set' }, { ...TEXT, maxlength: 1 }),
  ...each('additionalProperties', true, false, TEXT, {}, 'string', [], { ...TEXT, default: 1 }, { ...TEXT, extra: 1 }),
  ...each(
    'properties',
    {},
    { a: {} },
    { a: null },
    { a: 'string' },
    [],
    { kind: { type: 'integer' } },
    { metadata: TEXT },
  ),
  ...each('properties', metadataOf({ name: { ...TEXT, maxLength: 9 } }), metadataOf({ labels: textMap({}) })),
  ...each('properties', metadataOf({ name: { ...TEXT, default: 'a' } }), {
    metadata: { type: 'object', description: 'd' },
  }),
  ...[
    { kind: { ...TEXT, default: 'Pod' } },
    { kind: { ...TEXT, default: 'not a kind' } },
    { apiVersion: { ...TEXT, default: 'a/b/c' } },
    { metadata: { type: 'object', default: { name: 'a/b' } } },
    { metadata: { type: 'object', default: { other: 1 } } },
    metadataOf({ name: { ...TEXT, default: '..' } }),
    metadataOf({ name: { type: 'integer', default: 1 } }),
    metadataOf({ labels: textMap({ default: { a: 'b' } }) }),
    metadataOf({ labels: textMap({ default: { 'a b': 'c' } }) }),
    metadataOf({ labels: textMap({ additionalProperties: { ...TEXT, default: 'a' } }) }),
    metadataOf({ finalizers: { type: 'array', items: { ...TEXT, default: 'a b' } } }),
    metadataOf({ inner: { ...RESOURCE, 'x-kubernetes-preserve-unknown-fields': true } }),
  ].map((properties) => ({ ...RESOURCE, properties })),
  ...BRANCHES.flatMap((branch) => [{ oneOf: [branch] }, { allOf: [branch] }, { not: branch }]),
  ...each('anyOf', INT_OR_STRING, INT_OR_STRING.toReversed(), [{ type: 'integer', minimum: 0 }, TEXT], [], {}, [null]),
  ...[{ $ref: '#/a' }, { $ref: '' }, { $schema: 'http://json-schema.org/schema#' }, { id: 'a' }, { const: 1 }],
  ...[
    { definitions: { a: TEXT } },
    { definitions: {} },
    { patternProperties: { a: TEXT } },
    { additionalItems: false },
  ],
  ...[{ dependencies: { a: ['b'] } }, { readOnly: true }, { example: 1 }, { title: 't' }],
  ...[{ externalDocs: { url: 'u' } }, { externalDocs: 'u' }, { description: 1 }, { MaxLength: 1 }],
  ...['preserve-unknown-fields', 'embedded-resource', 'int-or-string'].flatMap((flag) =>
    each(`x-kubernetes-${flag}`, true, true, false),
  ),
  ...each('x-kubernetes-list-type', 'set', 'set', 'map', 'atomic', 'Set', ''),
  ...each('x-kubernetes-map-type', 'atomic', 'granular', 'merge'),
  ...each('x-kubernetes-list-map-keys', ['id'], ['a'], ['id', 'id'], ['id', 'a'], ['id', 'b'], [], 'id'),
  ...rules({ rule: 'true' }, { rule: ' ' }, {}, { rule: 'self' }, { rule: 'self == oldSelf' }, { rule: 'has(self.a)' }),
  ...rules(
    { rule: 'true &&\ntrue' },
    { rule: 'true\n' },
    { rule: 'true', message: 'a\nb' },
    { rule: 'true', message: ' ' },
  ),
  ...rules({ rule: 'self.all(a, self.all(b, a == b))' }, { rule: "self.matches('^[a-z]+$')" }, { rule: 'false' }),
  ...rules({ rule: "self.metadata.name != 'a'" }, { rule: 'has(self.metadata.labels)' }, { rule: "self.kind != ''" }),
  ...["'a'", '1', 'self', ' ', "'a' + string(self)", 'string(oldSelf)'].flatMap((messageExpression) =>
    rules({ rule: 'true', messageExpression }),
  ),
  ...['.a', "['a']", '.a.b', '.z', 'a', '.a[0]', '.', ' ', "['a", '.spec'].flatMap((fieldPath) =>
    rules({ rule: 'true', fieldPath }),
  ),
  ...['FieldValueForbidden', 'Invalid', ''].flatMap((reason) => rules({ rule: 'true', reason })),
  ...['true', 'oldSelf.hasValue()', 'self == oldSelf'].flatMap((rule) =>
    rules({ rule, optionalOldSelf: true }, { rule, optionalOldSelf: false }),
  ),
  ...each('x-kubernetes-validations', { rule: 'true' }, ['true'], [{ rule: 'true', msg: 'm' }]),
];

const column = (rest: JsonObject): Json => [{ name: 'A', type: 'string', jsonPath: '.spec.a', ...rest }];
const scale = (rest: JsonObject): Json => ({
  scale: { specReplicasPath: '.spec.a', statusReplicasPath: '.status.a', ...rest },
});
const selectable = (...paths: string[]): Json => paths.map((jsonPath) => ({ jsonPath }));
const SERVICE = { namespace: 'a', name: 'b' };
const webhook = (clientConfig: Json, conversionReviewVersions: Json = ['v1']): Json => ({
  strategy: 'Webhook',
  webhook: { clientConfig, conversionReviewVersions },
});
const URLS = 'https://a/b http://a https://u@a https://a?q https://a#f a https:// https://a:x https://a/%zz'.split(' ');

/** Values for places outside the schemas. `version` stands for any one of the versions. */
const PARTS: Record<string, Json[]> = {
  'metadata.name': ['other.example.com', 'Widgets.example.com', ''],
  'metadata.namespace': ['default'],
  'metadata.labels': [{ a: 'b' }, { a: 1 }, { 'a b': 'c' }, { a: 'b c' }, { a: null }, { a: 'b'.repeat(64) }, []],
  'metadata.annotations': [{ a: true }, { 'a/b/c': 'd' }, { 'api-approved.kubernetes.io': 'yes' }],
  'metadata.creationTimestamp': [null, 'null', '2024-01-01T00:00:00Z', 1],
  'metadata.finalizers': [['a.b/c'], ['a b'], ['orphan', 'foregroundDeletion']],
  'metadata.other': [1],
  status: [
    { acceptedNames: { kind: '', plural: '' }, conditions: [], storedVersions: [] },
    { storedVersions: ['v0'] },
    1,
  ],
  'spec.scope': ['Cluster', 'namespaced', ''],
  'spec.version': ['v1', 'v2'],
  'spec.validation': [{ openAPIV3Schema: { type: 'object' } }],
  'spec.subresources': [{ status: {} }],
  'spec.preserveUnknownFields': [true, false, 'false'],
  'spec.names.kind': ['My-Kind', 'my_kind', '1Kind', 'K'.repeat(60)],
  'spec.names.listKind': ['Widget', 'Widgets', 'Widget List'],
  'spec.names.singular': ['Widget', 'widgets', ''],
  'spec.names.shortNames': [['w'], ['W'], ['w', 'w'], [''], 'w', [null]],
  'spec.names.categories': [['all'], ['a.b']],
  'spec.versions': [[]],
  'spec.conversion': [
    ...[{}, { strategy: 'None' }, { strategy: 'none' }, { strategy: 'Webhook' }, webhook(null), webhook({})],
    { strategy: 'None', webhook: { conversionReviewVersions: ['v1'] } },
    { strategy: 'Webhook', webhookClientConfig: { service: SERVICE } },
    ...URLS.map((url) => webhook({ url })),
    ...[[], ['v2'], ['v1', 'v1'], ['V1', 'v1beta1']].map((versions) => webhook({ service: SERVICE }, versions)),
    ...[{ port: 0 }, { port: 70_000 }, { port: '443' }, { name: '' }, { namespace: '' }]
      .concat(each('path', '/convert', 'convert', '/a//b', '/A', '/a/', '/', '//') as [])
      .map((rest) => webhook({ service: { ...SERVICE, ...rest } })),
    ...['Cg==', '\n', 'not base64', 'Cg'].map((caBundle) => webhook({ service: SERVICE, caBundle })),
    webhook({ service: SERVICE, url: 'https://a' }),
  ],
  'version.name': ['v1', 'v2', 'V1', '1', 'v1.0', ''],
  'version.storage': [true, false],
  'version.served': [false],
  'version.schema': [{}, { openAPIV3Schema: {} }, { openAPIV3Schema: { type: 'object' } }],
  'version.deprecated': [true],
  'version.deprecationWarning': ['Old.', '', 'Old.\n', 'é'.repeat(129)],
  'version.subresources': [
    ...[{}, { status: {} }, { status: {} }, { status: true }, { status: null }, { scale: {} }, scale({})],
    ...each('specReplicasPath', 'spec.a', '.status.a', '.spec').map(scale),
    ...each('labelSelectorPath', '.status.s', '.metadata.labels', '').map(scale),
  ],
  'version.additionalPrinterColumns': [
    ...[{}, { type: 'int' }, { type: '' }, { name: '' }, { format: 'name' }, { format: 'int32' }, { priority: '1' }],
    ...[{ jsonPath: 'spec.a' }, { jsonPath: '.a[' }, { jsonPath: null, JSONPath: '.a' }, { priority: -1 }],
  ].map((rest) => column(rest as JsonObject)),
  'version.selectableFields': [
    ...['.spec.a', '.spec.b', '.spec', '.spec.a.b', '.spec.z', '.metadata.name', 'spec.a', ".spec['a']", ''].map(
      (path) => selectable(path),
    ),
    selectable('.status.phase'),
    selectable('.status.phase', '.status.phase'),
    selectable(...[...'abcdefghi'].map((key) => `.status.notes.${key}`)),
  ],
};

function placesIn(value: Json | undefined, at: ValuePath = []): [ValuePath, Json][] {
  if (value === undefined) return [];
  const children = Array.isArray(value) ? [...value.entries()] : Object.entries(isObject(value) ? value : {});
  return [[at, value], ...children.flatMap(([step, child]) => placesIn(child, [...at, step]))];
}

function withKeywords(crd: JsonObject, dice: Dice): JsonObject {
  const nodes = placesIn(crd).filter(([at, node]) => at.includes('openAPIV3Schema') && isObject(node) && node.type);
  if (nodes.length === 0) return crd;
  const [at, node] = dice.pick(nodes);
  return withValue(crd, at, { ...(node as JsonObject), ...dice.pick(KEYWORDS) });
}

function withPart(crd: JsonObject, dice: Dice): JsonObject {
  const [place, value] = dice.pick(
    Object.entries(PARTS).flatMap(([key, all]) => all.map((one) => [key, one] as const)),
  );
  const versions = placesIn(crd).filter(([at]) => at.length === 3 && at[1] === 'versions');
  const version = versions.length ? dice.pick(versions)[0] : ['spec'];
  return withValue(
    crd,
    place.split('.').flatMap((step, depth) => (step === 'version' && depth === 0 ? version : step)),
    value,
  );
}

function withGroup(crd: JsonObject, dice: Dice): JsonObject {
  const group = dice.pick(['a.k8s.io', 'k8s.io', 'a.kubernetes.io', 'a.x-k8s.io', 'example', 'Example.com', 'a_b.com']);
  const approval = dice.pick(['', '', 'unapproved, a test', 'https://example.com/1', 'approved', '/path']);
  const annotations: JsonObject = approval ? { 'api-approved.kubernetes.io': approval } : {};
  return withValue({ ...crd, metadata: { name: `widgets.${group}`, annotations } }, ['spec', 'group'], group);
}

/** Any value taken out, or replaced by one of another type. */
function withSlip(crd: JsonObject, dice: Dice): JsonObject {
  const [at] = dice.pick(placesIn(crd).filter(([place]) => place.length > 1));
  const removable = typeof at.at(-1) === 'string' && !dice.oneIn(3);
  return withValue(crd, at, removable ? undefined : dice.pick<Json>([null, 1, 'a', true, [], {}]));
}

/** A CRD with one edit that the server may or may not take. */
export const mutated = (crd: JsonObject, dice: Dice): JsonObject =>
  dice.oneIn(30)
    ? withGroup(crd, dice)
    : dice.pick([withKeywords, withKeywords, withKeywords, withKeywords, withPart, withPart, withSlip])(crd, dice);
