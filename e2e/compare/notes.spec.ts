import { readFile } from 'node:fs/promises';
import { COMPARISON, copyWith, expect, liveTree, pasteInto, tab, test } from './widgets';

const NOTES = `${COMPARISON}?view=notes`;

test('edited notes outlast a link, Back and a reload, go into every copy, and come back after Discard', async ({
  page,
}) => {
  await page.goto(NOTES);
  const preview = page.getByRole('article', { name: 'Preview' });
  await expect(preview).toContainText('spec.zones');
  const generated = await copyWith(page.getByRole('button', { name: 'Copy as Markdown' }));
  expect(await copyWith(page.getByRole('button', { name: 'Copy for an issue' }))).toContain('`spec.zones`');
  const edited = `## Read this first\n\n${generated}`;
  const ownHeading = preview.getByRole('heading', { name: 'Read this first' });
  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await pasteInto(page.locator('.monaco-editor'), edited);
  await expect(ownHeading).toBeVisible();

  await expect(page.locator('p', { hasText: 'Escape, then Tab, leaves the editor.' })).toBeVisible();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(preview).toBeFocused();

  await preview.getByRole('link').first().click();
  await expect(liveTree(page)).toBeVisible();
  const forAnIssue = await copyWith(page.getByRole('button', { name: 'Copy for an issue, with your edits' }));
  expect(forAnIssue).toContain(edited.trimEnd());
  expect(forAnIssue).toContain(`${COMPARISON}>)`);
  await page.goBack();
  await page.reload();
  await expect(ownHeading).toBeVisible();

  await page.getByRole('button', { name: 'Discard edits' }).click();
  await expect(ownHeading).toHaveCount(0);
  await page.getByRole('button', { name: 'Undo' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe(edited);

  // As a newer crdlog would, the server now words the report differently.
  await page.route('**/api/v1/projects/widgets/compare/**', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll('spec.zones', 'spec.areas') });
  });
  await page.reload();
  await expect(page.getByText('The generated notes have changed since you edited them')).toBeVisible();
  await expect(preview).not.toContainText('spec.areas');
  await page.getByRole('button', { name: 'Carry my edits over' }).click();
  await expect(preview).toContainText('spec.areas');
  await expect(ownHeading).toBeVisible();

  await page.getByRole('link', { name: 'Swap the releases' }).click();
  await expect(page).toHaveURL(/v1\.0\.0\?view=notes$/);
  await expect(tab(page, 'Notes')).toHaveAttribute('aria-current', 'page');
  await expect(preview.getByRole('heading').first()).toContainText('stable/v1.2.0 to stable/v1.0.0');
});
