import { describe, expect, it } from 'vitest';
import { chooseSeries } from './series';

/** The tags are made a day apart, in the order given. `a=b` is on the commit of `b`. */
function choose(names, globs = []) {
  const tags = names.split(' ').map((name, day) => {
    const [tag, id = tag] = name.split('=');
    return { tag, id, date: new Date(day * 864e5).toISOString() };
  });
  const { releases, others } = chooseSeries(tags, globs);
  return { order: releases.map(({ tag, prerelease }) => tag + (prerelease ? '?' : '')).join(' '), others };
}

describe('the main series', () => {
  it.each([
    ['goes by version, not by date', 'v1.9.0 v1.10.0 v1.9.1', 'v1.9.0 v1.9.1 v1.10.0'],
    ['orders pre-releases', 'v1.0.0 v1.0.0-rc10 v1.0.0-rc.2 1.0.0beta', '1.0.0beta? v1.0.0-rc.2? v1.0.0-rc10? v1.0.0'],
    ['follows a changed prefix', '0.17.0 0.18.0 release-0.19.0 0.18.1', '0.17.0 0.18.0 0.18.1 release-0.19.0'],
    ['follows a dropped prefix', 'acme-0.1.0 acme-0.2.0 v1.0.0', 'acme-0.1.0 acme-0.2.0 v1.0.0'],
    ['leaves out modules', 'v1.0.0 api/v1.0.0 api/v1.1.0 api/v1.2.0 v1.1.0', 'v1.0.0 v1.1.0'],
    ['leaves out a chart that is ahead', 'v1.0.0 v1.1.0 helm-chart-3.0.0 helm-chart-3.1.0', 'v1.0.0 v1.1.0'],
    ['leaves out a parallel prefix', 'v1.0.0 monthly-2025.01 v1.1.0 monthly-2025.02', 'v1.0.0 v1.1.0'],
    ['leaves out bookmarks', 'v1.0.0 v1.1.0 latest backup-7 v', 'v1.0.0 v1.1.0'],
    ['takes one spelling of a version', 'v1.0.0 1.1.0 v1.1.0', 'v1.0.0 v1.1.0'],
    ['reads calendar versions', 'v0.9.0 v2024.02.1 v2024.10.0 v2024.9.3', 'v0.9.0 v2024.02.1 v2024.9.3 v2024.10.0'],
    ['leaves out a tag that floats', 'v1.0 v1.1.0 v1.1.1 v1.1=v1.1.1', 'v1.0 v1.1.0 v1.1.1'],
    ['leaves out an unstable channel', 'edge-9.1.1 stable-2.0.0 edge-9.1.2 edge-9.2.1', 'stable-2.0.0'],
    ['orders build numbers', 'v1.0.0+b10 v1.0.0+b2 v1.0.0', 'v1.0.0 v1.0.0+b2 v1.0.0+b10'],
    ['puts a candidate before any other suffix', 'v1.0.0-eks.1 v1.0.0-rc.1', 'v1.0.0-rc.1? v1.0.0-eks.1'],
    ['reads dates', '2024-10-01 2024-09-30', '2024-09-30 2024-10-01'],
    ['reads single numbers', 'v10 v9', 'v9 v10'],
    ['takes a suffix that every tag has as no pre-release', 'v1.0.0-up.1 v1.1.0-rc.1', 'v1.0.0-up.1 v1.1.0-rc.1?'],
    [
      'takes a prefixed series when there is no other',
      'operator/v1.0.0 operator/v1.1.0',
      'operator/v1.0.0 operator/v1.1.0',
    ],
  ])('%s', (_, tags, order) => expect(choose(tags).order).toBe(order));
});

it('offers the other series, and takes it when asked', () => {
  const tags = 'v1.0.0 chart-2.0.0 chart-2.1.0';
  expect(choose(tags).others).toEqual([['chart-*']]);
  expect(choose(tags, ['chart-*']).order).toBe('chart-2.0.0 chart-2.1.0');
});
