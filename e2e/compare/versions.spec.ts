import { COMPARISON, expect, openTree, pasteInto, row, tab, test } from './widgets';

test('within one release, every tab tells the story of the two API versions', async ({ page }) => {
  await openTree(page, '/p/widgets/compare/stable/v1.2.0...stable/v1.2.0?crd=gadgets.example.com');
  const headline = page.getByRole('heading', { level: 1 });
  await expect(headline).toHaveText('No changes');

  const address = page.url();
  await page.getByText('Compare two').click();
  const pairs = page.getByRole('list', { name: 'Pairs of API versions' }).getByRole('link');
  await expect(pairs).toHaveText([/^v1 → v2/, /^v2 → v1/]);
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowUp']) await page.keyboard.press(key);
  await expect(pairs.first()).toBeFocused();
  expect(page.url()).toBe(address);
  await page.keyboard.press('Enter');

  await expect(headline).toHaveText('1 breaking change from v1 to v2');
  await expect(row(page, 'spec.size').getByRole('deletion')).toHaveText('integer');
  await page.reload();
  await expect(page).toHaveTitle(/1 breaking change/);
  await tab(page, 'YAML').click();
  await expect(page.locator('.monaco-diff-editor .line-insert').first()).toBeVisible();
  await tab(page, 'Notes').click();
  const notes = page.getByRole('article', { name: 'Preview' });
  await expect(notes.getByRole('heading').first()).toContainText('from v1 to v2');
  await expect(notes).toContainText('spec.size');
  await tab(page, 'Check').click();
  await pasteInto(
    page.locator('.monaco-editor'),
    'apiVersion: example.com/v1\nkind: Gadget\nmetadata: {name: a}\nspec: {size: 3}\n',
  );
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('must be of type string');

  await page.getByRole('link', { name: 'Whole comparison' }).click();
  await expect(headline).toHaveText('No changes');
});

test('a definition that gains an API version opens at its migration', async ({ page }) => {
  await openTree(page, COMPARISON);
  await page
    .getByRole('list', { name: 'Definitions' })
    .getByRole('link', { name: /^Gadget/ })
    .click();
  await expect(page.getByRole('button', { name: /^Moving from v1 to v2/ })).toBeVisible();
  await expect(row(page, 'spec.size')).toHaveAttribute('aria-selected', 'true');
  await expect(row(page, 'spec.size').getByRole('insertion')).toHaveText('string');
});
