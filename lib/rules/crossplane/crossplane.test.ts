import { expect, test } from 'vitest';
import { z } from 'zod';
import { toDefinition } from '../../crd/definition';
import { snapshotOf } from '../../crd/testing/widgets';
import { toJsonSchema } from '../../history/json-schema';
import { compareSnapshots } from '../../report/compare';
import { object, STRING } from '../example';
import { composite } from './example';

const spec = (keywords = {}) => object({ region: STRING, zone: STRING }, keywords);
const xrd = (root, rest = {}) =>
  composite({
    versions: [{ name: 'v1', served: true, referenceable: true, schema: { openAPIV3Schema: root } }],
    ...rest,
  });
const plain = object({ spec: spec() });
const findings = (old, next) => compareSnapshots(snapshotOf(old), snapshotOf(next), { from: 'a', to: 'b' }).findings;

test.each([
  ['an anyOf on spec', object({ spec: spec({ anyOf: [{ required: ['region'] }] }) })],
  ['a default for spec', object({ spec: spec({ default: { region: 'north' } }) })],
  ['a bound on spec', object({ spec: spec({ minProperties: 1 }) })],
  ['a required status', object({ spec: spec() }, { required: ['status'] })],
  ['a field beside spec', object({ spec: spec(), data: STRING })],
])('%s never reaches the CRD', (_, root) => {
  expect(findings(xrd(plain), xrd(root))).toMatchObject([{ rule: 'ignored-keyword-changed', severity: 'safe' }]);
});

test('a oneOf on spec does', () => {
  const root = object({ spec: spec({ oneOf: [{ required: ['region'] }, { required: ['zone'] }] }) });
  expect(findings(xrd(plain), xrd(root))).toMatchObject([{ rule: 'combinator-changed', severity: 'breaking' }]);
});

test('a rule at the root names the Crossplane that enforces it', () => {
  const root = object({ spec: spec() }, { 'x-kubernetes-validations': [{ rule: 'has(self.spec.region)' }] });
  const [worst] = findings(xrd(plain), xrd(root));
  expect(worst).toMatchObject({ severity: 'breaking', message: expect.stringContaining('only from 2.2') });
});

test.each([
  [{}, { names: { kind: 'Widget', plural: 'widgets', categories: ['all'] } }],
  [{}, { names: { kind: 'Widget', plural: 'widgets', singular: 'widget' } }],
  [{ enforcedCompositionRef: { name: 'a' } }, { enforcedCompositionRef: { name: 'b' } }],
])('%j cannot become %j', (old, next) => {
  expect(findings(xrd(plain, old), xrd(plain, next))).toMatchObject([
    { rule: 'xrd-immutable-changed', severity: 'breaking' },
  ]);
});

test.each([
  ['Widget', { region: 'north', resourceRefs: [] }, true],
  ['Widget', { regoin: 'north' }, false],
  ['Widget', { compositeDeletePolicy: 'Foreground' }, false],
  ['Claim', { region: 'north', compositeDeletePolicy: 'Foreground' }, true],
  ['Claim', { regoin: 'north' }, false],
])('the JSON Schema of a %s takes %j: %s', (kind, fields, fine) => {
  const definition = toDefinition(xrd(plain, { claimNames: { kind: 'Claim', plural: 'claims' } }));
  const schema = z.fromJSONSchema(toJsonSchema(definition, definition.versions[0], kind));
  const manifest = { apiVersion: 'example.com/v1', kind, metadata: { name: 'a', labels: {} }, spec: fields };
  expect(schema.safeParse(manifest).success).toBe(fine);
});
