import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shareBranches } from './share-branches';

it('takes over the branches that are the same, however deep in one that changed', () => {
  const old = { spec: { a: { type: 'string' }, b: { type: 'string' }, list: [{ x: 1 }] } };
  const next = { spec: { added: {}, a: { type: 'string' }, b: { type: 'integer' }, list: [{ x: 1 }, 2] } };
  expect(shareBranches(next, old)).toBe(false);
  expect(next.spec.a).toBe(old.spec.a);
  expect(next.spec.list[0]).toBe(old.spec.list[0]);
  expect(next.spec.b).toEqual({ type: 'integer' });
});

it('changes how neither side is written, the order of keys included', () => {
  const key = fc.constantFrom('a', 'b', '0', '__proto__', 'constructor');
  const { value } = fc.letrec((inner) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, ''),
      fc.array(inner('value'), { maxLength: 2 }),
      fc.dictionary(key, inner('value'), { maxKeys: 2 }),
    ),
  }));
  const text = value.map((json) => JSON.stringify(json));
  fc.assert(
    fc.property(text, text, (a, b) => {
      const [next, old] = [JSON.parse(a), JSON.parse(b)];
      expect(shareBranches(next, old)).toBe(a === b);
      expect([JSON.stringify(next), JSON.stringify(old)]).toEqual([a, b]);
    }),
    { seed: 3, numRuns: 3000 },
  );
});
