import fc from 'fast-check';
import { expect, it } from 'vitest';
import { docsPathTarget, readDocsPath } from './docs-path';
import { filePage } from './forge';
import { links, matchRoute, readCompareParams } from './links';
import { pageOf } from './project-list';
import { ingested, text, widget } from './testing/history';

it('reads back every compare link', () => {
  const tag = fc.constantFrom('v1.2.3', 'pkg/client/v1.0.0', 'v1.0.0+build#7', '100%', 'a&b=é', 'v1%2F2');
  const value = fc.string({ minLength: 1 });
  const property = fc.property(tag, tag, value, value, (from, to, path, q) => {
    const params = { path, q, view: 'notes', severity: ['breaking', 'safe'], all: true };
    const url = new URL(links.compare('widgets', from, to, params), 'http://site');
    expect(matchRoute(url.pathname)).toEqual({ page: 'compare', project: 'widgets', from, to });
    expect(readCompareParams(url.searchParams)).toEqual(params);
  });
  fc.assert(property, { seed: 1 });
});

it('ignores values that it does not know', () => {
  expect(readCompareParams({ view: 'other', severity: 'bad', crd: ['a', 'b'] })).toEqual({ crd: 'a' });
  expect(matchRoute('/p/widgets/compare/v1..v2')).toBeUndefined();
});

it.each([
  ['https://github.com/acme/widgets.git', 'https://github.com/acme/widgets/blob/v1/crds/a%20b.yaml#L7'],
  ['git@github.com:acme/widgets.git', 'https://github.com/acme/widgets/blob/v1/crds/a%20b.yaml#L7'],
  ['ssh://git@gitlab.example.com:2222/a/b/c', 'https://gitlab.example.com/a/b/c/-/blob/v1/crds/a%20b.yaml#L7'],
  ['https://git.example.com/acme/widgets', undefined],
  ['/src/github.com/acme/widgets', undefined],
])('links to a source file of %s', (source, url) => {
  expect(filePage({ source, globs: {} }, 'v1', 'crds/a b.yaml', 7)).toBe(url);
});

it("leads from doc.crds.dev's paths to ours", async () => {
  const { backend } = await ingested({ 'v1.0.0': widget({ a: text }), 'v1.1.0': widget({ b: text }) });
  const projects = (await backend.projects()).map((it) => ({ ...it, source: 'git@github.com:Acme/widgets.git' }));
  const projectPage = async (query) => pageOf(projects, query);
  const target = (path) => docsPathTarget({ ...backend, projectPage }, readDocsPath(path));
  expect(await target('acme/widgets')).toBe('/p/widgets');
  expect(await target('acme/widgets@v1.0.0')).toBe('/p/widgets/releases/v1.0.0');
  expect(await target('acme/widgets/example.com/Widget/v1')).toBe(
    '/p/widgets/releases/v1.1.0?crd=widgets.example.com&version=v1',
  );
  expect(await target('acme/widgets/example.com/Widget/v1@v1.0.0')).toContain(
    '/releases/v1.0.0?crd=widgets.example.com',
  );
  expect(await target('acme/gadgets')).toBeUndefined();
});
