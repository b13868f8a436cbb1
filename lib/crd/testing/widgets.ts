import { toDefinition } from '../definition';

export function crd(specSchema, overrides = {}) {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: specSchema } } };
  const spec = {
    group: 'example.com',
    names: { kind: 'Widget', plural: 'widgets' },
    scope: 'Namespaced',
    versions: [{ name: 'v1', served: true, storage: true, schema }],
    ...overrides,
  };
  const metadata = { name: `${spec.names.plural}.${spec.group}` };
  return { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata, spec };
}

export function snapshotOf(...manifests) {
  const definitions = manifests.map((manifest) => {
    const { name, plural } = toDefinition(manifest);
    return { name, file: `crds/${plural}.yaml`, line: 1, manifest };
  });
  return {
    definitions: definitions.sort((a, b) => (a.name < b.name ? -1 : 1)),
    skipped: [],
    problems: [],
    chartCopies: [],
  };
}
