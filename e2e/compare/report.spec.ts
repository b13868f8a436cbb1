import { readFile } from 'node:fs/promises';
import { COMPARISON, copyWith, expect, pasteInto, row, tab, test } from './widgets';

test('the server’s own HTML leads with what breaks', async ({ request }) => {
  const html = (await (await request.get(COMPARISON)).text()).replace(/<script.*?<\/script>/gs, '');
  expect(html).toMatch(/<h1[^>]*>2 breaking changes</);
  expect(html).toContain('spec.zones');
  expect(html).toContain('in a minor release and under an unchanged apiVersion');
});

test.describe('before any script has run', () => {
  test.use({ javaScriptEnabled: false });

  test('the findings are in view', async ({ page }) => {
    await page.goto(COMPARISON);
    await expect(page.getByRole('link', { name: 'Widget v1 spec.zones', exact: true })).toBeVisible();
  });
});

test('a finding jumps to its field, where both sides line up', async ({ page }) => {
  await page.goto(COMPARISON);
  await page
    .getByRole('region', { name: 'Findings' })
    .getByRole('link', { name: 'Widget v1 spec.zones', exact: true })
    .click();
  const zones = row(page, 'spec.zones');
  await expect(zones).toHaveAttribute('aria-selected', 'true');
  await expect(zones.getByRole('deletion')).toHaveText('[]string');
  await expect(zones.getByRole('insertion')).toHaveText('object');
  await expect(zones.getByRole('insertion')).toBeInViewport();
  await expect(zones).toContainText('since stable/v1.1.0');
});

test('a description shows its changed words, and markup in it stays text', async ({ page }) => {
  await page.goto(COMPARISON);
  await expect(row(page, 'spec.host').getByRole('deletion')).toHaveText('public');
  await expect(row(page, 'spec.host').getByRole('insertion')).toHaveText(['internal', /<img src=/]);
});

test('a move is drawn at both ends', async ({ page }) => {
  await page.goto(COMPARISON);
  await row(page, 'spec.disk').getByRole('link', { name: 'spec.volume' }).click();
  await expect(row(page, 'spec.volume')).toHaveAttribute('aria-selected', 'true');
  await expect(row(page, 'spec.volume')).toContainText('moved here from spec.disk');
});

test('a copied link lands on its row in a new page, however deep the row lies', async ({ page, context }) => {
  await page.goto(COMPARISON);
  await page.getByRole('searchbox', { name: 'Find a field' }).fill('option999');
  const link = await copyWith(page.getByRole('button', { name: 'Copy link to spec.options.option999' }));
  for (const url of [link, `${link}&all=true`]) {
    const other = await context.newPage();
    await other.goto(url);
    await expect(row(other, 'spec.options.option999')).toHaveAttribute('aria-selected', 'true');
    await expect(row(other, 'spec.options.option999')).toBeInViewport();
  }
});

test('only the rows in sight of a fully opened tree are drawn', async ({ page }) => {
  await page.goto(COMPARISON);
  await page.getByRole('button', { name: 'Expand all' }).click();
  await expect(row(page, 'spec.options.option0')).toBeVisible();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(80);
  await page.getByRole('tree').press('End');
  await expect(row(page, 'spec.zones')).toBeVisible();
  await expect(row(page, 'spec.options.option0')).toHaveCount(0);
});

test('the severity filter narrows the findings and the tree, and Back and Forward restore it', async ({ page }) => {
  await page.goto(COMPARISON);
  await expect(row(page, 'spec.zones')).toBeVisible();
  await page.getByRole('button', { name: '1 docs', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Findings' }).getByRole('listitem')).toHaveCount(1);
  await expect(row(page, 'spec.zones')).toHaveCount(0);
  await page.goBack();
  await expect(row(page, 'spec.zones')).toBeVisible();
  await page.goForward();
  await expect(row(page, 'spec.zones')).toHaveCount(0);
  await expect(row(page, 'spec.host')).toBeVisible();
});

test('releases are picked by search, and swapped', async ({ page }) => {
  await page.goto(COMPARISON);
  await expect(page.getByRole('tree')).toBeVisible();
  await page.getByRole('button', { name: /^To / }).click();
  await page.getByPlaceholder('Find a release').fill('1.1');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(1);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('1 breaking change');
  await page.getByRole('link', { name: 'Swap the releases' }).click();
  await expect(page).toHaveURL(/stable\/v1\.1\.0\.\.\.stable\/v1\.0\.0$/);
});

test('a finding opens to its proof, with the offending line marked and a command to try it', async ({ page }) => {
  await page.goto(COMPARISON);
  const finding = page.getByRole('listitem').filter({ hasText: 'spec.zones' }).first();
  await finding.getByRole('button', { name: 'Proof' }).click();
  await expect(finding.locator('mark')).toContainText('zones:');
  await expect(finding).toContainText('spec.zones in body must be of type object');
  const command = await copyWith(finding.getByRole('button', { name: 'Copy kubectl' }));
  expect(command).toMatch(/^kubectl apply --dry-run=server[\s\S]*kind: Widget/);
  const markdown = await copyWith(finding.getByRole('button', { name: 'Copy for an issue' }));
  expect(markdown).toContain('`spec.zones`');
  expect(markdown).toContain(`${COMPARISON}?crd=widgets.example.com&version=v1&path=spec.zones`);
  await finding.getByRole('link', { name: /^Rule / }).click();
  await expect(page.getByRole('heading', { name: 'What to do' })).toBeVisible();
  await expect(page.locator('mark').first()).toBeVisible();
});

test('two API versions are compared in the same tree', async ({ page }) => {
  await page.goto(`${COMPARISON}?crd=gadgets.example.com`);
  await expect(page.getByRole('tree')).toBeVisible();
  await page.getByLabel('Compare two API versions').selectOption('v1 → v2 in stable/v1.2.0');
  await expect(row(page, 'spec.size').getByRole('deletion')).toHaveText('integer');
  await expect(row(page, 'spec.size')).toContainText('breaking');
});

test('the notes are copied, edited with a live preview, and downloaded', async ({ page }) => {
  await page.goto(COMPARISON);
  await expect(page.getByRole('tree')).toBeVisible();
  await tab(page, 'Notes').click();
  const preview = page.getByRole('article', { name: 'Preview' });
  await expect(preview).toContainText('spec.zones');
  expect(await copyWith(page.getByRole('button', { name: 'Copy as Markdown' }))).toContain('`spec.zones`');
  await page.getByRole('button', { name: 'Edit' }).click();
  await pasteInto(page.locator('.monaco-editor'), '## Read this first');
  await expect(preview.getByRole('heading')).toHaveText(['Read this first']);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe('## Read this first');
});

test('Monaco is loaded only for the YAML diff', async ({ page }) => {
  const asked: string[] = [];
  page.on('request', (request) => asked.push(request.url()));
  await page.goto(COMPARISON);
  await expect(page.getByRole('tree')).toBeVisible();
  expect(asked.filter((url) => url.includes('monaco'))).toEqual([]);
  await tab(page, 'YAML').click();
  await expect(page.locator('.monaco-diff-editor .line-insert').first()).toBeVisible();
  await tab(page, 'Changes').click();
  await expect(page.getByRole('tree')).toBeVisible();
});

test('a mistyped tag names the nearest real ones', async ({ page, expectedErrors }) => {
  expectedErrors.push(/status of 404/);
  await page.goto('/p/widgets/compare/stable/v1.0.0...stable/v1.2.1');
  await expect(page.getByRole('main')).toContainText('stable/v1.2.0');
});
