import { INTEGER, object, STRING, widget } from '../../lib/rules/example';
import { createRepository } from '../../lib/sources/git/testing/repository';
import { expect, openTree, row, test } from './widgets';

const provider = (size) =>
  Array.from({ length: 800 }, (_, at) =>
    widget(object({ size }), {
      group: `service${at % 40}.example.com`,
      names: { kind: `Kind${at}`, plural: `kind${at}s` },
    }),
  );

test('with 800 definitions the page stays small, and the navigator windowed, grouped and filterable', async ({
  page,
  widgets,
  request,
}) => {
  const { path } = createRepository({
    'v1.0.0': { 'all.yaml': provider(STRING) },
    'v2.0.0': { 'all.yaml': provider(INTEGER) },
  });
  expect(widgets.crdlog('add', path, '--name', 'provider')).toMatchObject({ code: 0 });
  const address = '/p/provider/compare/v1.0.0...v2.0.0';
  expect((await (await request.get(address)).body()).length).toBeLessThan(200_000);

  const asked: string[] = [];
  page.on('request', (sent) => asked.push(sent.url()));
  await openTree(page, address);
  const definitions = page.getByRole('list', { name: 'Definitions' });
  await expect(definitions.getByRole('listitem').first()).toHaveAttribute('aria-setsize', '840');
  expect(await definitions.getByRole('listitem').count()).toBeLessThan(40);

  await page.getByRole('searchbox', { name: 'Filter 800 definitions' }).fill('kind79 service39');
  await expect(definitions.getByRole('listitem')).toHaveText([/^service39\.example\.com$/, /^Kind799/, /^Kind79/]);
  await definitions.getByRole('link', { name: /^Kind799/ }).click();
  await expect(page.getByRole('heading', { name: 'Changes to Kind799' })).toBeVisible();
  await expect(row(page, 'spec.size')).toBeInViewport();
  expect(asked.filter((url) => /\/api\/v1\/.*\/(compare|snapshots)\//.test(url))).toEqual([]);
});
