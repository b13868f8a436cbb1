import { expect, it } from 'vitest';
import { crd } from './crd/testing/widgets';
import { toYaml } from './crd/yaml';
import { check, compare, notes, UserError } from './index';
import { INTEGER, object, STRING } from './rules/example';

const old = toYaml(crd(object({ size: INTEGER })));
const next = toYaml(crd(object({ size: STRING })));

it('compares texts or files, and writes notes', () => {
  const report = compare(old, [{ file: 'w.yaml', text: next }], { to: 'v2' });
  expect(report).toMatchObject({ summary: { breaking: 1 }, definitions: [{ next: { file: 'w.yaml' } }] });
  expect(notes(report)).toMatch(/^## Upgrading from old to v2.*spec\.size/s);
});

it('checks a manifest, and blames the upgrade', () => {
  const manifest = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec:\n  size: 1\n';
  expect(check(manifest, { crds: old }).results).toMatchObject([{ verdict: 'ok' }]);
  expect(check(manifest, { crds: next, from: old }).results).toMatchObject([
    { verdict: 'rejected', issues: [{ line: 5, cause: 'upgrade' }] },
  ]);
});

it('refuses input without definitions, which would read as all removed', () => {
  expect(() => compare(old, 'a: 1')).toThrow(UserError);
});
