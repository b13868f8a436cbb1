import { expect, test } from 'vitest';
import { RULES, ruleById } from '../rules/catalogue';
import { exampleReport } from './example';
import PINNED from './fixtures/finding-ids.json';

// People keep ids in links and in `.crdlog.yaml`. A released one never changes, so entries are only ever added.
test.each(Object.entries(PINNED))('%s keeps its finding ids', (id, examples) => {
  const ids = Object.keys(examples).map((title) => {
    const { findings } = exampleReport(ruleById(id).examples.find((example) => example.title === title));
    const own = findings.filter(({ rule }) => rule === id).map((finding) => finding.id);
    return [title, own.sort().join(' ')];
  });
  expect(Object.fromEntries(ids)).toEqual(examples);
});

test('every rule has its ids pinned', () => {
  expect(Object.keys(PINNED).sort()).toEqual(RULES.map(({ id }) => id).sort());
});
