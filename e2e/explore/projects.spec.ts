import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Page } from '@playwright/test';
import { serveCrdlog } from '../../lib/cli/testing/processes';
import { object, STRING, widget } from '../../lib/rules/example';
import { createRepository } from '../../lib/sources/git/testing/repository';
import { createOperator, expect, test } from './operator';

async function add(page: Page, repo: string): Promise<void> {
  await page.getByLabel('Add a repository').fill(repo);
  await page.getByRole('button', { name: 'Add', exact: true }).click();
}

// Before its server stops, or a request under way would fail and be logged.
test.afterEach(({ page }) => page.close());

test('a repository is added, synced, narrowed and removed', async ({ page, emptyServer }) => {
  const repository = createOperator();
  await page.goto(emptyServer.url);
  await add(page, repository.path);
  await page.getByRole('link', { name: 'operator', exact: true }).click();
  await expect(page.getByText('7 releases, 2 with breaking changes')).toBeVisible();

  const crd = widget(object({ name: STRING }));
  repository.release('v3.0.0', { 'config/crd/widgets.yaml': crd, 'other/widgets.yaml': crd });
  await page.getByRole('button', { name: 'Sync' }).click();
  await page.getByRole('region', { name: 'Releases' }).getByRole('link', { name: 'v3.0.0', exact: true }).click();

  await page.getByRole('link', { name: 'Sources' }).click();
  const sources = page.getByRole('region', { name: 'Source files' });
  await expect(sources).toContainText('config/crd/widgets.yaml');
  await page.getByLabel('Exclude').fill('config/**');
  await page.getByRole('button', { name: 'Save and read again' }).click();
  await expect(sources).toContainText('other/widgets.yaml');

  await page.getByRole('heading', { level: 1 }).getByRole('link').click();
  await page.getByRole('button', { name: 'Remove' }).click();
  await page.getByRole('button', { name: 'Remove the project' }).click();
  await expect(page.getByText('No projects yet')).toBeVisible();
});

test('another tag series is offered, and becomes a project of its own', async ({ page, emptyServer }) => {
  const files = { 'crds/widgets.yaml': widget(object({ name: STRING })) };
  const { path } = createRepository({ 'v1.0.0': files, 'helm-chart-0.1.0': files, 'helm-chart-0.2.0': files });
  expect(emptyServer.crdlog('add', path).code).toBe(0);
  await page.goto(`${emptyServer.url}/p/widgets`);
  await page.getByRole('button', { name: 'helm-chart-*' }).click();
  await page.getByRole('link', { name: 'helm-chart-*' }).click();
  await expect(page.getByRole('region', { name: 'Releases' })).toContainText('helm-chart-0.2.0');
});

test('the list is grouped by API group, and keeps that while it is filtered', async ({ page, emptyServer }) => {
  const crd = JSON.stringify(widget(object({ name: STRING })));
  await page.goto(`${emptyServer.url}/?by=group`);
  for (const [name, group] of Object.entries({ first: 'zeta.io', second: 'alpha.io', third: 'zeta.io' })) {
    await add(page, createRepository({ 'v1.0.0': { 'crd.json': crd.replaceAll('example.com', group) } }, name).path);
    await expect(page.getByRole('link', { name, exact: true })).toBeVisible();
  }
  const outline = page.getByRole('region', { name: /\d projects?/ }).locator('h3, li a.font-semibold');
  await expect(outline).toHaveText(['alpha.io', 'second', 'zeta.io', 'first', 'third']);
  await page.getByRole('searchbox', { name: /Filter by name/ }).fill('thi');
  await expect(outline).toHaveText(['zeta.io', 'third']);
  await page.getByRole('button', { name: 'By name' }).click();
  await expect(outline).toHaveText(['third']);
});

test('a repository that cannot be used says why', async ({ page, emptyServer }) => {
  await page.goto(emptyServer.url);
  await add(page, createRepository({ 'v1.0.0': { 'README.md': 'No CRDs.' } }, 'plain').path);
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/Could not add plain.*release assets/);
});

test('an ingest shows its progress and can be cancelled', async ({ page, emptyServer }) => {
  const silent = createServer(() => {}).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  try {
    await page.goto(emptyServer.url);
    await add(page, `http://127.0.0.1:${silent.address().port}/slow.git`);
    await expect(page.getByRole('progressbar', { name: 'Adding slow' })).toBeVisible();
    await expect(page.getByText('Fetching the repository')).toBeVisible();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await expect(page.getByText('No projects yet')).toBeVisible();
  } finally {
    silent.close().closeAllConnections();
  }
});

test('a long queue folds into one line above the projects, and an own add stays in sight', async ({
  page,
  emptyServer,
}) => {
  const silent = createServer(() => {}).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  const remote = (name) => `http://127.0.0.1:${silent.address().port}/${name}.git`;
  try {
    expect(emptyServer.crdlog('add', createOperator().path).code).toBe(0);
    for (let i = 0; i < 12; i++)
      await expect(
        await page.request.post(`${emptyServer.url}/api/v1/projects`, { data: { repo: remote(`slow${i}`) } }),
      ).toBeOK();
    await page.goto(emptyServer.url);
    const queue = page.locator('summary', { hasText: 'ingests' });
    await expect(queue).toHaveText('12 ingests 2 running, 10 waiting');
    await expect(page.getByRole('link', { name: 'operator', exact: true })).toBeInViewport();

    await add(page, remote('mine'));
    await expect(page.getByRole('progressbar')).toHaveAccessibleName('Adding mine');
    await expect(queue).toHaveText('12 other ingests 2 running, 10 waiting');
    await queue.click();
    await expect(page.getByRole('progressbar')).toHaveCount(13);
    await page.getByRole('button', { name: 'Cancel' }).last().click();
    await expect(queue).toHaveText('11 other ingests 2 running, 9 waiting');
  } finally {
    silent.close().closeAllConnections();
  }
});

test('a server with a token asks for it, and then loads the built-in example', async ({ page, expectedErrors }) => {
  expectedErrors.push(/401/);
  const token = 'a-token-for-this-test-only';
  const server = await serveCrdlog([], { env: { CRDLOG_TOKEN: token } });
  try {
    await page.goto(server.url);
    await page.getByRole('button', { name: 'Load the built-in example' }).click();
    await page.getByLabel('Token').fill('wrong');
    await page.keyboard.press('Enter');
    await expect(page.getByText('did not accept that token')).toBeVisible();
    await page.getByLabel('Token').fill(token);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('link', { name: 'example', exact: true })).toBeVisible();
  } finally {
    await page.close();
    await server.stop();
  }
});
