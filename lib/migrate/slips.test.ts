import { expect, test } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { widgetVersion } from '../rules/example';
import { checkManifests } from './check';
import { tallyOf } from './summary';
import { HEAD, integer, object, text, upgradeOf } from './testing/upgrades';

const SPEC = object({ size: { ...integer, maximum: 9 }, mode: { ...text, enum: ['a', 'b'] } });
const to = snapshotOf(crd(SPEC));
const check = (source: string, options = { to }) => checkManifests([{ file: 'a.yaml', text: source }], options);
const WIDGET = `${HEAD}  size: 1\n`;

test.each([
  ['Wigdet', { kind: 'misspelt', nearest: 'Widget' }],
  ['Thermostat', { kind: 'unknown-kind', nearest: 'Widget' }],
])('the kind %s, in a group that is defined, is rejected with the nearest', (kind, clue) => {
  expect(check(WIDGET.replace('Widget', kind)).results).toMatchObject([{ verdict: 'rejected', issues: [{ clue }] }]);
});

test('a kind of another group is passed over', () => {
  expect(check(WIDGET.replace('example.com', 'example.org'))).toMatchObject({
    results: [],
    passedOver: [{ count: 1 }],
  });
});

test('two manifests with nothing between them are a problem, and are no all-clear', () => {
  const outcome = check(`${HEAD}  size: 10\n${WIDGET}`);
  expect(outcome.problems).toMatchObject([{ line: 7, message: expect.stringContaining('Duplicate key `apiVersion`') }]);
  expect(tallyOf(outcome)).toBe('1 of 2 documents ok, 1 could not be read');
});

test('another repeated key is a warning, and the last value counts', () => {
  expect(check(`${HEAD}  size: 10\n  size: 1\n`)).toMatchObject({
    summary: { ok: 1 },
    problems: [],
    warnings: [{ line: 7, message: expect.stringContaining('line 6 has it too') }],
  });
});

test('what Helm prints around the manifests is not read as part of them', () => {
  const printed = `NAME: a\nLAST DEPLOYED: now\nHOOKS:\nMANIFEST:\n---\n# Source: a/w.yaml\n${WIDGET}\nNOTES:\nRun: this: now\n`;
  expect(check(printed)).toMatchObject({ results: [{ verdict: 'ok', line: 7 }], problems: [] });
});

test('a typo in a version that the upgrade brings is not blamed on the upgrade', () => {
  const versions = [widgetVersion('v1', { storage: true }, SPEC), widgetVersion('v2', {}, SPEC)];
  const { results } = check(`${HEAD.replace('/v1', '/v2')}  sise: 1\n`, upgradeOf(crd(SPEC), crd({}, { versions })));
  expect(results[0].issues).toMatchObject([{ cause: undefined, clue: { kind: 'misspelt', nearest: 'size' } }]);
});

test('rewording the findings changes nothing but their quoted text', () => {
  const rules = (...expressions) => ({ 'x-kubernetes-validations': expressions.map((rule) => ({ rule })) });
  const next = object({
    size: { ...integer, maximum: 5, ...rules('self != 7', 'self != 8') },
    mode: { ...text, enum: ['a'] },
  });
  const upgrade = upgradeOf(crd(SPEC), crd(next));
  const findings = upgrade.report.findings.map((finding) => ({ ...finding, message: '?', hint: '?', remedy: '?' }));
  const source = [`${HEAD}  size: 8\n`, `${HEAD}  size: 7\n`, `${HEAD}  mode: b\n`].join('---\n');
  const explained = (options) =>
    check(source, options).results.flatMap(({ issues }) => issues.map(({ finding, clue }) => [finding?.id, clue]));
  expect(new Set(explained(upgrade).map(([id]) => id)).size).toBeGreaterThan(2);
  expect(explained({ ...upgrade, report: { ...upgrade.report, findings } })).toEqual(explained(upgrade));
});
