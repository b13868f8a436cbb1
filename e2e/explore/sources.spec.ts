import { widget } from '../../lib/snapshot/testing/widgets';
import { createRepository } from '../../lib/sources/git/testing/repository';
import { bytesOf, publishChart, type Site, serveFiles } from '../../lib/sources/testing/publish';
import { expect, test } from '../support/fixtures';

const crds = (...fields: string[]) => ({ 'crds/widgets.yaml': widget(fields) });

let site: Site;
test.beforeEach(async () => {
  site = await serveFiles();
});
// Before its server stops, or a request under way would fail and be logged.
test.afterEach(async ({ page }) => {
  await page.close();
  site.stop();
});

test('a chart added through the form has a timeline, a sync, a feed and a search', async ({ page, emptyServer }) => {
  const versions = { '1.0.0': crds('size', 'colour'), '1.1.0': crds('size') };
  const address = await publishChart(site, versions);
  await page.goto(emptyServer.url);
  await page.getByLabel('Add a repository').fill(address);
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await page.getByRole('link', { name: 'widgets', exact: true }).first().click();
  await expect(page.getByText('2 releases, 1 with breaking changes')).toBeVisible();
  await expect(page.getByText(address, { exact: true })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText('Widget');

  await publishChart(site, { ...versions, '2.0.0': crds('shape') });
  await page.getByRole('button', { name: 'Sync' }).click();
  await expect(page.getByText('3 releases, 2 with breaking changes')).toBeVisible();
  expect(await (await page.request.get(`${emptyServer.url}/p/widgets/feed.xml`)).text()).toContain('2.0.0');
  expect(await (await page.request.get(`${emptyServer.url}/api/v1/search?q=colour`)).text()).toContain('spec.colour');
});

test('release assets are suggested, taken by the form, and shown among the sources', async ({ page, emptyServer }) => {
  const { path } = createRepository({ 'v1.0.0': {}, 'v1.1.0': {} });
  site.files.set('/v1.0.0/install.yaml', bytesOf(widget(['size', 'colour'])));
  site.files.set('/v1.1.0/install.yaml', bytesOf(widget(['size'])));
  const asset = `${site.url}/{tag}/install.yaml`;
  await page.goto(emptyServer.url);
  await page.getByLabel('Add a repository').fill(path);
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByText('give the address of the release assets')).toBeVisible();

  await page.getByLabel('Add a repository').fill(path);
  await page.getByText('Name, files, tags and release assets').click();
  await page.getByLabel('Release assets').fill(asset);
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await page.getByRole('link', { name: 'widgets', exact: true }).first().click();
  await expect(page.getByText('2 releases, 1 with breaking changes')).toBeVisible();
  await page.getByRole('region', { name: 'Releases' }).getByRole('link', { name: 'v1.1.0', exact: true }).click();
  await page.getByRole('link', { name: 'Sources' }).click();
  await expect(page.getByRole('region', { name: 'Source files' })).toContainText('install.yaml');
  await expect(page.getByLabel('Release assets')).toHaveValue(asset);
});
