import { beforeAll, expect, it } from 'vitest';
import { INTEGER, object, STRING, widget, widgetVersion } from '../rules/example';
import { ingested } from './testing/history';

const named = (kind, group = 'example.com') => ({ group, names: { kind, plural: `${kind.toLowerCase()}s` } });
const v1 = widgetVersion('v1', { storage: true }, object({ size: INTEGER }));
const v2 = widgetVersion('v2', {}, object({ size: STRING }));
const gadget = (...versions) =>
  widget(undefined, { ...named('Gadget'), versions, conversion: { strategy: 'Webhook' } });
const release = (size, ...versions) => ({
  'crds.yaml': [
    widget(object({ note: STRING }), named('Anvil')),
    gadget(...versions),
    widget(object({ size }), named('Sprocket')),
    widget(object({ size })),
  ],
});

const RANGE = { from: 'v1.0.0', to: 'v1.1.0' };
let backend: Awaited<ReturnType<typeof ingested>>['backend'];
beforeAll(async () => {
  ({ backend } = await ingested({ 'v1.0.0': release(INTEGER, v1), 'v1.1.0': release({ type: 'boolean' }, v1, v2) }));
});

it('lists what breaks, then what has a migration to make, then the rest', async () => {
  const { definitions, changed, headline } = await backend.overview('widgets', RANGE);
  expect(definitions.map(({ kind }) => kind)).toEqual(['Sprocket', 'Widget', 'Gadget', 'Anvil']);
  expect([changed, headline.counts.breaking, definitions[2].migration]).toEqual([3, 1, 1]);
});

it('gives one definition its own findings, and says where else the change is', async () => {
  const { sections } = await backend.definitionReport('widgets', { ...RANGE, crd: 'Widget' });
  expect(sections).toMatchObject([
    {
      id: 'breaking-high',
      changes: [{ findings: [{ crd: 'widgets.example.com' }], elsewhere: [{ kind: 'Sprocket', path: 'spec.size' }] }],
    },
  ]);
});

it('lists a migration beside the changes of the release', async () => {
  const { sections } = await backend.definitionReport('widgets', { ...RANGE, crd: 'gadgets.example.com' });
  expect(sections.find(({ migration }) => migration)).toMatchObject({ migration: { from: 'v1', to: 'v2' }, count: 1 });
});

it('tells of the two API versions alone, once they are named', async () => {
  const query = { from: 'v1.1.0', to: 'v1.1.0', crd: 'Gadget', against: 'v2' };
  const { headline, definitions } = await backend.overview('widgets', query);
  expect(headline).toMatchObject({ counts: { breaking: 1 }, apiVersions: { from: 'v1', to: 'v2' } });
  expect(definitions.map(({ kind }) => kind)).toEqual(['Gadget']);
});

it('suggests a name for a definition that neither release has', async () => {
  await expect(backend.definitionReport('widgets', { ...RANGE, crd: 'widgts.example.com' })).rejects.toThrow(
    'Did you mean `widgets.example.com`',
  );
});
