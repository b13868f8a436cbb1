import { COMPARISON, change, copyWith, expect, liveTree, openTree, row, tab, test } from './widgets';

test('the server’s own HTML leads with what breaks', async ({ request }) => {
  const html = (await (await request.get(COMPARISON)).text()).replace(/<script.*?<\/script>/gs, '');
  expect(html).toMatch(/<h1.*>2 breaking changes[^<]*<\/span><\/h1>/);
  expect(html).toContain('spec.zones');
  expect(html).toContain('in a minor release and under an unchanged apiVersion');
});

test('a style sheet reads the same with and without its packed copy', async ({ request }) => {
  const [sheet] = (await (await request.get(COMPARISON)).text()).match(/\/_next\/static\/[^"]+\.css/);
  const [packed, plain] = await Promise.all(
    ['br', 'identity'].map((encoding) => request.get(sheet, { headers: { 'accept-encoding': encoding } })),
  );
  // Only a copy that was compressed beforehand has a known length.
  expect(packed.headers()).toMatchObject({ 'content-encoding': 'br', 'content-length': expect.any(String) });
  expect(packed.headers()['content-type']).toContain('text/css');
  expect(await packed.text()).toBe(await plain.text());
});

test.describe('before any script has run', () => {
  test.use({ javaScriptEnabled: false });

  test('the tree is on the first screen, at the worst change and its remedy', async ({ page }) => {
    await page.goto(COMPARISON);
    await expect(row(page, 'spec.disk')).toHaveAttribute('aria-selected', 'true');
    await expect(row(page, 'spec.disk').getByText('What to do.')).toBeInViewport();
    await expect(change(page, 'spec.zones')).toBeInViewport();
  });
});

test('a change in the navigator jumps to its field, where both sides line up', async ({ page }) => {
  await openTree(page);
  await change(page, 'spec.zones').click();
  const zones = row(page, 'spec.zones');
  await expect(zones).toHaveAttribute('aria-selected', 'true');
  await expect(zones.getByRole('deletion')).toHaveText('[]string');
  await expect(zones.getByRole('insertion')).toHaveText('object');
  await expect(zones.getByRole('insertion')).toBeInViewport();
  await expect(zones).toContainText('since stable/v1.1.0');
});

test('a description shows its changed words, and markup in it stays text', async ({ page }) => {
  await openTree(page);
  await expect(row(page, 'spec.host').getByRole('deletion')).toHaveText('public');
  await expect(row(page, 'spec.host').getByRole('insertion')).toHaveText(['internal', /<img src=/]);
});

test('a move is drawn from its old row to its new one, with the manifest before and after', async ({ page }) => {
  await openTree(page);
  await expect(row(page, 'spec.disk').getByRole('figure')).toContainText(['disk:', 'volume:']);
  const line = page.locator('[data-move="spec.disk → spec.volume"]');
  await expect(async () => {
    const [drawn, from, to] = await Promise.all(
      [line, row(page, 'spec.disk'), row(page, 'spec.volume')].map((part) => part.boundingBox()),
    );
    expect(Math.abs(drawn.y - (from.y + 14))).toBeLessThan(12);
    expect(Math.abs(drawn.y + drawn.height - (to.y + 14))).toBeLessThan(12);
  }).toPass({ timeout: 20_000 });
  await row(page, 'spec.disk').getByRole('link', { name: 'spec.volume', exact: true }).click();
  await expect(row(page, 'spec.volume')).toHaveAttribute('aria-selected', 'true');
  await expect(row(page, 'spec.volume')).toContainText('moved here from spec.disk');
});

test('a copied link lands on its row in a new page, however deep the row lies', async ({ page, context }) => {
  await openTree(page);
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
  await openTree(page);
  await page.getByRole('button', { name: 'Expand all' }).click();
  await expect(row(page, 'spec.options.option0')).toBeVisible();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(80);
  await liveTree(page).press('End');
  await expect(row(page, 'spec.zones')).toBeVisible();
  await expect(row(page, 'spec.options.option0')).toHaveCount(0);
});

test('the severity filter narrows the findings and the tree, and Back and Forward restore it', async ({ page }) => {
  await openTree(page);
  await expect(row(page, 'spec.zones')).toBeVisible();
  await page.getByRole('button', { name: '1 docs', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Changes' }).getByRole('link')).toHaveText([/spec\.host/]);
  await expect(row(page, 'spec.zones')).toHaveCount(0);
  await page.goBack();
  await expect(row(page, 'spec.zones')).toBeVisible();
  await page.goForward();
  await expect(row(page, 'spec.zones')).toHaveCount(0);
  await expect(row(page, 'spec.host')).toBeVisible();
});

test('releases are picked by search, and swapped', async ({ page }) => {
  await openTree(page);
  await page.getByRole('button', { name: /^To / }).click();
  await page.getByPlaceholder('Find a release').fill('1.1');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(1);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('1 breaking change');
  await page.getByRole('link', { name: 'Swap the releases' }).click();
  await expect(page).toHaveURL(/stable\/v1\.1\.0\.\.\.stable\/v1\.0\.0$/);
});

test('a finding opens to its proof, with the offending line marked and a command to try it', async ({ page }) => {
  await openTree(page);
  await change(page, 'spec.zones').click();
  const finding = row(page, 'spec.zones');
  await finding.getByText('Proof', { exact: true }).click();
  await expect(finding.locator('mark')).toContainText('zones:');
  await expect(finding).toContainText('spec.zones in body must be of type object');
  const command = await copyWith(finding.getByRole('button', { name: 'Copy kubectl' }));
  expect(command).toMatch(/^kubectl apply --dry-run=server[\s\S]*kind: Widget/);
  const markdown = await copyWith(finding.getByRole('button', { name: 'Copy as Markdown' }));
  expect(markdown).toContain('`spec.zones`');
  expect(markdown).toContain(`${COMPARISON}?crd=widgets.example.com&version=v1&path=spec.zones`);
  await finding.getByRole('link', { name: /^Rule / }).click();
  await expect(page.getByRole('heading', { name: 'What to do' })).toBeVisible();
  await expect(page.locator('mark').first()).toBeVisible();
});

test('Monaco is loaded only for the YAML diff', async ({ page }) => {
  const asked: string[] = [];
  page.on('request', (request) => asked.push(request.url()));
  await openTree(page);
  expect(asked.filter((url) => url.includes('monaco'))).toEqual([]);
  await tab(page, 'YAML').click();
  await expect(page.locator('.monaco-diff-editor .line-insert').first()).toBeVisible();
  await tab(page, 'Changes').click();
  await expect(liveTree(page)).toBeVisible();
});

test('a mistyped tag names the nearest real ones', async ({ page, expectedErrors }) => {
  expectedErrors.push(/status of 404/);
  await page.goto('/p/widgets/compare/stable/v1.0.0...stable/v1.2.1');
  await expect(page.getByRole('main')).toContainText('stable/v1.2.0');
});

test('a script that fails to load takes only its own part of the page', async ({ page, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED|Failed to load chunk/);
  await openTree(page);
  await expect(row(page, 'spec.disk').getByText('Proof', { exact: true })).toBeVisible();
  await page.route('**/*.js', (route) => route.abort());
  await tab(page, 'Notes').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Could not open the notes');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('2 breaking changes');
  await tab(page, 'Changes').click();
  await page.getByRole('button', { name: 'Keyboard shortcuts' }).click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Could not open the list of shortcuts');
  await expect(row(page, 'spec.disk')).toBeVisible();
});
