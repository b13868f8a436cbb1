import { describe, expect, test } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { checkManifests } from './check';
import { highestRelease } from './highest';
import { readManifests } from './manifests';
import { newlyStale, staleExamples } from './stale';
import { HEAD, integer, object, text, upgradeOf } from './testing/upgrades';

const OLD = object({
  mode: { ...text, enum: ['a', 'b'] },
  size: { ...integer, maximum: 9 },
  legacy: { type: 'boolean' },
  retries: { ...integer, default: 1 },
});
const NEXT = object({
  mode: { ...text, enum: ['a'] },
  size: { ...integer, maximum: 9 },
  retries: { ...integer, default: 3 },
  regionConfigs: { type: 'array', items: object({ name: text }, { required: ['name'] }) },
});
const upgrade = upgradeOf(crd(OLD), crd(NEXT));
const to = snapshotOf(crd(NEXT));
const check = (source: string, options = { to }) => checkManifests([{ file: 'a.yaml', text: source }], options);

test('tells what the upgrade breaks from what was already wrong, each on its line', () => {
  const [result] = check(`${HEAD}  mode: b\n  size: 10\n  legacy: true\n`, upgrade).results;
  expect(result).toMatchObject({ kind: 'Widget', name: 'a', verdict: 'rejected', before: 'rejected' });
  expect(result.issues.map(({ line, effect, cause, finding }) => [line, effect, cause, finding?.rule])).toEqual([
    [6, 'rejected', 'upgrade', 'enum-changed'],
    [7, 'rejected', 'existing', undefined],
    [8, 'pruned', 'upgrade', 'field-removed'],
  ]);
  expect(result.issues[0].message).toBe('spec.mode: Unsupported value: "b": supported values: "a"');
});

test('shows a value that changes through a default, unless the manifest sets it', () => {
  const { results } = check(`${HEAD}  size: 1\n---\n${HEAD}  retries: 1\n`, upgrade);
  expect(results[0]).toMatchObject({ verdict: 'ok', defaults: [{ path: 'spec.retries', from: 1, to: 3, line: 5 }] });
  expect(results[1].defaults).toEqual([]);
});

describe('an unknown field gets', () => {
  const hintOf = (field: string, options) => check(`${HEAD}  ${field}: []\n`, options).results[0].issues[0].hint;

  test('its nearest valid name', () => {
    expect(hintOf('regionsConfig', { to })).toBe('Did you mean `regionConfigs`?');
    expect(hintOf('nothingLikeIt', { to })).toBeUndefined();
  });

  test('the release that removed it', () => {
    const history = upgrade.report.findings.map((finding) => ({ ...finding, since: 'v2' }));
    expect(hintOf('legacy', { to, history })).toBe('It was removed in `v2`.');
  });

  test('the place that it moved to', () => {
    const renames = [{ crd: 'widgets.example.com', from: 'spec.zones', to: 'spec.regionConfigs' }];
    expect(hintOf('zones', { to, renames })).toBe('It moved to `spec.regionConfigs`.');
  });
});

describe('lines are right', () => {
  const bad = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: { regionConfigs: [{}] } };
  const json = JSON.stringify(bad, null, 1);
  const item = `- ${HEAD.replaceAll('\n', '\n  ')}  size: 10\n`;

  test.each([
    [
      'after other documents, with CRLF',
      `# note\n---\nkind: Other\n---\n${HEAD}  size: 10\n`.replaceAll('\n', '\r\n'),
      [10],
    ],
    ['in a List', `apiVersion: v1\nkind: List\nitems:\n${item}${item}`, [9, 15]],
    ['in a stream of JSON', `${json}\n${json}\n`, [9, 21]],
  ])('%s', (_, source, lines) => expect(check(source).results.map(({ issues }) => issues[0].line)).toEqual(lines));
});

test('counts other kinds, and reports what it cannot read without losing the rest', () => {
  const map = 'apiVersion: v1\nkind: ConfigMap\n';
  const outcome = check(`${map}---\n${map}---\na: b: c\n---\nkind: Widget\n---\n${HEAD}  size: 1\n`);
  expect(outcome.passedOver).toEqual([{ apiVersion: 'v1', kind: 'ConfigMap', count: 2 }]);
  expect(outcome.problems.map(({ line }) => line)).toEqual([7, 9]);
  expect(outcome.summary).toEqual({ ok: 1, pruned: 0, rejected: 0, unchecked: 0 });
});

test('a kind that went away is rejected, unless the release is a gap in the record', () => {
  const gone = upgradeOf(crd(OLD), crd(NEXT, { names: { kind: 'Gear', plural: 'gears' } }));
  expect(check(`${HEAD}  size: 1\n`, gone).results[0].issues).toMatchObject([
    { line: 1, finding: { rule: 'crd-removed' } },
  ]);
  expect(check(`${HEAD}  size: 1\n`, { ...gone, to: { ...gone.to, gap: 'No CRDs.' } }).summary.unchecked).toBe(1);
});

test('a kind in the wrong case is rejected, not passed over', () => {
  const [result] = check(`${HEAD.replace('Widget', 'widget')}  size: 1\n`).results;
  expect(result).toMatchObject({ verdict: 'rejected', issues: [{ hint: 'Did you mean `Widget`?' }] });
});

test('a value whose schema a template hides is unchecked', () => {
  const definitions = [{ ...to.definitions[0], hidden: [{ version: 'v1', path: 'spec.regionConfigs' }] }];
  const { results } = check(`${HEAD}  regionConfigs: [{name: a, b: 1}]\n---\n${HEAD}  size: 1\n`, {
    to: { ...to, definitions },
  });
  expect(results.map(({ verdict }) => verdict)).toEqual(['unchecked', 'ok']);
});

test('the highest release may lie beyond one that refuses the manifests', async () => {
  const releases = [OLD, NEXT, OLD, NEXT].map((schema, index) => ({
    tag: `v${index + 1}`,
    definitionsOf: async () => snapshotOf(crd(schema)).definitions,
  }));
  const widget = (spec) => ({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec });
  expect(await highestRelease(releases, [widget({}), widget({ legacy: true })])).toBe('v3');
  expect(await highestRelease(releases, [widget({ size: 10 })])).toBeNull();
});

test('stale examples are those that the release refuses or prunes, placeholders aside', () => {
  const samples = [
    { file: 'new.yaml', text: `${HEAD}  legacy: true\n` },
    { file: 'always.yaml', text: `${HEAD}  size: 10\n` },
    { file: 'fine.yaml', text: `${HEAD.replace('name: a', 'name: <your name>')}  size: 1\n` },
  ];
  expect(staleExamples(samples, to).map(({ file, line, verdict }) => [file, line, verdict])).toEqual([
    ['new.yaml', 6, 'pruned'],
    ['always.yaml', 6, 'rejected'],
  ]);
  expect(newlyStale(readManifests(samples).manifests, upgrade.from, to).map(({ file }) => file)).toEqual(['new.yaml']);
});
