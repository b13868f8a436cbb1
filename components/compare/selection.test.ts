import { describe, expect, test } from 'vitest';
import { openingOf } from '@/lib/formats/page/opening';
import { filtered, listedIn, paramsFor, select, stepFrom } from '@/lib/formats/page/selection';
import { comparisonReads } from '@/lib/history/comparison';
import type { CompareParams } from '@/lib/history/links';
import { definitionReportOf } from '@/lib/report/definition-report';
import { exampleReport } from '@/lib/report/example';
import { overviewOf } from '@/lib/report/overview';
import { INTEGER, object, STRING, widget, widgetVersion } from '@/lib/rules/example';
import { changeItems, definitionItems } from './navigator/items';
import { treesOf, versionPairs } from './schemas/versions';
import { clustersOf, distanceOf, reachOf } from './verdict';

const named = (kind: string, spec, rest = {}) =>
  widget(spec, { names: { kind, plural: `${kind.toLowerCase()}s` }, ...rest });

const v1 = widgetVersion('v1', { storage: true }, object({ size: INTEGER }));
const v2 = widgetVersion('v2', {}, object({ size: STRING }));
const manifests = {
  old: [
    named('Anvil', object({ a: STRING })),
    named('Gadget', undefined, { versions: [v1] }),
    named('Widget', object({ count: INTEGER, note: { ...STRING, description: 'Old.' }, zone: STRING })),
  ],
  next: [
    named('Anvil', object({ a: STRING })),
    named('Gadget', undefined, {
      versions: [v1, v2],
      conversion: {
        strategy: 'Webhook',
        webhook: {
          conversionReviewVersions: ['v1'],
          clientConfig: { service: { namespace: 'gadgets', name: 'convert' } },
        },
      },
    }),
    named(
      'Widget',
      object({ count: { ...INTEGER, minimum: 0 }, note: STRING, zone: { ...INTEGER, description: 'New.' } }),
    ),
  ],
};
const report = exampleReport(manifests);
const overview = overviewOf(report);
const [, gadgets, widgets] = report.definitions.map((pair) => definitionReportOf(report, pair));

describe('the selection', () => {
  test('is the worst change, until the address names a row', () => {
    expect(select(widgets, {})).toMatchObject({ version: 'v1', row: 'spec.zone', unasked: true });
    expect(select(widgets, { path: 'spec.count' })).toMatchObject({ row: 'spec.count', unasked: false });
  });

  test('is the migration where nothing breaks yet', () => {
    expect(select(gadgets, {})).toMatchObject({ version: 'v1', into: 'v2', row: 'spec.size' });
  });

  test('follows the filter', () => {
    expect(select(filtered(widgets, { severity: ['docs'] }), {}).open?.finding.severity).toBe('docs');
  });

  test('opens each finding from the parameters made for it', () => {
    for (const definition of [gadgets, widgets])
      for (const listed of listedIn(definition))
        expect(select(definition, paramsFor(definition, listed)).open?.finding).toBe(listed.finding);
  });

  test('steps through the changes by impact, and on to the next definition', () => {
    const names = [widgets.pair.name, gadgets.pair.name];
    const changes = widgets.sections.flatMap((section) => section.changes);
    let here: CompareParams = {};
    for (const change of changes.slice(1)) {
      here = stepFrom(widgets, here, 1, names) ?? {};
      expect(select(widgets, here).open?.change).toBe(change);
    }
    expect(stepFrom(widgets, here, 1, names)).toMatchObject({ crd: gadgets.pair.name, path: undefined });
  });
});

describe('the navigator', () => {
  const keys = (items) =>
    items.map((item) => item.entry?.kind ?? item.change?.findings[0].path ?? item.group ?? item.key);

  test('folds what is unlikely or harmless, but never the open change', () => {
    const { open } = select(widgets, { path: 'spec.count' });
    expect(keys(changeItems(widgets, undefined))).toEqual(['breaking-high', 'spec.zone', 'breaking-low', 'docs']);
    expect(keys(changeItems(widgets, open?.change))).toContain('spec.count');
    expect(keys(changeItems(widgets, undefined, ['breaking-high']))).not.toContain('spec.zone');
  });

  test('lists definitions worst first, and finds an unchanged one by the filter', () => {
    expect(keys(definitionItems(overview.definitions, {}))).toEqual(['example.com', 'Widget', 'Gadget', 'unchanged']);
    expect(keys(definitionItems(overview.definitions, { filter: 'EXAMPLE anv' }))).toEqual(['example.com', 'Anvil']);
  });
});

test('each pair of API versions is offered once, and a migration has a tree', () => {
  expect(versionPairs(gadgets.pair)).toEqual([
    { version: 'v1', against: 'v2', side: 'to' },
    { version: 'v2', against: 'v1', side: 'to' },
  ]);
  expect(treesOf(gadgets, { version: 'v1' })).toEqual([
    { version: 'v1' },
    { version: 'v1', into: 'v2' },
    { version: 'v2' },
  ]);
});

test('the opening does not grow with the comparison', async () => {
  const sizeAt = async (count: number) => {
    const fields = (schema) => object(Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, schema])));
    const side = (schema) => [
      named('Widget', fields(schema)),
      ...Array.from({ length: count }, (_, at) => named(`Kind${at}`, object({ a: STRING }))),
    ];
    const sides = { old: side(STRING), next: side(INTEGER) };
    const whole = async () => exampleReport(sides);
    const backend = {
      ...comparisonReads({ report: whole, versionReport: whole }),
      definition: async (_, tag, name) => ({
        name,
        file: '',
        line: 1,
        manifest: sides[tag === 'old' ? 'old' : 'next'][0],
      }),
    };
    return JSON.stringify(await openingOf(backend, 'p', { from: 'old', to: 'new' })).length;
  };
  expect(await sizeAt(160)).toBeLessThan((await sizeAt(40)) * 1.1);
});

test('the verdict says when version numbers gave no warning', () => {
  expect(reachOf({ ...overview, bump: 'patch' })).toBe(
    '2 of 3 definitions changed. Breaks ship in a patch release and under an unchanged apiVersion.',
  );
  expect(reachOf({ ...overview, bump: 'major', breaksInPlace: undefined })).toBe('2 of 3 definitions changed.');
});

test('the days of a range never run backwards', () => {
  const releases = Object.entries({ v1: '2023-01-01', 'v1.1': '2024-02-05', v2: '2023-12-01' }).map(([tag, date]) => ({
    tag,
    date,
    prerelease: false,
  }));
  expect(distanceOf(releases, 'v1', 'v2')).toBe('2 releases · 2023-01-01 to 2023-12-01');
  expect(distanceOf(releases, 'v1.1', 'v2')).toBe('1 release · v2 is from 2023-12-01');
  expect(distanceOf(releases, 'v2', 'v1')).toBe('A downgrade · v1 is from 2023-01-01');
});

test('the cluster range is told only where it differs', () => {
  const [legacy, modern] = [
    { lowest: null, highest: '1.21' },
    { lowest: '1.16', highest: null },
  ];
  expect(clustersOf({ kubernetes: { from: legacy, to: modern } })).toBe(
    'Needs Kubernetes 1.16 or later (before: up to 1.21).',
  );
  expect(clustersOf({ kubernetes: { from: modern, to: modern } })).toBe('');
});
