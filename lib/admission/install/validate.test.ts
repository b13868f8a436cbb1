import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toJson } from '../../base/json';
import { toDefinition } from '../../crd/definition';
import { PESSIMIST } from '../cel/compile/size';
import { FEATURES } from '../features';
import { dice } from '../testing/dice';
import { COST_CASES, FEATURE_CASES } from '../testing/feature-cases';
import { mutants, ruledCrds } from '../testing/generate-crds';
import { mutated } from '../testing/mutations';
import { withCosts } from './costs';
import { floorOf } from './floors';
import { COST_MODELS } from './rule-sites';
import { addsNoFault, validateCrd } from './validate';

const sample = <T>(arbitrary: fc.Arbitrary<T>, numRuns: number) =>
  fc.sample(arbitrary, { seed: 1, numRuns, unbiased: true });

test('each feature and each cost has its floor', () => {
  const { deprecation, ...counted } = FEATURE_CASES;
  const features = Object.entries(counted).flatMap(([feature, crds]) =>
    crds.map((crd) => [FEATURES[feature].since, crd]),
  );
  for (const [since, crd] of [...features, ...COST_CASES]) expect(floorOf(toDefinition(crd)), toJson(crd)).toBe(since);
});

test('looking only at what changed misses no fault', () => {
  const isClean = (crd) => {
    const { faults, unknown } = validateCrd(crd);
    return faults.length + unknown.length === 0;
  };
  const edits = sample(fc.tuple(mutants(false), dice), 50)
    .filter(([old]) => isClean(old))
    .flatMap(([old, rolls]) => Array.from({ length: 12 }, () => [old, mutated(old, rolls)]));
  const passed = edits.filter(([old, next]) => addsNoFault(next, old));
  expect(passed.filter(([, next]) => !isClean(next))).toEqual([]);
  expect(passed.length).toBeGreaterThan(edits.length / 5);
});

test('no server before 1.33 charges more than the estimate that spares asking each of them', () => {
  for (const crd of sample(ruledCrds('1.34'), 150)) {
    const [{ value, costed }] = validateCrd(crd).schemas;
    const costOn = (minor) => withCosts(value, costed, minor)[0]?.cost ?? 0;
    expect(
      Math.max(...COST_MODELS.filter((minor) => minor < 33).map(costOn)),
      costed[0]?.expression.text,
    ).toBeLessThanOrEqual(costOn(PESSIMIST));
  }
});
