import { describe, expect, it } from 'vitest';
import { crd } from '../crd/testing/widgets';
import { rangeReport } from './range';
import { endpoint, ingested, number, object, text, widget } from './testing/history';

/** The release of each finding, by its path or else its rule. */
async function since(releases, from = Object.keys(releases)[0], to = Object.keys(releases).at(-1)) {
  const { findings } = await rangeReport((await ingested(releases)).history, from, to);
  return Object.fromEntries(findings.map((finding) => [finding.path ?? finding.rule, finding.since]));
}

/** One release for each state of the field `a`, from v1.0.0 up. */
const states = (...schemas) =>
  Object.fromEntries(
    schemas.map((a, index) => [`v${index + 1}.0.0`, widget({ keep: { type: 'boolean' }, ...(a && { a }) })]),
  );

const atMost = (maximum) => ({ ...number, maximum });
const told = (description) => ({ ...text, description });

describe('the release behind a finding', () => {
  it.each([
    ['one edit among quiet releases', states(text, text, number, number), 'v3.0.0'],
    ['removed, added again and removed again', states(text, null, text, null, null), 'v4.0.0'],
    ['added, removed and added again', states(null, text, null, text, text), 'v4.0.0'],
    ['removed, then added with another type', states(text, null, number, number), 'v3.0.0'],
    ['tightened twice: harmful since the first', states(atMost(10), atMost(5), atMost(3)), 'v2.0.0'],
    ['tightened, restored and tightened', states(atMost(10), atMost(5), atMost(10), atMost(3), atMost(3)), 'v4.0.0'],
    ['reworded twice: as it is since the last', states(told('A.'), told('B.'), told('C.'), told('C.')), 'v3.0.0'],
    ['changed, then removed', states(text, number, null, null), 'v3.0.0'],
  ])('%s', async (_, releases, expected) => {
    expect(await since(releases)).toEqual({ 'spec.a': expected });
  });

  it('dates a field that is added and later required from when it began to break', async () => {
    const required = { 'crds/widgets.yaml': crd(object({ a: text, b: number }, { required: ['b'] })) };
    const releases = { v1: widget({ a: text }), v2: widget({ a: text, b: number }), v3: required, v4: required };
    expect((await since(releases))['spec.b']).toBe('v3');
  });

  it('dates a field from when it went with a parent that came back without it', async () => {
    expect(await since(states(object({ x: text, y: number }), null, object({ x: text }), object({ x: text })))).toEqual(
      { 'spec.a.y': 'v2.0.0' },
    );
  });

  it('follows a field that moved twice', async () => {
    const releases = {
      'v1.0.0': widget({ a: endpoint }),
      'v2.0.0': widget({ b: endpoint }),
      'v3.0.0': widget({ c: endpoint }),
    };
    expect((await since(releases))['spec.a']).toBe('v2.0.0');
  });

  it('follows a definition through a rename', async () => {
    const renamed = (size) => widget({ endpoint, size }, { group: 'example.org' });
    const releases = {
      'v1.0.0': widget({ endpoint, size: text }),
      'v2.0.0': renamed(text),
      'v3.0.0': renamed(number),
      'v4.0.0': renamed(number),
    };
    expect(await since(releases)).toEqual({ 'crd-renamed': 'v2.0.0', 'spec.size': 'v3.0.0' });
  });

  it('names the first release after a gap', async () => {
    const releases = { ...states(text, text, number, number), 'v2.0.0': { 'README.md': 'No CRDs.' } };
    expect(await since(releases)).toEqual({ 'spec.a': 'v3.0.0' });
  });

  describe('with pre-releases', () => {
    const releases = {
      'v1.0.0': widget({ a: text }),
      'v1.1.0-rc.1': widget({ a: number, trial: { type: 'boolean' } }),
      'v1.1.0-rc.2': widget({ a: number, trial: { type: 'boolean' }, b: endpoint }),
      'v1.1.0': widget({ a: number, b: endpoint }),
      'v1.2.0': widget({ a: number, b: endpoint, c: text }),
    };
    it.each([
      ['v1.0.0', 'v1.2.0', { 'spec.a': 'v1.1.0', 'spec.b': 'v1.1.0', 'spec.c': 'v1.2.0' }],
      ['v1.0.0', 'v1.1.0-rc.2', { 'spec.a': 'v1.1.0-rc.1', 'spec.trial': 'v1.1.0-rc.1', 'spec.b': 'v1.1.0-rc.2' }],
      ['v1.1.0-rc.2', 'v1.2.0', { 'spec.trial': 'v1.1.0', 'spec.c': 'v1.2.0' }],
    ])('%s...%s', async (from, to, expected) => {
      expect(await since(releases, from, to)).toEqual(expected);
    });
  });

  it('names, going down, the release that is taken back', async () => {
    const releases = {
      'v1.0.0': widget({ a: text }),
      'v2.0.0': widget({ a: number }),
      'v3.0.0': widget({ a: number, b: endpoint }),
      'v4.0.0': widget({ a: number, b: endpoint }),
    };
    expect(await since(releases, 'v4.0.0', 'v1.0.0')).toEqual({ 'spec.a': 'v2.0.0', 'spec.b': 'v3.0.0' });
  });
});

it('lists the examples that a range made stale, and not those that already were', async () => {
  const sample = (name, spec) => ({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name }, spec });
  const samples = { 'examples/good.yaml': sample('good', { a: 'x' }), 'examples/old.yaml': sample('old', { typo: 1 }) };
  const { backend } = await ingested({
    'v1.0.0': { ...widget({ a: text }), ...samples },
    'v2.0.0': { ...widget({ a: number }), ...samples },
  });
  expect((await backend.report('widgets', 'v1.0.0', 'latest')).staleExamples).toMatchObject([
    { file: 'examples/good.yaml', verdict: 'rejected' },
  ]);
  expect(await backend.staleExamples('widgets', 'v1.0.0')).toMatchObject([
    { file: 'examples/old.yaml', verdict: 'pruned' },
  ]);
});

it('knows a renamed definition however much it changed before', async () => {
  const release = (field, group) => ({ 'w.yaml': crd(object({ [field]: text }), { group }) });
  const releases = { v1: release('a', 'one.io'), v2: release('b', 'one.io'), v3: release('b', 'two.io') };
  expect(await since(releases)).toEqual({ 'crd-renamed': 'v3', 'spec.a': 'v2', 'spec.b': 'v2' });
});
