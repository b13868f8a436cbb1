import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LIMITS } from '../base/limits';
import { crd } from '../crd/testing/widgets';
import { toYaml } from '../crd/yaml';
import { blockCache, boundedBlockCache } from './block-cache';
import { blockParser } from './block-parser';
import { parseFile } from './parse-file';

const prose = 'A sentence about the field. '.repeat(25);
const objectOf = (count, child) => ({
  type: 'object',
  properties: Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, child(i)])),
});
const schema = objectOf(6, () =>
  objectOf(5, (i) => ({ description: `${prose}\nAs in:\n  size: ${i}\n`, enum: ['a', i] })),
);
const text = `kind: Namespace\n---\n${toYaml(crd(schema))}---\n${toYaml(crd({ type: 'object' }))}`;
const specOf = ({ definitions }) => definitions[0].manifest.spec.versions[0].schema.openAPIV3Schema.properties.spec;

it.each([
  ['a map', blockCache()],
  ['a bounded cache', boundedBlockCache()],
])('parses a block once for all the files that have it, with %s', (_, cache) => {
  const parse = blockParser(cache);
  const [a, b] = [text, text.replace('Namespaced', 'Cluster')].map((version) => parse(Buffer.from(version), false));
  expect(specOf(a)).toEqual(schema);
  expect(specOf(a).properties.f0).toBe(specOf(b).properties.f0);
});

it('shares the unchanged blocks inside a block that changed', () => {
  const parse = blockParser();
  const [a, b] = [text, text.replace('size: 0', 'size: 9')].map((version) =>
    specOf(parse(Buffer.from(version), false)),
  );
  expect(b.properties.f0.properties.f0.description).toContain('size: 9');
  expect(b.properties.f0.properties.f1).toBe(a.properties.f0.properties.f1);
});

it('does not take a known block for one that goes on, or for the fields beside a key', () => {
  const parse = blockParser();
  const field = ['  type: string', `  description: ${prose}`];
  const variants = [
    ['items:', ...field],
    ['items:', ...field, '  minLength: 1'],
    ['items:', ...field, '', '  minLength: 1'],
    ['items:', '  not:', ...field],
  ];
  for (const lines of variants) expect(parse(withSpec(lines), false)).toEqual(parseFile(withSpec(lines), false));
});

it('forgets the blocks that it saw longest ago once a bounded cache is full', () => {
  const blocks = boundedBlockCache();
  for (let lines = 0; lines < 200; lines++)
    blocks.add(`${lines}`, { text: ''.padEnd(150_000), cuts: [], indent: 6, lines });
  expect(blocks.get('0')).toBeUndefined();
  expect(blocks.get('199')).toMatchObject([{ lines: 199 }]);
});

const withSpec = (lines) =>
  Buffer.from(
    toYaml(crd({ description: 'HERE' })).replace(/^( +)description: HERE$/m, (_, indent) =>
      lines.map((line) => indent + line).join('\n'),
    ),
  );
const nested = (levels, from = 0) => [
  ...Array.from({ length: levels }, (_, i) => `${' '.repeat(from + i)}k:`),
  `${' '.repeat(from + levels)}description: ${prose}`,
];

it.each([
  ['a key inside a quoted text', ['description: "', '  a:', `    b: ${prose}`, '  "']],
  ['a key inside a literal text', ['description: |', '  a:', `    b: ${prose}`]],
  ['a list under a key', ['enum:', `  - ${prose}`]],
  ['a lone carriage return', ['items:', `  description: |\n${' '.repeat(40)}${prose}\r${' '.repeat(42)}More.`]],
  ['text outside ASCII', ['items:', `  description: größer 大 🙂 ${prose}`]],
  ['an alias of a block', ['items: &a', ...nested(1, 2), 'not: *a']],
  ['a merged block', ['items: &a', ...nested(1, 2), 'not:', '  <<: *a']],
  ['an anchor that a block sets again', ['title: &a x', 'items:', `  description: &a ${prose}`, 'format: *a']],
])('reads %s as the whole file does', (_, lines) => {
  const whole = parseFile(withSpec(lines), false);
  expect(whole.definitions).toHaveLength(1);
  expect(blockParser()(withSpec(lines), false)).toEqual(whole);
});

it.each([
  ['not valid YAML', ['default: {', '  a:', `    b: ${prose}`, '  }']],
  ['nested deeper than the limit', nested(LIMITS.nesting)],
  ['aliases expand past the limit', ['items: &a', ...nested(1, 2), `allOf: [${Array(400).fill('*a')}]`]],
])('refuses a file whose blocks are each sound: %s', (message, lines) => {
  expect(blockParser()(withSpec(lines), false)).toEqual({
    definitions: [],
    errors: [expect.objectContaining({ message: expect.stringContaining(message) })],
  });
});

it('gives what parsing the whole file gives, however it is mangled', () => {
  const parse = blockParser();
  const lines = text.split('\n');
  const tails = [
    ' &a',
    ' *a',
    ' |',
    ' |+',
    ' "',
    ' {',
    ' [',
    '\n',
    '\n# note',
    '\n---',
    ' {{ .A }}',
    '\r',
    ':',
    ' # x:',
  ];
  const edit = fc.tuple(fc.nat(lines.length - 1), fc.constantFrom(...tails), fc.nat(3));
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      const mangled = [...lines];
      for (const [at, tail, outdent] of edits) mangled[at] = mangled[at].slice(outdent === 3 ? 2 : 0) + tail;
      const bytes = Buffer.from(mangled.join('\n'));
      expect(parse(bytes, false)).toEqual(parseFile(bytes, false));
    }),
    { seed: 6, numRuns: 600 },
  );
});
