import { XMLParser } from 'fast-xml-parser';
import { beforeAll, expect, it } from 'vitest';
import { renderNotes } from '../formats/notes/markdown';
import { reportCard } from '../history/describe';
import { ingested, number, text, widget } from '../history/testing/history';
import { renderBadge } from './badge';
import { renderFeed } from './feed';

const markup = ']]><script>alert(1)</script>';
const parse = (xml) => new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml, true);

let project: Awaited<ReturnType<typeof ingested>>;
beforeAll(async () => {
  project = await ingested({ 'v1.0.0': widget({ size: text, [markup]: text }), 'v2.0.0': widget({ size: number }) });
});

it('writes a feed of releases, newest first, in which a field name stays text', async () => {
  const { feed } = parse(
    await renderFeed(project.history, { self: 'http://site/feed', page: (href) => `http://site${href}` }),
  );
  expect(feed.entry.map(({ title }) => title['#text'])).toEqual([
    'widgets v2.0.0: 2 breaking changes',
    'widgets v1.0.0',
  ]);
  const [{ link, content }] = feed.entry;
  expect(link.href).toBe('http://site/p/widgets/compare/v1.0.0...v2.0.0');
  expect(content['#text']).toContain('<code>spec.size</code>');
  expect(content['#text']).not.toContain('<script>');
});

it('draws a badge for the latest release', () => {
  const { releases } = project.history;
  expect(parse(renderBadge(releases)).svg.title).toBe('CRDs v2.0.0: 2 breaking changes');
  expect(parse(renderBadge(releases.slice(0, 1))).svg.title).toBe('CRDs v1.0.0: no breaking changes');
});

it('counts an edit once on every surface, in however many places it was made', async () => {
  const twice = (size) => widget({ main: { type: 'object', properties: { size } }, size });
  const { history, backend } = await ingested({ 'v1.0.0': twice(text), 'v2.0.0': twice(number) });
  const report = await backend.report('widgets', 'v1.0.0', 'v2.0.0');
  const [, release] = history.releases;
  const feed = await renderFeed(history, { self: 'http://site/feed', page: (href) => `http://site${href}` });
  expect([release.summary.breaking, release.definitions[0].changeCounts.breaking]).toEqual([2, 1]);
  expect(release.headline).toEqual(report.headline);
  for (const shown of [
    feed,
    renderBadge(history.releases),
    reportCard('widgets', report, {}).title,
    renderNotes(report),
  ])
    expect(shown).toMatch(/\b1 breaking change\b/);
  expect(feed.match(/<li>/g)).toHaveLength(1);
});

it('describes a link by the field that it points to', async () => {
  const report = await project.backend.report('widgets', 'v1.0.0', 'v2.0.0');
  expect(reportCard('widgets', report, {}).title).toBe('2 breaking changes · widgets v1.0.0 → v2.0.0');
  const { title, description } = reportCard('widgets', report, { crd: 'widgets.example.com', path: 'spec.size' });
  expect(title).toMatch(/^spec\.size: breaking change/);
  expect(description).toMatch(/^Widget: spec\.size was a string/);
});
