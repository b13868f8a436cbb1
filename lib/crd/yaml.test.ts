import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { jsonEqual } from '../base/json';
import { LIMITS } from '../base/limits';
import { parseDocuments, toYaml } from './yaml';
import { parseJson } from './yaml-json';
import { lineOf, parseNodes } from './yaml-nodes';

const values = (text) => parseDocuments(text).documents.map(({ value }) => value);

describe('scalars', () => {
  it.each([
    ['y', true],
    ['Off', false],
    ['0755', 493],
    ['0o755', 493],
    ['-0x1f', -31],
    ['1_000', 1000],
    ['08', 8],
    ['1e3', 1000],
    ['9223372036854775807', 9223372036854775807n],
    ['~', null],
    ['=', '='],
    ['2024-01-31', '2024-01-31'],
    ['1:30', '1:30'],
    ['"yes"', 'yes'],
  ])('reads %s as kubectl does, in both parsers', (written, value) => {
    expect(values(`a: ${written}`)).toEqual([{ a: value }]);
    expect(parseNodes(`a: ${written}`).documents[0].toJS()).toEqual({ a: value });
  });
});

describe('parseDocuments', () => {
  it('keeps the last duplicate key, merges, and takes `__proto__` as a name', () => {
    const [value] = values('base: &b {x: 1}\nuse:\n  <<: *b\n  z: 1\n  z: 2\n  __proto__: 3\n');
    expect(Object.entries(value.use)).toEqual([
      ['x', 1],
      ['z', 2],
      ['__proto__', 3],
    ]);
  });

  it('reports a bad document by its line, and reads the others', () => {
    const { documents, errors } = parseDocuments('# top\na: 1\n---\nb: 1\n\tc: 2\n--- # last\nd: 1\n');
    expect(documents).toEqual([
      { value: { a: 1 }, line: 2 },
      { value: { d: 1 }, line: 7 },
    ]);
    expect(errors).toEqual([{ line: 5, message: expect.stringContaining('not valid YAML') }]);
  });

  it('reads a stream of JSON objects, with int64 exact', () => {
    expect(values('{"a": "}{"}\n{"b": 9007199254740993}')).toEqual([{ a: '}{' }, { b: 9007199254740993n }]);
    expect(parseJson('["9007199254740993", 9007199254740993, 1.5]')).toEqual([
      '9007199254740993',
      9007199254740993n,
      1.5,
    ]);
  });

  const bomb = Array.from({ length: 30 }, (_, i) => `k${i + 1}: &k${i + 1} [*k${i}, *k${i}, *k${i}]`).join('\n');
  it.each([
    ['an alias bomb', `k0: &k0 x\n${bomb}`, /aliases expand past/],
    ['an alias cycle', 'a: &a [*a]', /nested deeper|not valid/],
    ['deep YAML', '['.repeat(50_000), /nested deeper/],
    ['deep JSON', `${'{"a":'.repeat(500)}1${'}'.repeat(500)}`, /nested deeper/],
    ['a huge file', 'a'.repeat(LIMITS.fileBytes + 1), /larger than the limit/],
  ])('refuses %s', (_, text, message) => {
    expect(parseDocuments(text)).toEqual({
      documents: [],
      errors: [{ line: 1, message: expect.stringMatching(message) }],
    });
  });
});

it('writes YAML that reads back the same', () => {
  const awkward = fc.constantFrom('y', 'no', '0755', '1_0', '~', '<<', '---', 'a\n---\nb', 2n ** 62n);
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3 }), awkward, (data, word) => {
      const value = { data, word, [String(word)]: 1 };
      expect(jsonEqual(values(toYaml(value))[0], value)).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('finds the line of a value, through merges, or of the nearest one above it', () => {
  const { documents, lines } = parseNodes('base: &b\n  x: 1\nlist:\n  - a: 1\n  - <<: *b\n');
  const line = (...path) => lineOf(lines, documents[0], path);
  expect([line('list', 0, 'a'), line('list', 1, 'x'), line('list', 1, 'absent')]).toEqual([4, 2, 5]);
});
