import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { parseDocuments } from '../crd/yaml';
import { fixManifests } from './fix';
import { HEAD, integer, object, text, upgradeOf } from './testing/upgrades';

const anything = { 'x-kubernetes-preserve-unknown-fields': true };
const SCHEMA = object({
  renamed: anything,
  raised: anything,
  kept: anything,
  mode: { ...text, enum: ['Fast', 'On'] },
  options: object({ lowered: anything, other: anything }),
  rules: { type: 'array', items: object({ name: anything, backend: object({ port: anything, host: anything }) }) },
});
const renames = [
  ['spec.old', 'spec.renamed'],
  ['spec.low', 'spec.options.lowered'],
  ['spec.gone.high', 'spec.raised'],
  ['spec.options.up', 'spec.kept'],
  ['spec.rules[].port', 'spec.rules[].backend.port'],
].map(([from, to]) => ({ crd: 'widgets.example.com', from, to }));
const OPTIONS = { to: snapshotOf(crd(SCHEMA)), renames };

const fix = (source: string, options = OPTIONS) => fixManifests([{ file: 'a.yaml', text: source }], options);

describe.each(['\n', '\r\n', '\r'])('with line ends %j, it', (newline) => {
  test.each([
    [
      'renames a key in place',
      `  # why\n  "old":   'x' # how\n  kept: 1\n`,
      `  # why\n  "renamed":   'x' # how\n  kept: 1\n`,
    ],
    ['changes the case of an enum value', "  mode: 'fast' # ok\n", "  mode: 'Fast' # ok\n"],
    ['quotes a value that would stop being a string', '  mode: oN\n', "  mode: 'On'\n"],
    [
      'moves a field into a new object',
      '  # why\n  low: |\n    a\n\n    b\n  kept: 1\n',
      '  options:\n    # why\n    lowered: |\n      a\n\n      b\n  kept: 1\n',
    ],
    [
      'moves a field into an object that exists',
      '  options:\n      other: 1\n  low: # how\n  - a\n  kept: 1\n',
      '  options:\n      other: 1\n      lowered: # how\n      - a\n  kept: 1\n',
    ],
    ['fills an empty object', '  low: 1\n  options: {} # none\n', '  options: # none\n    lowered: 1\n'],
    ['takes away an unknown object that it empties', '  gone: # why\n    high: 1\n', '  # why\n  raised: 1\n'],
    ['leaves a known object that it empties', '  options:\n    up: 1\n', '  options:\n    {}\n  kept: 1\n'],
    [
      'moves a field in every list item',
      '  rules:\n  - port: 1\n    backend:\n      host: a\n  - name: b\n    port: 2\n',
      '  rules:\n  - backend:\n      host: a\n      port: 1\n  - name: b\n    backend:\n      port: 2\n',
    ],
    ['keeps to flow style', '  rules: [{port: 1, backend: {host: a}}]\n', '  rules: [{backend: {host: a, port: 1}}]\n'],
  ])('%s', (_, before, after) => {
    const file = (spec: string) => `# top\nkind:   Other\n---\n${HEAD}${spec}---\n{broken\n`.replaceAll('\n', newline);
    const { files, check, manual } = fix(file(before));
    expect(files[0].text).toBe(file(after));
    expect([check.summary.ok, manual]).toEqual([1, []]);
  });
});

test('JSON stays JSON', () => {
  const widget = (spec) => ({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec });
  const list = (...specs) => ({ kind: 'List', items: specs.map(widget) });
  const { files } = fix(JSON.stringify(list({ low: [1], old: 2 }, { kept: 1, gone: { high: 3 } }), null, 2));
  expect(JSON.parse(files[0].text)).toEqual(list({ options: { lowered: [1] }, renamed: 2 }, { kept: 1, raised: 3 }));
});

test.each([
  ['the destination is taken', '  old: 1\n  renamed: 2\n', 'Merge it'],
  ['nothing replaces a field', '  lost: 1\n', '`spec.lost` would be dropped'],
  ['a value is wrong by more than its case', '  mode: slow\n', 'Unsupported value'],
  ['an anchor shares the value', '  mode: &m fast\n  kept: *m\n', 'anchor'],
])('it leaves the text to a person where %s', (_, spec, advice) => {
  const { files, applied, manual } = fix(HEAD + spec);
  expect([files[0].text, applied]).toEqual([HEAD + spec, []]);
  expect(manual).toMatchObject([{ line: 6, message: expect.stringContaining(advice) }]);
});

test('it follows a new group and version, and the moves between the two versions', () => {
  const described = { ...integer, description: 'How many copies of the widget run at once.' };
  const schema = { openAPIV3Schema: object({ spec: object({ replicas: described, zone: text }) }) };
  const next = crd(
    {},
    { group: 'widgets.example.com', versions: [{ name: 'v2', served: true, storage: true, schema }] },
  );
  const { files, applied } = fix(
    `${HEAD}  replica: 2\n`,
    upgradeOf(crd(object({ replica: described, zone: text })), next),
  );
  expect(files[0].text).toBe(`${HEAD.replace('example.com/v1', 'widgets.example.com/v2')}  replicas: 2\n`);
  expect(applied.map(({ line }) => line)).toEqual([1, 6]);
});

test('it never goes back to an older version', () => {
  expect(fix(`${HEAD.replace('/v1', '/v2')}  kept: 1\n`).applied).toEqual([]);
});

test('it loses no value and no comment, and changes nothing the second time', () => {
  const scalar = fc.oneof(fc.nat(), fc.constantFrom('a', 'two\nlines\n', 'a: b', '', null, true));
  const value = fc.oneof(scalar, fc.array(scalar, { maxLength: 2 }), fc.record({ x: scalar, y: fc.array(scalar) }));
  const some = (fields) =>
    fc
      .tuple(fc.record(fields), fc.shuffledSubarray(Object.keys(fields), { minLength: 1 }))
      .map(([all, keys]) => Object.fromEntries(keys.map((key) => [key, all[key]])));
  const specs = some({
    old: value,
    renamed: value,
    low: value,
    lost: value,
    mode: fc.constantFrom('fast', 'Fast', 'slow'),
    gone: some({ high: value, stays: value }),
    options: some({ up: value, other: value, lowered: value }),
    rules: fc.array(some({ port: value, name: value, backend: some({ host: value, port: value }) }), { maxLength: 3 }),
  });
  const layouts = fc.record({
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('any', 'any', 'flow'),
  });
  const leaves = (node) =>
    node && typeof node === 'object' ? Object.values(node).flatMap(leaves) : [JSON.stringify(node).toLowerCase()];
  const contentOf = (source: string) =>
    [...leaves(parseDocuments(source).documents[0].value), ...(source.match(/# \d+/g) ?? [])].sort();
  let edits = 0;

  fc.assert(
    fc.property(specs, layouts, fc.nat(3), (spec, layout, phase) => {
      const source = stringify({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec }, layout)
        .split('\n')
        .map((line, index) => (index % 4 === phase && /:( \d+)?$/.test(line) ? `${line} # ${index}` : line))
        .join('\n');
      const once = fix(source);
      edits += once.applied.length;
      expect(contentOf(once.files[0].text)).toEqual(contentOf(source));
      expect(fix(once.files[0].text).files[0].text).toBe(once.files[0].text);
      if (layout.collectionStyle !== 'flow')
        expect(once.manual.filter(({ message }) => /anchor/.test(message))).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(edits).toBeGreaterThan(300);
});
