import { describe, expect, test } from 'vitest';
import { toDefinition } from '../crd/definition';
import { crd } from '../crd/testing/widgets';
import { admit } from './admit';
import { OBJECT_CASES } from './testing/object-cases';

const text = { type: 'string' };
const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const widget = (spec, rest = {}) => ({
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  metadata: { name: 'a' },
  spec,
  ...rest,
});
const send = (schema, spec, options = {}) => admit(toDefinition(crd(schema)), widget(spec), options);
const messages = ({ violations }) => violations.map(({ message }) => message);
const version = (name, storage, properties, rest = {}) => ({
  name,
  served: true,
  storage,
  schema: { openAPIV3Schema: object(properties) },
  ...rest,
});

test.each(OBJECT_CASES)('%s', (_, definition, content, errors) => {
  const found = messages(admit(toDefinition(definition), { apiVersion: 'example.com/v1', kind: 'Widget', ...content }));
  expect(found.map((message, index) => message.slice(0, errors[index]?.length))).toEqual(errors);
});

describe('pruning', () => {
  test('names the topmost unknown keys, in metadata too, and leaves the input alone', () => {
    const sent = widget({ a: 'x', b: { c: 1 } }, { metadata: { name: 'a', label: {} } });
    const copy = structuredClone(sent);
    expect(admit(toDefinition(crd(object({ a: text }))), sent)).toMatchObject({
      verdict: 'pruned',
      pruned: [
        ['spec', 'b'],
        ['metadata', 'label'],
      ],
    });
    expect(sent).toEqual(copy);
  });

  test('resumes inside a declared field of a free-form object', () => {
    const schema = object({ known: object({}) }, { 'x-kubernetes-preserve-unknown-fields': true });
    expect(send(schema, { free: { a: null }, known: { a: 1 } }).stored.spec).toEqual({ free: { a: null }, known: {} });
  });

  test('treats __proto__ as any other field', () => {
    const { stored } = send(
      JSON.parse('{"type": "object", "properties": {"__proto__": {"type": "string", "default": "x"}}}'),
      {},
    );
    expect(JSON.stringify(stored.spec)).toBe('{"__proto__":"x"}');
  });

  test('is off by default in v1beta1, where a null is kept and refused', () => {
    const legacy = toDefinition({ ...crd(object({ a: text })), apiVersion: 'apiextensions.k8s.io/v1beta1' });
    expect(admit(legacy, widget({ b: 1 }))).toMatchObject({ verdict: 'ok', stored: { spec: { b: 1 } } });
    expect(admit(legacy, widget({ a: null })).verdict).toBe('rejected');
  });

  test('follows the storage version too, unless a webhook converts', () => {
    const versions = [version('v1', false, { spec: object({ a: text }) }), version('v2', true, { spec: object({}) })];
    expect(admit(toDefinition(crd({}, { versions })), widget({ a: 'x' })).pruned).toEqual([['spec', 'a']]);
    const converted = crd({}, { versions, conversion: { strategy: 'Webhook' } });
    expect(admit(toDefinition(converted), widget({ a: 'x' })).verdict).toBe('ok');
  });
});

test('defaults nest, replace nulls and come before required', () => {
  const schema = object({ a: object({ b: { ...text, default: 'x' } }, { default: {}, required: ['b'] }), c: text });
  const { verdict, stored } = send(schema, { a: null, c: null });
  expect([verdict, stored.spec]).toEqual(['ok', { a: { b: 'x' } }]);
});

test('rules do not run on an object of the wrong shape', () => {
  const schema = object({ a: { ...text, minLength: 2 } }, { 'x-kubernetes-validations': [{ rule: 'false' }] });
  expect(send(schema, { a: 1 }).violations.map(({ keyword }) => keyword)).toEqual(['type']);
  expect(send(schema, { a: '🌍' }).violations.map(({ keyword }) => keyword)).toEqual(['minLength', 'validations']);
});

test('a rule or pattern that cannot be evaluated never counts as passed', () => {
  expect(send(object({}, { 'x-kubernetes-validations': [{ rule: 'novel(self)' }] }), {}).verdict).toBe('unchecked');
  expect(send(object({ a: { ...text, pattern: '(?=a)' } }), { a: 'a' }).verdict).toBe('unchecked');
});

test('ratcheting spares an untouched value, but no edit of it and no create', () => {
  const schema = object({ a: { ...text, maxLength: 1 }, b: text });
  const previous = widget({ a: 'long' });
  expect(send(schema, { a: 'long', b: 'new' }, { previous }).verdict).toBe('ok');
  expect(messages(send(schema, { a: 'longer' }, { previous }))).toEqual([
    'spec.a: Too long: may not be more than 1 byte',
  ]);
  expect(send(schema, { a: 'long' }).verdict).toBe('rejected');
});

test('a status subresource keeps status out of a create', () => {
  const versions = [
    version('v1', true, { spec: object({}), status: object({ a: text }) }, { subresources: { status: {} } }),
  ];
  const [definition, sent] = [toDefinition(crd({}, { versions })), widget({}, { status: { a: 1 } })];
  expect(admit(definition, sent).stored).toEqual(widget({}));
  expect(admit(definition, sent, { withStatus: true }).verdict).toBe('rejected');
});

test('a version that is not served is refused', () => {
  const refusal = admit(toDefinition(crd(object({}))), widget({}, { apiVersion: 'example.com/v2' }));
  expect(messages(refusal)).toEqual(['no matches for kind "Widget" in version "example.com/v2"']);
});

describe('Crossplane adds its own fields', () => {
  const xrd = (apiVersion, spec) =>
    toDefinition({
      ...crd(
        {},
        { scope: undefined, versions: [version('v1', true, { spec: object({}) }, { referenceable: true })], ...spec },
      ),
      apiVersion: `apiextensions.crossplane.io/${apiVersion}`,
      kind: 'CompositeResourceDefinition',
    });
  const spec = {
    compositionRef: { name: 'a' },
    resourceRefs: [],
    compositeDeletePolicy: 'Foreground',
    crossplane: { compositionRef: { name: 'a' } },
  };
  const kept = (definition, kind) => Object.keys(admit(definition, widget(spec, { kind })).stored.spec);

  test('to v1 composites and claims', () => {
    const definition = xrd('v1', { claimNames: { kind: 'WidgetClaim', plural: 'widgetclaims' } });
    expect(kept(definition, 'Widget')).toEqual(['compositionRef', 'resourceRefs']);
    expect(kept(definition, 'WidgetClaim')).toEqual(['compositionRef', 'compositeDeletePolicy']);
  });

  test('under spec.crossplane in v2', () => expect(kept(xrd('v2', {}), 'Widget')).toEqual(['crossplane']));
});
