import fc from 'fast-check';
import { expect, test } from 'vitest';
import { admit } from '../admission/admit';
import { toDefinition } from '../crd/definition';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { compareSnapshots } from '../report/compare';
import { cel, I, list, obj, S } from '../report/testing/schemas';

const widget = (field) => crd(obj({ field }));
const judge = (old, next, proofs = true) =>
  compareSnapshots(snapshotOf(widget(old)), snapshotOf(widget(next)), { from: 'a', to: 'b', proofs }).findings.filter(
    ({ path }) => path?.startsWith('spec.field'),
  );
const words = (count) => Array.from({ length: count }, (_, index) => `${(index * 7919).toString(36)}/w${index}`);
const ZONES = Intl.supportedValuesOf('timeZone');

test.each([0, 200, ZONES.length - 1])('proves the loss of time zone %i', (index) => {
  const [finding] = judge({ ...S, enum: ZONES }, { ...S, enum: ZONES.toSpliced(index, 1) });
  expect(finding.severity).toBe('breaking');
  expect(finding.proof.manifest.spec.field).toBe(ZONES[index]);
});

test('says so where the budget ends before an answer, with warm caches and without proofs too', () => {
  // Each state of this pattern remembers the last 24 characters.
  const [old, next] = ['^[ab]*a[ab]{24}$', '^(a|b)*a(a|b){24}$'].map((pattern) => ({ ...S, pattern }));
  const [first] = judge(old, next);
  expect(first.severity).toBe('caution');
  expect(first.message).toContain('limit of its reasoning');
  expect(judge(old, next)).toEqual([first]);
  expect(judge(old, next, false)).toEqual([first]);
});

/** Each gives an edit of some size, and whether it harms a value that was allowed. */
const LARGE_EDITS = [
  (all) => [{ ...S, enum: all }, { ...S, enum: all.slice(0, -1) }, true],
  (all) => [{ ...I, enum: [...all.keys()] }, { ...I, enum: [...all.keys()].slice(0, -1) }, true],
  (all) => [{ ...S, pattern: `^(${all.join('|')})$` }, { ...S, enum: all }, false],
  (all) => [{ ...S, pattern: `^(${all.join('|')})$` }, { ...S, pattern: `^(${all.slice(1).join('|')})$` }, true],
  (all) => [{ ...S, enum: all }, cel({ ...S, enum: all }, `self in ${JSON.stringify(all.slice(0, -1))}`), true],
  (all) => [cel(S, `self in ${JSON.stringify(all)}`), cel(S, `self in ${JSON.stringify(all.toReversed())}`), false],
  (all) => [
    list({ ...S, enum: all }),
    cel(list({ ...S, enum: all }), `self.all(x, x in ${JSON.stringify(all)})`),
    false,
  ],
  (all) => {
    const names = all.slice(0, 60).map((_, index) => `f${index}`);
    const fields = obj(Object.fromEntries(names.map((name) => [name, S])));
    const atMostOne = (order) => `${order.map((name) => `(has(self.${name}) ? 1 : 0)`).join(' + ')} <= 1`;
    return [cel(fields, atMostOne(names)), cel(fields, atMostOne(names.toReversed())), false];
  },
];

test.each([...LARGE_EDITS.keys()])('ends with a true verdict or a caution on large edits of kind %i', (kind) => {
  const holds = (size) => {
    const [old, next, harms] = LARGE_EDITS[kind](words(size));
    const findings = judge(old, next);
    const severities = findings.map(({ severity }) => severity);
    expect(severities).not.toEqual([]);
    if (harms) expect(severities.some((severity) => severity !== 'safe')).toBe(true);
    else expect(severities).not.toContain('breaking');
    for (const { proof } of findings.filter(({ proof }) => proof))
      expect([old, next].map((side) => admit(toDefinition(widget(side)), proof.manifest).verdict)).toEqual([
        'ok',
        'rejected',
      ]);
  };
  fc.assert(fc.property(fc.integer({ min: 100, max: 1000 }), holds), {
    seed: kind + 1,
    numRuns: 2,
    endOnFailure: true,
  });
});
