import { readFile } from 'node:fs/promises';
import { row, seriousViolations, tab } from '../compare/widgets';
import { expect, TYPE_ERROR, test } from './operator';

test('the timeline folds, shows gaps, and leads to comparisons', async ({ page }) => {
  await page.goto('/p/operator');
  await expect(page.getByRole('button', { name: 'Sync' })).toBeEnabled();
  const grid = page.getByRole('table');
  const tag = (name: string) => grid.getByRole('link', { name, exact: true });
  await expect(grid.getByRole('link', { name: 'gap in the record: v1.2.0' })).toBeVisible();
  await expect(grid.getByRole('cell', { name: 'v1: storage, v1.0.0 to v1.1.0' })).toBeVisible();
  await expect(tag('v2.0.0-rc.1')).toBeHidden();
  await page.getByLabel('Pre-releases').click();
  await expect(tag('v2.0.0-rc.1')).toBeVisible();
  await grid.getByRole('link', { name: 'Unfold 1 release: v1.0.1' }).click();

  await tag('v2.0.0').click();
  await expect(page.getByText('Choose another tag')).toBeVisible();
  await tag('v1.0.1').click();
  await expect(page).toHaveURL('/p/operator/compare/v1.0.1...v2.0.0');

  await page.goBack();
  await expect(tag('v1.0.1')).toBeVisible();
  await grid.getByRole('link', { name: 'Widget in v1.3.0: 1 breaking' }).click();
  await expect(page).toHaveURL('/p/operator/compare/v1.1.0...v1.3.0?crd=widgets.example.com');
});

test('a field shows when it arrived, and its history', async ({ page }) => {
  await page.goto('/p/operator/releases/latest?path=spec');
  await expect(page).toHaveURL('/p/operator/releases/v2.0.0?path=spec');
  await expect(row(page, 'spec.paused')).toContainText('since v1.1.0');
  await row(page, 'spec.zones').click();
  const history = page.getByRole('region', { name: 'History of spec.zones' });
  await expect(history.getByRole('link')).toHaveText(['v2.0.0', 'v1.0.0']);
  await history.getByRole('link', { name: 'v2.0.0' }).click();
  await expect(row(page, 'spec.zones')).toHaveAttribute('aria-selected', 'true');
  await expect(page).toHaveURL(/compare\/v1\.3\.0\.\.\.v2\.0\.0/);
});

test('a field that is gone still has its history', async ({ page }) => {
  await page.goto('/p/operator/releases/v2.0.0?crd=widgets.example.com&path=spec.legacy.retries');
  await expect(page.getByRole('region', { name: /^History of/ }).getByRole('link')).toHaveText([
    'last seen in v1.1.0',
    'v1.3.0',
    'v1.0.0',
  ]);
});

test('a release offers downloads, a sample, its sources and its stale examples', async ({ page }) => {
  await page.goto('/p/operator/releases/v2.0.0');
  for (const [name, content] of [
    ['CRD', 'kind: CustomResourceDefinition'],
    ['JSON Schema', '"additionalProperties": false'],
  ]) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name, exact: true }).click(),
    ]);
    expect(await readFile(await download.path(), 'utf8')).toContain(content);
  }
  await tab(page, 'Sample').first().click();
  await expect(page.getByText('apiVersion: example.com/v1')).toBeVisible();
  await tab(page, 'Sources').click();
  await expect(page.getByRole('region', { name: 'Passed over' })).toContainText('test/testdata/crd.yaml');
  await tab(page, 'Stale examples').click();
  await expect(page.getByRole('region', { name: 'Stale examples' })).toContainText(/examples\/widget\.yaml.*rejected/);
});

test('search finds a removed field, and the change behind an error', async ({ page }) => {
  await page.goto('/p/operator/releases/v2.0.0');
  await expect(page.getByRole('tree')).toBeVisible();
  await page.keyboard.press('/');
  await page.getByRole('dialog').getByRole('combobox').fill('retries');
  await page.getByRole('option', { name: /spec\.legacy\.retries.*removed in v1\.3\.0/ }).click();
  await expect(row(page, 'spec.legacy.retries')).toHaveAttribute('aria-selected', 'true');

  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill(TYPE_ERROR);
  await expect(page.getByRole('option', { name: /v2\.0\.0/, selected: true })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/compare\/v1\.3\.0\.\.\.v2\.0\.0\?.*path=spec\.zones/);
});

test('a mistyped tag is a 404 that offers the nearest', async ({ page, expectedErrors }) => {
  expectedErrors.push(/404/);
  expect((await page.goto('/p/operator/compare/1.1.0...v2.0.0'))?.status()).toBe(404);
  await page.getByRole('link', { name: 'v1.1.0' }).click();
  await expect(page).toHaveURL('/p/operator/compare/v1.1.0...v2.0.0');
});

const PAGES = [
  ['/', '1 project'],
  ['/p/operator?show=prereleases&pick=v1.1.0', 'Timeline'],
  ['/p/operator/releases/v2.0.0?view=sources', 'Passed over'],
  ['/p/operator/releases/v2.0.0?view=examples', 'rejected'],
  ['/p/operator/releases/v2.0.0?view=sample', 'apiVersion'],
  ['/p/operator/releases/v2.0.0?path=spec.zones', 'this release'],
];

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const)
  test(`pages fit ${width} pixels and axe finds nothing serious in ${colorScheme}`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    for (const [path, text] of PAGES) {
      await page.goto(path);
      await expect(page.getByRole('main').getByText(text).first()).toBeVisible();
      expect(await seriousViolations(page), path).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(width);
    }
    await page.getByRole('button', { name: 'Search' }).click();
    await page.getByRole('dialog').getByRole('combobox').fill('e');
    await expect(page.getByRole('dialog').getByRole('option').first()).toBeVisible();
    expect(await seriousViolations(page), 'search').toEqual([]);
  });
