import { serveCrdlog } from '../../lib/cli/testing/processes';
import { INTEGER, object, STRING, widget } from '../../lib/rules/example';
import { createRepository } from '../../lib/sources/git/testing/repository';
import { createOperator, expect, TYPE_ERROR, test } from './operator';

const files = (size) => ({ 'crds/widgets.yaml': widget(object({ size })) });
const searchBox = (page) => page.getByRole('dialog').getByRole('combobox');

async function openTimeline(page, url): Promise<void> {
  await page.goto(url);
  await expect(page.getByRole('button', { name: 'Sync' })).toBeEnabled();
}

// Before its server stops, or a request under way would fail and be logged.
test.afterEach(({ page }) => page.close());

test('Back does not show a project that was removed', async ({ page, emptyServer, expectedErrors }) => {
  expectedErrors.push(/404/);
  expect(emptyServer.crdlog('add', createOperator().path).code).toBe(0);
  await page.goto(`${emptyServer.url}/p/operator/releases/v2.0.0`);
  await expect(page.getByRole('tree')).toBeVisible();
  await page.getByRole('heading', { level: 1 }).getByRole('link').click();
  await page.getByRole('button', { name: 'Remove' }).click();
  await page.getByRole('button', { name: 'Remove the project' }).click();
  await expect(page.getByText('No projects yet')).toBeVisible();
  for (const path of ['/p/operator', '/p/operator/releases/v2.0.0']) {
    await page.goBack();
    await expect(page).toHaveURL(emptyServer.url + path);
    await expect(page.getByText('There is no such project here')).toBeVisible();
  }
});

test('one release is not "no changes", Sync and Save confirm, and a deleted tag is marked', async ({
  page,
  emptyServer,
}) => {
  const repository = createRepository({ 'v1.0.0': files(STRING) });
  expect(emptyServer.crdlog('add', repository.path).code).toBe(0);
  await page.goto(emptyServer.url);
  await expect(page.getByRole('region', { name: '1 project' })).toContainText('the first release');

  await openTimeline(page, `${emptyServer.url}/p/widgets`);
  await expect(page.getByText('1 release, so nothing to compare yet')).toBeVisible();
  repository.release('v2.0.0', files(INTEGER));
  repository.release('v1.0.1', { ...files({ ...STRING, maxLength: 3 }) });
  await page.getByRole('button', { name: 'Sync' }).click();
  await expect(page.getByText('Synced. The latest release is v2.0.0.')).toBeVisible();
  const releases = page.getByRole('region', { name: 'Releases' }).getByRole('listitem');
  await expect(releases.filter({ hasText: /^v1\.0\.1/ })).toContainText('tagged after v2.0.0');

  repository.git('tag', '-d', 'v2.0.0');
  await page.getByRole('button', { name: 'Sync' }).click();
  await expect(releases.first()).toContainText(/v2\.0\.0.*tag deleted/);
  await page.goto(emptyServer.url);
  await expect(page.getByRole('region', { name: '1 project' })).not.toContainText('v2.0.0');

  await page.goto(`${emptyServer.url}/p/widgets/releases/v1.0.0?view=sources`);
  await page.getByLabel('Exclude').fill('docs/**');
  await page.getByRole('button', { name: 'Save and read again' }).click();
  await expect(page.getByText('Saved. Every release was read again')).toBeVisible();
});

test('a failed add keeps the form, and says why without flags or raw text', async ({
  page,
  emptyServer,
  expectedErrors,
}) => {
  expectedErrors.push(/400/);
  const { path } = createRepository({ 'v1.0.0': { 'README.md': 'No CRDs.' } }, 'plain');
  const [field, add] = [page.locator('#repo'), page.getByRole('button', { name: 'Add', exact: true })];
  const alert = page.getByRole('main').getByRole('alert');
  await page.goto(emptyServer.url);
  await field.fill(' ');
  await add.click();
  await expect(alert).toContainText('it is empty');
  await field.fill(path);
  await add.click();
  await expect(alert).toContainText('Could not add plain');
  await expect(alert).not.toContainText(/--[a-z]/);
  await expect(field).toHaveValue(path);
});

test('adding a repository again under other globs makes a second project', async ({ page, emptyServer }) => {
  const { path } = createRepository({ 'v1.0.0': { ...files(STRING), 'next/widgets.yaml': widget(object({})) } });
  expect(emptyServer.crdlog('add', path).code).toBe(0);
  await page.goto(emptyServer.url);
  await page.locator('#repo').fill(path);
  await page.locator('summary').click();
  await page.getByLabel('Include').fill('next/**');
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByRole('link', { name: 'widgets-2', exact: true })).toBeVisible();
  await expect(page.locator('#repo')).toHaveValue('');
  await page.goto(`${emptyServer.url}/p/widgets/releases/v1.0.0?view=sources`);
  await expect(page.getByRole('region', { name: 'Source files' })).toContainText('crds/widgets.yaml');
});

test('a token in curly quotes works, and one that cannot be sent locks nothing', async ({ page, expectedErrors }) => {
  expectedErrors.push(/401/);
  const token = 'a-token-for-this-test-only';
  const server = await serveCrdlog([], { env: { CRDLOG_TOKEN: token } });
  try {
    await page.goto(server.url);
    await page.getByRole('button', { name: 'Load the built-in example' }).click();
    await page.getByLabel('Token').fill('a–dash');
    await page.keyboard.press('Enter');
    await expect(page.getByText('A token has only ASCII')).toBeVisible();
    await page.getByLabel('Token').fill(`“${token}”`);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('link', { name: 'example', exact: true })).toBeVisible();
  } finally {
    await page.close();
    await server.stop();
  }
});

test("the timeline's To is in the address, and a copy says so in a word", async ({ page }) => {
  await openTimeline(page, '/p/operator');
  await page.getByRole('button', { name: /^To/ }).click();
  await page.getByRole('option', { name: /v1\.3\.0/ }).click();
  await expect(page).toHaveURL('/p/operator?to=v1.3.0');
  await openTimeline(page, page.url());
  await expect(page.getByRole('link', { name: 'Compare', exact: true }).last()).toHaveAttribute(
    'href',
    /\.\.\.v1\.3\.0$/,
  );

  await page.getByRole('button', { name: 'Share' }).click();
  const copy = page.getByRole('button', { name: 'Copy' }).first();
  await copy.click();
  await expect(copy.locator('[aria-hidden]', { hasText: 'Copied' })).toBeVisible();
});

test('a quick Enter opens the hit of what was just typed, even from a long paste', async ({ page }) => {
  await openTimeline(page, '/p/operator');
  await page.getByLabel('Pre-releases').focus();
  await page.keyboard.press('/');
  await searchBox(page).fill('retries');
  await expect(page.getByRole('option').first()).toContainText('retries');
  await searchBox(page).fill(`${'level=info msg="reconciling" '.repeat(800)} ${TYPE_ERROR}`);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/compare\/v1\.3\.0\.\.\.v2\.0\.0\?.*path=spec\.zones/);
});

test('a script that fails to load leaves the page', async ({ page, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED|chunk/i);
  await openTimeline(page, '/p/operator');
  await page.route('**/_next/static/**', (route) => route.abort());
  await page.keyboard.press('/');
  await expect(page.getByText('Could not open the search')).toBeVisible();
  await expect(page.getByRole('table')).toBeVisible();
});

test('a timeline of many definitions is paged, grouped and filtered', async ({ page, emptyServer }) => {
  const all = Array.from({ length: 60 }, (_, index) =>
    widget(undefined, { group: `g${index % 3}.example.com`, names: { kind: `Item${index}`, plural: `items${index}` } }),
  );
  expect(emptyServer.crdlog('add', createRepository({ 'v1.0.0': { 'crds/all.yaml': all } }).path).code).toBe(0);
  await openTimeline(page, `${emptyServer.url}/p/widgets`);
  const kinds = page.getByRole('table').getByRole('link', { name: /^Item\d+$/ });
  await expect(kinds).toHaveCount(25);
  await expect(page.getByRole('table')).toContainText('g1.example.com');
  await page.getByRole('link', { name: 'Next' }).click();
  await expect(page.getByText('26 to 50 of 60 definitions')).toBeVisible();
  await page.getByLabel('API group').selectOption('g2.example.com');
  await expect(kinds).toHaveCount(20);
  await page.getByLabel('Filter definitions').fill('item5');
  await expect(page).toHaveURL(/q=item5/);
  await page.reload();
  await expect(kinds).toHaveText(['Item5', 'Item50', 'Item53', 'Item56', 'Item59']);
});

test('a page that is left open through an outage comes back by itself', async ({ page, expectedErrors }) => {
  expectedErrors.push(/503/);
  const json = { error: { kind: 'unavailable', message: 'The database is not available just now.' } };
  await page.goto('/p/operator');
  await page.route('**/api/v1/search*', (route) => route.fulfill({ status: 503, json }));
  await expect(page.getByRole('button', { name: 'Sync' })).toBeEnabled();
  await page.keyboard.press('/');
  await searchBox(page).fill('spec');
  await expect(page.getByText(json.error.message)).toBeVisible({ timeout: 20_000 });
  await page.unroute('**/api/v1/search*');
  await expect(page.getByRole('option').first()).toContainText('spec', { timeout: 30_000 });
});
