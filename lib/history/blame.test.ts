import { beforeAll, describe, expect, it } from 'vitest';
import { fieldHistory } from './blame';
import { endpoint, ingested, number, object, text, WIDGETS, widget } from './testing/history';

const boolean = { type: 'boolean' };
const rules = { type: 'array', items: object({ name: text }) };
const labels = { type: 'object', additionalProperties: text };
const bounded = { ...endpoint, properties: { ...endpoint.properties, port: { ...number, maximum: 1024 } } };
const always = { rules, labels, ['__proto__']: text };

let project: Awaited<ReturnType<typeof ingested>>;
beforeAll(async () => {
  project = await ingested({
    'v1.0.0': widget({ ...always, size: text, legacy: object({ flag: boolean }) }),
    'v1.1.0': widget({ ...always, size: text, legacy: object({ flag: boolean }), target: endpoint }),
    'v2.0.0-rc.1': widget({ ...always, size: number, target: endpoint, trial: { type: 'number' } }),
    'v2.0.0': widget({ ...always, size: number, target: endpoint }),
    'v2.1.0': { 'README.md': 'The CRDs were left out of this tag.' },
    'v3.0.0': widget({ ...always, size: number, destination: endpoint }),
    'v3.1.0': widget({ ...always, size: number, destination: bounded }),
  });
});

const tagsOf = async (path, crd = 'Widget') =>
  (await fieldHistory(project.history, crd, path)).releases.map(({ tag }) => tag);

describe('the history of a field', () => {
  it('lists its arrival and its changes, and no pre-release or gap', async () => {
    const { releases, exists } = await fieldHistory(project.history, WIDGETS, 'spec.size');
    expect(releases.map(({ tag, events }) => [tag, events.map(({ severity }) => severity)])).toEqual([
      ['v1.0.0', ['safe']],
      ['v2.0.0', ['breaking']],
    ]);
    expect(exists).toBe(true);
  });

  it('tells of a field that went with its parent', async () => {
    const { releases, exists, lastSeen } = await fieldHistory(project.history, 'widgets', 'spec.legacy.flag');
    expect(releases.at(-1)).toMatchObject({
      tag: 'v2.0.0',
      events: [{ rule: 'field-removed', path: 'spec.legacy', scope: 'parent' }],
    });
    expect({ exists, lastSeen }).toEqual({ exists: false, lastSeen: { tag: 'v1.1.0', versions: ['v1'] } });
  });

  it.each(['spec.target.port', 'spec.destination.port'])('follows a move from either end: %s', async (path) => {
    expect(await tagsOf(path)).toEqual(['v1.1.0', 'v3.0.0', 'v3.1.0']);
  });

  it('marks changes inside it', async () => {
    const { releases, aliases } = await fieldHistory(project.history, 'Widget', 'spec.destination');
    expect(releases.at(-1).events).toMatchObject([{ scope: 'inside', path: 'spec.destination.port' }]);
    expect(aliases).toEqual(['spec.target']);
  });

  it('knows a field that only a pre-release had', async () => {
    expect(await tagsOf('spec.trial')).toEqual(['v2.0.0-rc.1', 'v2.0.0']);
  });

  it.each([
    ['spec.rules[3].name', 'spec.rules[].name'],
    ['.spec.rules.name', 'spec.rules[].name'],
    ['spec.labels.team', 'spec.labels.*'],
    ['spec.__proto__', 'spec.__proto__'],
  ])('reads %s as %s', async (typed, path) => {
    expect((await fieldHistory(project.history, 'widget', typed)).path).toBe(path);
  });

  it('offers the nearest names for a mistyped kind or path', async () => {
    await expect(tagsOf('spec.size', 'Wigdet')).rejects.toThrow('Did you mean `Widget`?');
    await expect(tagsOf('spec.sise')).rejects.toThrow('Did you mean `spec.size`');
  });

  it('goes on through a rename of the definition', async () => {
    const { history } = await ingested({
      'v1.0.0': widget({ endpoint, size: text }),
      'v2.0.0': widget({ endpoint, size: text }, { group: 'example.org' }),
      'v3.0.0': widget({ endpoint, size: number }, { group: 'example.org' }),
    });
    const { releases, crd } = await fieldHistory(history, 'Widget', 'spec.size');
    expect([crd, releases.map(({ tag }) => tag)]).toEqual(['widgets.example.org', ['v1.0.0', 'v2.0.0', 'v3.0.0']]);
  });
});

it('gives each field the full release that it arrived in, across a gap', async () => {
  const arrivals = await project.backend.arrivals('widgets', 'latest', WIDGETS, 'v1');
  const since = new Map(arrivals.map((arrival) => [arrival.path, arrival.since]));
  expect(['', 'spec.size', 'spec.destination.port', 'spec.legacy'].map((path) => since.get(path))).toEqual([
    'v1.0.0',
    'v1.0.0',
    'v3.0.0',
    undefined,
  ]);
});
