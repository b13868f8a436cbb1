import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { toYaml } from '../crd/yaml';
import { APPLY_LIMIT, outlineOf } from '../report/outline';

/** It holds what Go's JSON writes otherwise than JavaScript's, and annotations of its own, which count twice. */
function padded(padding: number) {
  const description = `<a href="x">é🌍</a> & \\ \u2028\n\t${'x'.repeat(padding)}`;
  const manifest = crd({ type: 'object', description, properties: { ratio: { type: 'number', maximum: 0.5 } } });
  return { ...manifest, metadata: { ...manifest.metadata, annotations: { note: 'né' } } };
}

const sizeOf = (manifest) => outlineOf(snapshotOf(manifest).definitions[0]).applySize;

function apply(size: number) {
  const manifest = padded(size - sizeOf(padded(0)));
  expect(sizeOf(manifest)).toBe(size);
  const { CONFORMANCE_KUBECTL: kubectl, CONFORMANCE_KUBECONFIG: kubeconfig } = process.env;
  const args = ['--kubeconfig', kubeconfig, '--cache-dir=', 'apply', '--dry-run=server', '--validate=false', '-f', '-'];
  return spawnSync(kubectl, args, { input: toYaml(manifest), encoding: 'utf8' });
}

test('client-side apply takes a CRD at the limit', () => {
  expect(apply(APPLY_LIMIT)).toMatchObject({ status: 0, stderr: '' });
});

test('client-side apply refuses a CRD one byte over the limit', () => {
  expect(apply(APPLY_LIMIT + 1).stderr).toContain('metadata.annotations: Too long: may not be more than 262144 bytes');
});
