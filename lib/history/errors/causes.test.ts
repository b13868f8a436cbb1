import { beforeAll, describe, expect, it } from 'vitest';
import { crd } from '../../crd/testing/widgets';
import type { Backend } from '../backend';
import { condenseError, readComplaints } from '../server-error';
import { ingested, number, object, text } from '../testing/history';

const rootRule = { 'x-kubernetes-validations': [{ rule: 'has(self.spec)', message: 'spec is needed' }] };
const version = (name, rest = {}, fields = {}, root = {}) => ({
  name,
  served: true,
  storage: false,
  schema: { openAPIV3Schema: object({ spec: object({ size: text, ...fields }) }, root) },
  ...rest,
});
const stored = (name, fields = {}, root = {}) => version(name, { storage: true }, fields, root);
const labels = (values) => ({ labels: { type: 'object', additionalProperties: values } });
const widgets = (versions, rest = {}) => ({ 'crds/widgets.yaml': crd({}, { versions, ...rest }) });
const gadgets = (rest = {}) => ({
  'crds/gadgets.yaml': crd(object({ replicas: number }), { names: { kind: 'Gadget', plural: 'gadgets' }, ...rest }),
});
const last = { ...labels({ ...text, maxLength: 3 }), size: number };

let backend: Backend;
beforeAll(async () => {
  ({ backend } = await ingested({
    'v0.9.0': widgets([stored('v1alpha1')], { group: 'old.example.com' }),
    'v1.0.0': widgets([stored('v1alpha1')]),
    'v1.1.0': { ...widgets([version('v1alpha1'), stored('v1', labels(text))]), ...gadgets() },
    'v1.2.0': { ...widgets([version('v1alpha1', { served: false }), stored('v1', labels(text))]), ...gadgets() },
    'v1.3.0': { ...widgets([stored('v1', labels(text), rootRule)]), ...gadgets({ scope: 'Cluster' }) },
    'v1.4.0': {
      ...widgets([stored('v1', last, rootRule)]),
      ...gadgets({ scope: 'Cluster', names: { kind: 'Gizmo', plural: 'gadgets' } }),
    },
  }));
});

const REFUSED = 'CustomResourceDefinition.apiextensions.k8s.io "gadgets.example.com" is invalid';

it.each([
  ['no matches for kind "Widget" in version "example.com/v1alpha1"', 'v1.2.0'],
  ['no matches for kind "Widget" in version "old.example.com/v1alpha1"', 'v1.0.0'],
  ['no matches for kind "Widget" in version "example.com/v1"', 'v1.1.0'],
  ['The Kubernetes API could not find version "v1alpha1" of example.com/Widget for requested resource a/b.', 'v1.2.0'],
  ['The Kubernetes API could not find example.com/Gizmo for requested resource a/b.', 'v1.4.0'],
  ['risk of data loss updating "widgets.example.com": new CRD removes version v1alpha1 that is listed as', 'v1.3.0'],
  [`${REFUSED}: spec.scope: Invalid value: "Cluster": field is immutable`, 'v1.3.0'],
  ['spec.scope: Invalid value: "Cluster": field is immutable', 'v1.3.0'],
  [`${REFUSED}: spec.names.kind: Invalid value: "Gizmo": field is immutable`, 'v1.4.0'],
  ['The Widget "w" is invalid: <nil>: Invalid value: "object": spec is needed', 'v1.3.0'],
  ['The Widget "w" is invalid: spec.labels.app.kubernetes.io/name: Too long: may not be more than 3 bytes', 'v1.4.0'],
  ['Widget/apps/w dry-run failed: spec.labels[example.com/team]: Too long: may not be more than 3 bytes', 'v1.4.0'],
  ['ValidationError(Widget.spec.size): invalid type for com.example.v1.Widget.spec.size: got "string"', 'v1.4.0'],
])('%s leads to %s', async (error, tag) => {
  expect((await backend.search(error))[0]).toMatchObject({ type: 'change', tag });
});

it.each([
  'Deployment.apps "web" is invalid: spec.size: Invalid value: "string": spec.size in body must be of type integer',
  'Deployment in version "v1" cannot be handled as a Deployment: strict decoding error: unknown field "spec.size"',
  'Widget.other.example "w" is invalid: spec.size in body must be of type integer',
  'no matches for kind "Widget" in version "other.example/v1"',
  'The CustomResourceDefinition "others.example.com" is invalid: spec.scope: Invalid value: "Cluster": field is immutable',
])('%s blames nothing here', async (error) => {
  expect(await backend.search(error)).toEqual([]);
});

it('passes over the note that rules were not checked', () => {
  const error =
    'The Widget "w" is invalid: [spec.a: Required value, <nil>: Invalid value: null: some validation rules were not checked]';
  expect(readComplaints(error)).toMatchObject([{ path: 'spec.a', subject: { kind: 'Widget' } }]);
});

describe('a long paste', () => {
  const patch = JSON.stringify({ spec: { script: 'echo hello; '.repeat(2000) } });
  const error = `error when applying patch: ${patch} to: Resource: "example.com/v1, Resource=widgets", GroupVersionKind: "example.com/v1, Kind=Widget" for: "w.yaml": spec.size: Invalid value: "${'x'.repeat(900)}": spec.size in body must be of type integer ${patch}`;

  it('keeps what names the object and the fault', async () => {
    const short = condenseError(error, 1500);
    expect(short.length).toBeLessThanOrEqual(1500);
    expect(readComplaints(short)).toEqual(readComplaints(error));
    expect((await backend.search(short))[0]).toMatchObject({ tag: 'v1.4.0', title: 'spec.size' });
  });
});
