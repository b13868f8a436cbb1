import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toDefinition } from '../crd/definition';
import { formatPath } from '../crd/path';
import { walkSchema } from '../crd/schema';
import { indexFields } from '../history/field-indexer';
import { livesAt } from '../history/fields';
import { ingested, number, object, text, WIDGETS, widget } from '../history/testing/history';
import { readDerived } from './field-index';
import { loadHistory } from './histories';
import { syncProject } from './projects';

const shapes = fc.sample(
  fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.constantFrom(text, number, object({ a: text }))),
  { seed: 3, numRuns: 10 },
);
const tagOf = (i) => `v1.${i}.0${i % 3 === 2 ? '-rc.1' : ''}`;
const GAP = { 'README.md': 'No definitions here.' };
const releases = Object.fromEntries(shapes.map((shape, i) => [tagOf(i), i === 4 ? GAP : widget(shape)]));
const sorted = (lives) => lives.toSorted((a, b) => a.path.localeCompare(b.path));

it('has a field live in just the releases whose schema has it, and through a gap', async () => {
  const { history } = await ingested(releases);
  const lives = await indexFields(history, WIDGETS);
  for (const [position, { tag, gap }] of history.releases.entries()) {
    const { manifest } = await history.definition(gap ? history.releases[position - 1].tag : tag, WIDGETS);
    const paths = [];
    walkSchema(toDefinition(manifest).versions[0].schema, (_, path) => paths.push(formatPath(path)));
    const living = lives.filter((life) => livesAt(life, position)).map(({ path }) => path);
    expect(living.sort(), tag).toEqual(paths.sort());
  }
});

it('gives the same index during a first sync, after a later one, and from any stored beginning', async () => {
  const { services, repository, history } = await ingested(releases);
  const whole = sorted(await indexFields(history, WIDGETS));
  expect(whole.some(({ spans }) => spans.length > 1)).toBe(true);
  expect(sorted(await readDerived(services, history, `fields ${WIDGETS}`))).toEqual(whole);
  for (let count = 1; count <= shapes.length; count++) {
    const beginning = await indexFields({ ...history, releases: history.releases.slice(0, count) }, WIDGETS);
    expect(sorted(await indexFields(history, WIDGETS, beginning, count)), `after ${count}`).toEqual(whole);
  }

  repository.release('v2.0.0', widget({ d: text }));
  await syncProject(services, 'widgets');
  const later = await loadHistory(services, 'widgets');
  expect(sorted(await readDerived(services, later, `fields ${WIDGETS}`))).toEqual(
    sorted(await indexFields(later, WIDGETS)),
  );
});
