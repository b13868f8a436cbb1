import { afterEach, expect, it, vi } from 'vitest';
import { digest } from '../base/digest';
import { RULES } from '../rules/catalogue';
import { exampleReport } from './example';

const HOOKS = ['field', 'version', 'definition', 'added', 'removed', 'install'];
const PROSE = ['change', 'consequence', 'hint', 'remedy'];
const WORDED = new Set([...PROSE, 'message', 'predicate']);

function reworded(ruling) {
  if (Array.isArray(ruling)) return ruling.map(reworded);
  const texts = PROSE.filter((key) => typeof ruling?.[key] === 'string');
  return ruling && { ...ruling, ...Object.fromEntries(texts.map((key) => [key, digest([ruling[key]])])) };
}

afterEach(() => vi.restoreAllMocks());

it('reports the same, but for its sentences, when every rule is reworded', () => {
  const reports = () => RULES.flatMap(({ examples }) => examples.map(exampleReport));
  const withoutProse = (all) => JSON.stringify(all, (key, value) => (WORDED.has(key) ? undefined : value), 1);
  const before = reports();
  for (const rule of RULES)
    for (const hook of HOOKS.filter((name) => rule[name])) {
      const own = rule[hook];
      vi.spyOn(rule, hook).mockImplementation((...args) => reworded(own(...args)));
    }
  const after = reports();
  expect(after[0].findings[0].message).not.toBe(before[0].findings[0].message);
  expect(withoutProse(after)).toBe(withoutProse(before));
});
