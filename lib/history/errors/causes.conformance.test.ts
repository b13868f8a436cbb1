import { expect, test } from 'vitest';
import { Stage } from '../../../scripts/conformance/stage';
import { ingested, number, object, text } from '../testing/history';

const rule = (source, message) => ({ 'x-kubernetes-validations': [{ rule: source, message }] });
const mapOf = (values) => ({ type: 'object', additionalProperties: values });

test("what kubectl prints of the server's refusals leads to the release behind each", async () => {
  const stage = new Stage();
  const crd = (versions, fields, { root = {}, ...rest } = {}) => {
    const manifest = stage.crd(
      versions,
      rest,
      object({ size: text, labels: mapOf(text), notes: mapOf(text), ...fields }),
    );
    for (const { schema } of manifest.spec.versions) Object.assign(schema.openAPIV3Schema, root);
    return manifest;
  };
  const short = { labels: mapOf({ ...text, maxLength: 3 }) };
  const ruled = { ...short, notes: mapOf({ ...text, maxLength: 20, ...rule("self != 'none'", 'none is reserved') }) };
  const retyped = { ...ruled, size: number };
  const root = rule("self.metadata.name != 'default'", 'default is no name');
  const releases = {
    'v1.0.0': crd(['v1', 'v1alpha1'], { legacy: text }),
    'v1.1.0': crd(['v1'], { legacy: text }),
    'v1.2.0': crd(['v1'], {}),
    'v1.3.0': crd(['v1'], short),
    'v1.4.0': crd(['v1'], ruled),
    'v1.5.0': crd(['v1'], retyped),
    'v1.6.0': crd(['v1'], retyped, { root }),
    'v1.7.0': crd(['v1', 'v2'], retyped, { root }),
    'v1.8.0': crd(['v1', 'v2'], retyped, { root, scope: 'Cluster' }),
    'v1.9.0': crd(['v1', 'v2'], retyped, { root, scope: 'Cluster', names: { kind: 'Gizmo', plural: 'widgets' } }),
    'v2.0.0': crd(['v2'], retyped, { root, scope: 'Cluster', names: { kind: 'Gizmo', plural: 'widgets' } }),
  };
  const gadget = stage.crd(['v1'], { names: { kind: 'Gadget', plural: 'gadgets' } });
  const files = Object.entries(releases).map(([tag, widget]) => [
    tag,
    { 'crds/all.yaml': tag < 'v1.7' ? widget : [widget, gadget] },
  ]);
  const { backend } = await ingested(Object.fromEntries(files));
  await stage.install(releases['v1.6.0']);

  const refused = [
    ['v1.1.0', stage.object('v1alpha1', 'a', {})],
    ['v1.2.0', stage.object('v1', 'a', { legacy: 'x' })],
    ['v1.3.0', stage.object('v1', 'a', { labels: { 'app.kubernetes.io/name': 'long' } })],
    ['v1.4.0', stage.object('v1', 'a', { notes: { 'example.com/owner': 'none' } })],
    ['v1.5.0', stage.object('v1', 'a', { size: 'large' })],
    ['v1.6.0', stage.object('v1', 'default', {})],
    ['v1.7.0', stage.object('v1', 'a', {}, { kind: 'Gadget' })],
    ['v1.8.0', releases['v1.8.0']],
    ['v1.9.0', crd(['v1'], retyped, { root, names: { kind: 'Gizmo', plural: 'widgets' } })],
    ['v2.0.0', crd(['v2'], retyped, { root })],
  ];
  for (const [tag, manifest] of refused)
    for (const how of ['', '--server-side --force-conflicts']) {
      const { ok, stderr } = await stage.run(`kubectl apply --dry-run=server ${how} -f -`, manifest);
      expect(ok).toBe(false);
      expect.soft((await backend.search(stderr.slice(0, 2000)))[0], stderr).toMatchObject({ type: 'change', tag });
    }

  const builtIn = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'a' }, spec: { legacy: 'x' } };
  const { stderr } = await stage.run('kubectl apply --dry-run=server -f -', builtIn);
  expect(stderr).toContain('spec.legacy');
  expect(await backend.search(stderr)).toEqual([]);
});
