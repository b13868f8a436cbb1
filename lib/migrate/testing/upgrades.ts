import { snapshotOf } from '../../crd/testing/widgets';
import { compareSnapshots } from '../../report/compare';

export const text = { type: 'string' };
export const integer = { type: 'integer' };
export const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });

/** The first five lines of a manifest, up to the fields of its `spec`. */
export const HEAD = 'apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: a\nspec:\n';

export function upgradeOf(old, next) {
  const [from, to] = [snapshotOf(old), snapshotOf(next)];
  return { from, to, report: compareSnapshots(from, to, { from: 'v1', to: 'v2', proofs: false }) };
}
