import { beforeAll, expect, it } from 'vitest';
import { cellOf, columnName, suggestedStart, timelineColumns, versionRuns } from './columns';
import { latestRelease } from './tags';
import { ingested, number, text, widget } from './testing/history';
import { trackOf } from './timeline';
import type { Release } from './types';

let releases: Release[];
beforeAll(async () => {
  const last = widget({ a: number, b: text, c: text });
  ({ releases } = (
    await ingested({
      'v1.0.0': widget({ a: text }),
      'v1.0.1': widget({ a: text, b: text }),
      'v1.1.0': widget({ a: text, b: text }),
      'v1.1.1': widget({ a: number, b: text }),
      'v1.2.0-rc.1': last,
      'v1.2.0': last,
      'v1.3.0': { 'README.md': 'Empty.' },
      'v1.4.0': { 'README.md': 'Empty.' },
      'v1.5.0': last,
    })
  ).history);
});

const layout = (...choice) =>
  timelineColumns(releases, ...choice).map((column) => `${column.type} ${columnName(column)}`);
const cells = () =>
  timelineColumns(releases).map((column) =>
    cellOf(column, trackOf(releases, releases[0].definitions[0]), new Map(releases.map(({ tag }, at) => [tag, at]))),
  );

it('folds quiet, patch and pre-releases, but never the first, the latest or one that breaks', () => {
  expect(layout()).toEqual([
    'release v1.0.0',
    'fold v1.0.1 to v1.1.0',
    'release v1.1.1',
    'fold v1.2.0-rc.1',
    'release v1.2.0',
    'gap v1.3.0 to v1.4.0',
    'release v1.5.0',
  ]);
});

it('unfolds a kind of release, or one run', () => {
  expect(layout(['patches']).slice(1, 3)).toEqual(['release v1.0.1', 'fold v1.1.0']);
  expect(layout([], ['v1.1.0']).slice(1, 3)).toEqual(['release v1.0.1', 'release v1.1.0']);
});

it('keeps the changes of a folded run in sight, and counts those of a pre-release once', () => {
  const [, run, , prerelease, full, gap] = cells();
  expect(run).toMatchObject({ summary: { safe: 1 }, range: { from: 'v1.0.0', to: 'v1.1.0' } });
  expect([prerelease.summary.safe, full.summary.safe, gap.event]).toEqual([0, 1, undefined]);
});

it("breaks a version's bar at a gap only", () => {
  const runs = versionRuns(timelineColumns(releases), cells(), 'v1');
  expect(runs.map(({ label, version }) => [label, version?.storage])).toEqual([
    ['v1.0.0 to v1.2.0', true],
    ['v1.3.0 to v1.4.0', undefined],
    ['v1.5.0', true],
  ]);
});

it('suggests comparing from before the last change, also when the highest releases are gaps', () => {
  const start = (history) => suggestedStart(history, latestRelease(history));
  expect(start(releases)).toBe('v1.1.1');
  expect(start(releases.slice(0, -1))).toBe('v1.1.1');
  expect(start(releases.slice(0, 3))).toBe('v1.0.0');
});
