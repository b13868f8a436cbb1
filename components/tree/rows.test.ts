import { describe, expect, test } from 'vitest';
import { markFindings } from '@/lib/formats/page/marks';
import { type Folding, hasField, revealing, visibleRows } from '@/lib/formats/page/rows';
import { finding, tree } from '@/lib/formats/page/testing/builders';
import { INTEGER, object, STRING } from '@/lib/rules/example';
import { keyAction } from './keys';

const FRESH: Folding = { base: 'changes', toggled: new Map(), revealed: new Set() };

const rowsOf = (root, { findings = [], ...options }: Record<string, never[] | object | string> = {}) =>
  visibleRows(root, {
    marks: markFindings(findings as never[], (path) => hasField(root, path)),
    folding: FRESH,
    show: 'changes',
    search: '',
    ...options,
  });

const outline = (root, options?) =>
  rowsOf(root, options).map((row) => (row.kind === 'fold' ? `(${row.paths.length})` : row.key));

const listOf = (items) => ({ type: 'array', items });
const widget = (port, extra = {}) =>
  object({
    kind: STRING,
    spec: object({ a: STRING, b: object({ deep: STRING }), rules: listOf(object({ host: STRING, port })), ...extra }),
  });
const changed = tree(widget(STRING), widget(INTEGER));

describe('folding', () => {
  test('the way to a change is open, and each run of unchanged fields is one row', () => {
    expect(outline(changed)).toEqual(['', '(1)', 'spec', '(2)', 'spec.rules', '(1)', 'spec.rules[].port']);
  });

  test('the expanded tree has every field, and the collapsed one only the top', () => {
    expect(outline(changed, { folding: { ...FRESH, base: 'expanded' } })).toEqual([
      ...['', 'kind', 'spec', 'spec.a', 'spec.b', 'spec.b.deep'],
      ...['spec.rules', 'spec.rules[].host', 'spec.rules[].port'],
    ]);
    expect(outline(changed, { folding: { ...FRESH, base: 'collapsed' } })).toEqual(['', '(1)', 'spec']);
  });

  test('a linked field is shown though it is unchanged and its parent was closed', () => {
    const closed = { ...FRESH, toggled: new Map([['spec', false]]) };
    expect(outline(changed, { folding: revealing(closed, 'spec.b.deep') })).toContain('spec.b.deep');
  });

  test('an added object is one closed row', () => {
    const root = tree(widget(STRING), widget(STRING, { tls: object({ key: STRING }) }));
    expect(rowsOf(root).at(-1)).toMatchObject({ key: 'spec.tls', open: false });
  });

  test('a list’s items get a row once they differ', () => {
    const root = tree(object({ ports: listOf(STRING) }), object({ ports: listOf({ ...STRING, maxLength: 5 }) }));
    expect(outline(root)).toEqual(['', 'ports', 'ports[]']);
  });

  test('with a filter, only the fields of the remaining findings stand out', () => {
    const root = tree(widget(STRING), widget(INTEGER, { z: STRING }));
    expect(outline(root, { show: 'findings', findings: [finding('spec.z')] })).toEqual([
      '',
      '(1)',
      'spec',
      '(3)',
      'spec.z',
    ]);
  });

  test('in a crowded tree only the way to what breaks is open, and new wording folds away', () => {
    const fields = (schema) => object(Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`f${at}`, schema])));
    const root = tree(
      object({ a: fields(STRING), b: object({ c: STRING }) }),
      object({ a: fields({ ...STRING, title: 'T' }), b: object({}) }),
    );
    const reworded = root.children[0].children.map(({ id }) => finding(id, { severity: 'docs' }));
    expect(outline(root, { findings: [finding('b.c'), ...reworded] })).toEqual(['', '(1)', 'b', 'b.c']);
    const loosened = reworded.map((found) => ({ ...found, severity: 'safe' }));
    expect(outline(root, { findings: [finding('b.c'), ...loosened] })).toEqual(['', 'a', 'b', 'b.c']);
  });

  test('with a filter that leaves no finding, no branch opens', () => {
    expect(outline(changed, { show: 'findings' })).toEqual(['', 'kind', 'spec']);
  });
});

describe('search', () => {
  test.each(['HOST', 'rules.ho', 'spec.rules[0].host'])('%s finds the field and nothing beside it', (search) => {
    expect(outline(changed, { search })).toEqual(['', 'spec', 'spec.rules', 'spec.rules[].host']);
  });

  test('a path does not match what lies under it', () => {
    expect(outline(changed, { search: 'spec.b' })).toEqual(['', 'spec', 'spec.b']);
  });

  test('no match gives no rows', () => {
    expect(outline(changed, { search: 'nothing' })).toEqual([]);
  });
});

describe('findings', () => {
  test('both ends of a move are in sight, however deep the new one lies', () => {
    const root = tree(object({ size: STRING }), object({ disk: object({ capacity: STRING, kind: STRING }) }));
    const successors = [{ from: 'size', to: 'disk.capacity', certain: true }];
    expect(outline(root, { findings: [finding('size', { successors })] })).toEqual(
      expect.arrayContaining(['size', 'disk.capacity']),
    );
  });

  test('those with no field in the tree go to the root, and all are counted on the way up', () => {
    const findings = [finding(null), finding('spec.gone'), finding('spec.rules[].port', { severity: 'caution' })];
    const marks = markFindings(findings, (path) => hasField(changed, path));
    expect(marks.at.get('')).toEqual(findings.slice(0, 2));
    expect(marks.within.get('spec.rules')).toMatchObject({ breaking: 0, caution: 1 });
    expect(marks.within.get('')).toMatchObject({ breaking: 2, caution: 1 });
  });

  test('a field may have a dot in its name', () => {
    const root = tree(object({ 'a.b': STRING }), object({}));
    const marks = markFindings([finding('["a.b"]')], (path) => hasField(root, path));
    expect(marks.at.has(rowsOf(root)[1].key)).toBe(true);
  });
});

test.each([
  ['ArrowUp', 0, { move: 0 }],
  ['End', 0, { move: 6 }],
  ['ArrowRight', 2, { move: 3 }],
  ['ArrowRight', 3, 'toggle'],
  ['ArrowLeft', 2, 'toggle'],
  ['ArrowLeft', 6, { move: 4 }],
  ['Enter', 6, 'select'],
  ['x', 6, undefined],
])('%s on row %i', (key, index, action) => {
  expect(keyAction(key, rowsOf(changed), index)).toEqual(action);
});
