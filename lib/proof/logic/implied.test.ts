import fc from 'fast-check';
import { expect, test } from 'vitest';
import { validateValue } from '../../admission/validate';
import { readSchema } from '../../crd/schema';
import { align } from '../../diff/align';
import { ruleFollows } from './implied';

const SMALL = { type: 'integer', minimum: 0, maximum: 3 };
const FIELDS = {
  a: SMALL,
  b: SMALL,
  list: { type: 'array', items: SMALL, maxItems: 2 },
  map: { type: 'object', additionalProperties: SMALL, maxProperties: 2 },
};
const objectWith = (rule) => ({
  type: 'object',
  properties: FIELDS,
  required: ['a', 'list', 'map'],
  'x-kubernetes-validations': [rule],
});

const small = fc.nat(3);
const values = fc.sample(
  fc.record(
    {
      a: small,
      b: small,
      list: fc.array(small, { maxLength: 2 }),
      map: fc.dictionary(fc.constantFrom('k', 'kk'), small),
    },
    { requiredKeys: ['a', 'list', 'map'] },
  ),
  { seed: 1, numRuns: 120 },
);

const written = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const comparison = fc.constantFrom(' < ', ' <= ', ' == ', ' != ', ' >= ');
const macro = fc.constantFrom('all', 'exists', 'exists_one');

function rulesOver(earlier) {
  const places = ['self.a', 'self.b', 'size(self.list)', 'self.list[0]', ...earlier.map((name) => `${name}.a`)];
  const plain = fc.oneof(fc.constantFrom(...places), small.map(String));
  const number = fc.oneof(plain, written('(', plain, fc.constantFrom(' + ', ' - ', ' * '), plain, ')'));
  const atom = fc.oneof(
    written(number, comparison, number),
    written(plain, ' in self.list'),
    written('self.list.', macro, '(x, x', comparison, plain, ')'),
    written('self.map.', macro, '(k, ', fc.constantFrom('self.map[k]', 'size(k)'), comparison, plain, ')'),
    fc.constantFrom(
      'has(self.b)',
      "'k' in self.map",
      ...earlier.flatMap((name) => [`self == ${name}`, `has(${name}.b)`]),
    ),
  );
  const signed = written(fc.constantFrom('', '!'), '(', atom, ')');
  return fc.oneof(signed, written(signed, fc.constantFrom(' && ', ' || '), signed));
}

const rule = fc.oneof(
  rulesOver([]).map((text) => ({ rule: text })),
  rulesOver(['oldSelf']).map((text) => ({ rule: text })),
  written(
    fc.constantFrom('!oldSelf.hasValue() || (', 'oldSelf.hasValue() && ('),
    rulesOver(['oldSelf.value()']),
    ')',
  ).map((text) => ({ rule: text, optionalOldSelf: true })),
);

test('no create or update fails a rule that is said to follow from the old one', () => {
  let followed = 0;
  fc.assert(
    fc.property(rule, rule, (before, after) => {
      const [old, next] = [before, after].map((one) => readSchema(objectWith(one)));
      const node = align({ type: 'object' }, { type: 'object' }).descend('spec', old, next);
      if (!ruleFollows(node, next.validations[0], true)) return;
      followed++;
      const accepts = (schema, value, previous) => validateValue(schema, value, { previous }).violations.length === 0;
      const requests = values.flatMap((value, i) => [[value], [value, value], [value, values.at(i - 1)]]);
      const harmed = requests.filter(
        ([value, previous]) =>
          (!previous || accepts(old, previous)) && accepts(old, value, previous) && !accepts(next, value, previous),
      );
      expect(harmed).toEqual([]);
    }),
    { seed: 1, numRuns: 1500 },
  );
  expect(followed).toBeGreaterThan(100);
});
