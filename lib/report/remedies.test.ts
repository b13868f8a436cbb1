import { expect, test } from 'vitest';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { INTEGER, object, STRING } from '../rules/example';
import { compareSnapshots } from './compare';

const under = (rule, old, next) =>
  compareSnapshots(snapshotOf(crd(old)), snapshotOf(crd(next)), { from: 'a', to: 'b' }).findings.find(
    (finding) => finding.rule === rule,
  );
const ruled = (schema, rule) => ({ ...schema, 'x-kubernetes-validations': [{ rule, message: 'No.' }] });
const mode = (values, given) => object({ mode: { ...STRING, enum: values, default: given } });

test('an old default is suggested only where the new schema takes it', () => {
  const old = mode(['a', 'b'], 'a');
  expect(under('default-changed', old, mode(['a', 'b'], 'b')).action).toEqual({ kind: 'keep-default', value: 'a' });
  expect(under('default-changed', old, mode(['b'], 'b')).action).toEqual({ kind: 'review-default', refused: 'a' });
  const forbidden = ruled(mode(['a', 'b'], 'b'), "self.mode != 'a'");
  expect(under('default-changed', old, forbidden).action).toEqual({ kind: 'review-default' });
});

test('a value that a rule forbids is not offered in place of a removed one', () => {
  const next = ruled(mode(['b', 'c'], 'b'), "self.mode != 'c'");
  expect(under('enum-changed', mode(['a', 'b', 'c'], 'b'), next).action).toEqual({ kind: 'choose', values: ['b'] });
});

test('a string that reads as a number is written in quotes', () => {
  const given = (value) => object({ mode: { 'x-kubernetes-int-or-string': true, default: value } });
  const { message, remedy } = under('default-changed', given('420'), given(420));
  expect(message).toContain('defaulted to `"420"` and now defaults to `420`');
  expect(remedy).toContain('to `"420"`');
});

test("a removed field's remedy says what is lost", () => {
  const old = object({ size: INTEGER, fips: { type: 'boolean', description: 'Uses only approved ciphers.' } });
  expect(under('field-removed', old, object({ size: INTEGER })).remedy).toMatch(/no effect.*approved ciphers/);
});
