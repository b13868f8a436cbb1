import { expect, test } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { compareSnapshots } from './compare';

const text = (description) => ({ type: 'string', ...(description && { description }) });
const object = (properties) => ({ type: 'object', properties });
const fields = (...names) => object(Object.fromEntries(names.map((name) => [name, text()])));
const compare = (old, next, renames) =>
  compareSnapshots(snapshotOf(old), snapshotOf(next), { from: 'a', to: 'b', renames });
const removal = (path, old, next, renames) =>
  compare(crd(object(old)), crd(object(next)), renames).findings.find(
    (found) => found.rule === 'field-removed' && found.path === path,
  );

const ABOUT = 'The number of days for which backups are kept.';
const CLUSTER = ['name', 'region', 'tier', 'disk', 'backup', 'labels', 'version'];

test.each([
  ['another spelling', { clusterID: text() }, { cluster_id: text() }, 'spec.clusterID', 'spec.cluster_id'],
  ['the same description', { keep: text(ABOUT) }, { retention: text(ABOUT) }, 'spec.keep', 'spec.retention'],
  ['a new parent', { days: text(ABOUT) }, { backup: object({ days: text(ABOUT) }) }, 'spec.days', 'spec.backup.days'],
  [
    'the same shape',
    { dbCluster: fields(...CLUSTER) },
    { cluster: fields(...CLUSTER) },
    'spec.dbCluster',
    'spec.cluster',
  ],
])('a move is recognised by %s', (_, old, next, path, movedTo) => {
  expect(removal(path, old, next)).toMatchObject({ severity: 'breaking', movedTo, proof: { effect: 'pruned' } });
});

test('a field can move onto a path that existed, and what still differs is listed', () => {
  const plain = fields('name', 'provider', 'size');
  const old = { plan: plain, advancedPlan: fields(...CLUSTER) };
  const next = { plan: fields(...CLUSTER.slice(0, -1)) };
  const moved = removal('spec.advancedPlan', old, next);
  expect(moved.movedTo).toBe('spec.plan');
  expect(moved.move.differences).toMatchObject([{ path: 'spec.plan.version', rule: 'field-removed' }]);
  expect(removal('spec.plan.provider', old, next).remedy).toContain('Rewrite `spec.plan`');
});

test.each([
  [
    'a sibling lists it',
    { apiToken: text(), secret: fields('name') },
    { secret: { ...fields('name'), description: 'Holds APIToken.' } },
  ],
  ['a reference arrives', { apiToken: text() }, { apiTokenRef: fields('name') }],
  ['a reference stood beside it', { apiToken: text(), apiTokenRef: fields('name') }, { apiTokenRef: fields('name') }],
  [
    'its description says so',
    { apiToken: text('Deprecated: use credentials.'), credentials: text() },
    { credentials: text() },
  ],
])('only a hint is given when %s', (_, old, next) => {
  const found = removal('spec.apiToken', old, next);
  expect(found.movedTo).toBeUndefined();
  expect(found.hint).toContain(`spec.${Object.keys(next)[0]}`);
});

test.each([
  ['an unrelated field of the same type', { keep: text() }, { colour: text() }],
  ['two equally good targets', { keep: text(ABOUT) }, { daily: text(ABOUT), weekly: text(ABOUT) }],
  ['a small shape that recurs by chance', { keep: fields('name', 'key') }, { password: fields('name', 'key') }],
  [
    'a twin that was always there',
    { keep: fields(...CLUSTER), spare: fields(...CLUSTER) },
    { spare: fields(...CLUSTER, 'zone') },
  ],
])('no move is claimed for %s', (_, old, next) => {
  expect(removal('spec.keep', old, next).movedTo).toBeUndefined();
});

test('a configured rename needs no evidence', () => {
  const renames = [{ crd: 'widgets.example.com', from: 'spec.keep', to: 'spec.colour' }];
  expect(removal('spec.keep', { keep: text() }, { colour: text() }, renames)).toMatchObject({
    movedTo: 'spec.colour',
    move: { confidence: 1, configured: true },
  });
});

test('a CRD under another group is renamed, and its schemas are still compared', () => {
  const { findings } = compare(
    crd(fields(...CLUSTER)),
    crd(fields(...CLUSTER.slice(1)), { group: 'widgets.example.org' }),
  );
  expect(findings).toMatchObject([
    { rule: 'crd-renamed', crd: 'widgets.example.com', movedTo: 'widgets.widgets.example.org' },
    { rule: 'field-removed', crd: 'widgets.example.com', path: 'spec.name', proof: { effect: 'pruned' } },
  ]);
});

test("another project's kind of the same name is no rename", () => {
  const { findings } = compare(crd(fields(...CLUSTER)), crd(fields('colour'), { group: 'gadgets.test' }));
  expect(findings.map(({ rule }) => rule)).toEqual(['crd-removed', 'crd-added']);
});
