import type { JsonObject } from '../../base/json';
import { crd } from '../../crd/testing/widgets';

const text = { type: 'string' };

const version = (root: JsonObject, rest: JsonObject = {}) => ({
  versions: [
    { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object', ...root } }, ...rest },
  ],
});

const ROOT_RULES = crd(
  {},
  version({
    properties: { metadata: { type: 'object', properties: { name: { type: 'string', maxLength: 8 } } } },
    'x-kubernetes-validations': [
      { rule: "self.metadata.name != 'taken' && self.kind == 'Widget'", message: 'is taken' },
    ],
  }),
);

const SCALED = crd(
  {},
  version(
    { properties: { spec: { type: 'object', properties: { replicas: { type: 'integer' } } } } },
    { subresources: { scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' } } },
  ),
);

const BLAMING = crd({
  type: 'object',
  properties: { a: text, labels: { type: 'object', additionalProperties: text } },
  'x-kubernetes-validations': [
    { rule: 'has(self.a)', fieldPath: '.a', reason: 'FieldValueRequired', message: 'set it' },
    { rule: '!has(self.labels)', fieldPath: ".labels['x.y']", reason: 'FieldValueDuplicate' },
  ],
});

const CLOSED = crd({ type: 'object', additionalProperties: false });
const CLUSTERED = crd({ type: 'object' }, { scope: 'Cluster' });
const named = (metadata: JsonObject) => ({ metadata: { name: 'a', ...metadata } });

/** What generated objects do not reach, with the start of each error. The conformance suite asks the server too. */
export const OBJECT_CASES: [title: string, definition: JsonObject, content: JsonObject, errors: string[]][] = [
  ['a name in capitals', CLOSED, named({ name: 'Big' }), ['metadata.name: Invalid value: "Big": a lowercase RFC 1123']],
  ['no name', CLOSED, { metadata: {} }, ['metadata.name: Required value: name or generateName is required']],
  ['a generated name', CLOSED, { metadata: { generateName: 'a-' } }, []],
  ['a bad label', CLOSED, named({ labels: { a: 'b c' } }), ['metadata.labels: Invalid value: "b c": a valid label']],
  [
    'a bad annotation key',
    CLOSED,
    named({ annotations: { 'a b': '' } }),
    ['metadata.annotations: Invalid value: "a b"'],
  ],
  ['a number as a label', CLOSED, named({ labels: { a: 1 } }), ['metadata.labels[a]: json: cannot unmarshal number']],
  ['a bad finalizer', CLOSED, named({ finalizers: ['a/-'] }), ['metadata.finalizers: Invalid value: "a/-"']],
  [
    'an owner without a uid',
    CLOSED,
    named({ ownerReferences: [{ apiVersion: 'v1', kind: 'Pod', name: 'p' }] }),
    ['metadata.ownerReferences.uid: Invalid value: ""'],
  ],
  ['any namespace on a cluster-scoped kind', CLUSTERED, named({ namespace: 'Not One' }), []],
  ['a name over the schema’s limit', ROOT_RULES, named({ name: 'far-too-long' }), ['metadata.name: Too long']],
  ['a rule on the name', ROOT_RULES, named({ name: 'taken' }), ['<nil>: Invalid value: "object": is taken']],
  ['negative replicas', SCALED, { ...named({}), spec: { replicas: -1 } }, ['.spec.replicas: Invalid value: -1']],
  [
    'a forbidden key',
    CLOSED,
    { ...named({}), spec: { a: 1 } },
    ['spec: Invalid value: "a": spec.a in body is a forbidden'],
  ],
  [
    'rules that blame a field',
    BLAMING,
    { ...named({}), spec: { labels: {} } },
    ['spec.a: Required value: set it', 'spec.labels[x.y]: Duplicate value'],
  ],
];
