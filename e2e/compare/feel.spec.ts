import { COMPARISON, change, expect, openTree, row, seriousViolations, tab, test } from './widgets';

test('the tree works by keyboard', async ({ page }) => {
  await openTree(page);
  const tree = page.getByRole('tree');
  const expectActive = async (path: string) =>
    expect(tree).toHaveAttribute('aria-activedescendant', `${await row(page, path).getAttribute('id')}`);
  await tree.press('Home');
  await tree.press('ArrowDown');
  await expectActive('spec');
  await tree.press('ArrowLeft');
  await expect(row(page, 'spec')).toHaveAttribute('aria-expanded', 'false');
  await tree.press('ArrowRight');
  await tree.press('ArrowRight');
  await expectActive('spec.disk');
  await tree.press('Enter');
  await expect(row(page, 'spec.disk')).not.toContainText('What to do');
  await tree.press('Enter');
  await expect(row(page, 'spec.disk')).toContainText('What to do');

  await page.keyboard.press('n');
  await expectActive('spec.zones');
  await page.keyboard.press('p');
  await expectActive('spec.disk');

  // Both arrive before the page is drawn again, as they do when a key is held down.
  await page.evaluate(() => {
    for (const key of ['n', 'p']) document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  });
  await expect(page).toHaveURL(/path=spec\.disk$/);

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.keyboard.press('f');
  await page.keyboard.type('replicas');
  await expect(page.getByRole('treeitem')).toHaveCount(3);
});

test('shortcuts work on a focused checkbox, and a link lands after Collapse all', async ({ page }) => {
  await openTree(page);
  await page.getByRole('checkbox', { name: 'Unchanged fields' }).focus();
  await page.keyboard.press('n');
  await expect(row(page, 'spec.zones')).toHaveAttribute('aria-selected', 'true');

  await page.getByRole('button', { name: 'Collapse all' }).click();
  await expect(row(page, 'spec.zones')).toHaveCount(0);
  await change(page, 'spec.zones').click();
  await expect(row(page, 'spec.zones')).toBeInViewport();
});

test('Back finds the navigator and the tree unfolded as they were left', async ({ page }) => {
  await openTree(page);
  await page.getByRole('button', { name: /^Docs only/ }).click();
  await expect(change(page, 'spec.host')).toBeVisible();
  await page
    .getByRole('treeitem')
    .filter({ hasText: /unchanged field.*replicas/ })
    .click();
  await expect(row(page, 'spec.replicas')).toBeVisible();
  await page.getByRole('link', { name: /^Rule / }).click();
  await expect(page).toHaveURL(/rules\/field-removed$/);
  await page.goBack();
  await expect(change(page, 'spec.host')).toBeVisible();
  await expect(row(page, 'spec.replicas')).toBeVisible();
});

test('a phone gets the unified layout, and nothing runs off its screen', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openTree(page, `${COMPARISON}?crd=widgets.example.com&path=spec.zones`);
  await row(page, 'spec.zones').getByText('Proof', { exact: true }).click();
  await expect(row(page, 'spec.zones').locator('mark')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Unified' })).toHaveAttribute('aria-pressed', 'true');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.getByRole('button', { name: 'Browse 2 definitions' }).click();
  await change(page, 'spec.disk').click();
  await expect(page.getByRole('list', { name: 'Changes' })).toBeHidden();
  await expect(row(page, 'spec.disk')).toBeInViewport();
});

test('a chosen theme outlasts a reload', async ({ page }) => {
  await openTree(page);
  await page.getByRole('button', { name: 'Switch to the dark theme' }).click();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(14, 17, 23)');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds no serious violation in ${colorScheme}`, async ({ page }) => {
    test.slow();
    const expectClean = async (ready: string) => {
      await expect(page.locator(ready).first()).toBeVisible();
      expect(await seriousViolations(page), page.url()).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await openTree(page, `${COMPARISON}?crd=widgets.example.com&path=spec.zones`);
    await row(page, 'spec.zones').getByText('Proof', { exact: true }).click();
    await expectClean('mark');
    await page.getByRole('button', { name: 'Open in Check' }).click();
    await expectClean('.squiggly-error');
    await tab(page, 'YAML').click();
    await expectClean('.line-insert');
    await tab(page, 'Notes').click();
    await expectClean('article');
    for (const path of ['/compare', '/rules', '/rules/field-removed']) {
      await page.goto(path);
      await expectClean('h1');
    }
  });
}
