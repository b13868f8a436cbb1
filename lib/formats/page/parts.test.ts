import fc from 'fast-check';
import { expect, test } from 'vitest';
import { object, STRING } from '../../rules/example';
import { aroundEdits, constraintsOf, descriptionParts, requiredParts } from './parts';
import { tree } from './testing/builders';

const described = (old: string, next: string) => descriptionParts(tree({ description: old }, { description: next }));

test('a changed phrase is one edit', () => {
  expect(described('The size in whole bytes.', 'The size as a quantity.')).toEqual([
    { text: 'The size ' },
    { text: 'in whole bytes', only: 'old' },
    { text: 'as a quantity', only: 'next' },
    { text: '.' },
  ]);
});

test('the space after an edit is not marked', () => {
  const marked = described('The URL to call.', 'url defines the URL to call.').filter((part) => part.only);
  expect(marked.map(({ text }) => text)).toEqual(['The', 'url defines the']);
});

test('each side’s parts spell that side’s description', () => {
  const sentence = fc.array(fc.constantFrom('a', 'list', 'of', 'ports,', 'ü.')).map((words) => words.join(' '));
  const spells = fc.property(sentence, sentence, (old, next) => {
    const without = (side) => described(old, next).flatMap((part) => (part.only === side ? [] : part.text));
    expect([without('next').join(''), without('old').join('')]).toEqual([old, next]);
  });
  fc.assert(spells, { seed: 1 });
});

test('a long description is cut to the words around its edit', () => {
  const lead = 'word '.repeat(60);
  expect(aroundEdits(described(`${lead}old`, `${lead}new`), 12)[0]).toEqual({ text: '… word word ' });
});

test('an enum marks the values that came and went, and other constraints stay unmarked', () => {
  expect(constraintsOf(tree({ enum: ['a', 'b'], default: 'a' }, { enum: ['a', 'c'], default: 'a' }))).toEqual([
    { label: 'enum', changed: true, parts: [{ text: 'a' }, { text: 'b', only: 'old' }, { text: 'c', only: 'next' }] },
    { label: 'default', changed: false, parts: [{ text: '"a"' }] },
  ]);
});

test('the fields inside a combinator and an int64 default are shown exactly', () => {
  const schema = { default: 9007199254740993n, oneOf: [{ properties: { a: STRING } }] };
  expect(constraintsOf(tree(schema, schema)).map(({ parts }) => parts[0].text)).toEqual([
    '9007199254740993',
    '{"properties":{"a":{"type":"string"}}}',
  ]);
});

test('a field that becomes required is marked on the new side only', () => {
  const root = tree(object({ a: STRING }), object({ a: STRING }, { required: ['a'] }));
  expect(requiredParts(root.children[0])).toEqual([{ text: 'required', only: 'next' }]);
});
