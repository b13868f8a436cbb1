import { createHash } from 'node:crypto';
import type { Page } from '@playwright/test';
import { copyWith, expect, NEW_CRD, OLD_CRD, recordRequests, row, test } from './widgets';

async function fillForm(page: Page, old: string, next: string): Promise<void> {
  await page.goto('/compare', { waitUntil: 'networkidle' });
  await page.getByLabel('Old definitions').fill(old);
  await page.getByLabel('New definitions').fill(next);
}

const compare = (page: Page) => page.getByRole('button', { name: 'Compare', exact: true }).click();
const verdict = (page: Page) => page.getByRole('heading', { name: '2 breaking changes' });
const alert = (page: Page) => page.getByRole('main').getByRole('alert');

test('two files are compared in the browser, and the form outlasts Back, a reload and Clear', async ({
  page,
  context,
}) => {
  const sent = recordRequests(context);
  await fillForm(page, OLD_CRD, '');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'next.yaml'));
    return transfer;
  }, `\ufeff${NEW_CRD}`);
  await page.getByLabel('New definitions').dispatchEvent('drop', { dataTransfer });
  await compare(page);
  await expect(verdict(page)).toBeVisible();
  await page.getByRole('button', { name: 'Open in Check' }).click();
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('pruned');
  expect(sent.filter((text) => /mountPath|files=|\/api\/v1\/projects\/|^POST/.test(text))).toEqual([]);

  await page.goBack();
  await page.goBack();
  await expect(page.getByLabel('Old definitions')).toHaveValue(OLD_CRD);
  await page.reload();
  await expect(page.getByLabel('New definitions')).toHaveValue(NEW_CRD);
  await page.getByRole('button', { name: 'Clear both' }).click();
  await expect(page.getByLabel('Old definitions')).toHaveValue('');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByLabel('Old definitions')).toHaveValue(OLD_CRD);
});

test('a link carries small files to another browser, and leaves what was typed there', async ({ page }) => {
  await fillForm(page, OLD_CRD, NEW_CRD);
  await compare(page);
  await row(page, 'spec.zones').getByText('zones', { exact: true }).first().click();
  const link = await copyWith(page.getByRole('button', { name: 'Copy a link that holds both files' }));
  await fillForm(page, 'mine', '');

  await page.goto(link);
  await expect(row(page, 'spec.zones')).toHaveAttribute('aria-selected', 'true');
  await page.goto(link.slice(0, -40));
  await expect(alert(page)).toContainText('cut short');
  await expect(page.getByLabel('Old definitions')).toHaveValue('mine');
});

test('files too large for a link say so, and travel as a file', async ({ page }) => {
  const noise = Array.from({ length: 200 }, (_, at) => `# ${createHash('sha512').update(`${at}`).digest('hex')}\n`);
  await fillForm(page, noise.join('') + OLD_CRD, NEW_CRD);
  await compare(page);
  await expect(page.getByText('Too large for a link')).toBeVisible();
  await page.reload();
  await expect(verdict(page)).toBeVisible();
  await expect(page.getByRole('button', { name: /^Copy link/ })).toHaveCount(0);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save as a file' }).click();
  const saved = await (await download).path();

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(alert(page)).toContainText('too large for an address');
  await page.locator('input[type=file]').first().setInputFiles(saved);
  await compare(page);
  await expect(verdict(page)).toBeVisible();
});

test('a file that cannot be read is named with its line', async ({ page }) => {
  await fillForm(page, OLD_CRD, 'kind: CustomResourceDefinition\nspec:\n\tgroup: [');
  await compare(page);
  await expect(alert(page)).toContainText('new:3');
});
