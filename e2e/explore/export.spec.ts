import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { temporaryFolder, writeFiles } from '../../lib/sources/git/testing/repository';
import { copyWith, row, seriousViolations, tab } from '../compare/widgets';
import { test as base, expect, TYPE_ERROR } from './operator';

const test = base.extend<object, { site: string }>({
  site: [
    async ({ operator }, use) => {
      const root = temporaryFolder();
      expect(operator.crdlog('export', join(root, 'docs/crds'))).toMatchObject({ code: 0 });
      const files = createServer(sirv(root)).listen(0, '127.0.0.1');
      await once(files, 'listening');
      await use(`http://127.0.0.1:${files.address().port}/docs/crds/`);
      files.close();
    },
    { scope: 'worker' },
  ],
});

test('an exported site compares any two releases under a sub-path', async ({ page, site }) => {
  await page.goto(site);
  await page.getByRole('link', { name: 'operator', exact: true }).click();
  await expect(page.getByRole('table')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Sync' })).toBeHidden();
  expect(await seriousViolations(page)).toEqual([]);
  for (const name of ['v1.0.0', 'v2.0.0'])
    await page.getByRole('table').getByRole('link', { name, exact: true }).click();
  await expect(page).toHaveURL(`${site}#/p/operator/compare/v1.0.0...v2.0.0`);
  await expect(row(page, 'spec.legacy')).toBeVisible();

  await tab(page, 'Notes').click();
  const notes = await copyWith(page.getByRole('button', { name: 'Copy as Markdown' }));
  expect(notes).toContain('v1.3.0');
  expect(notes).toContain(`${site}#/p/operator/compare/`);
  await page.goBack();
  await expect(row(page, 'spec.legacy')).toBeVisible();
});

test('its deep links, field history and search work', async ({ page, site }) => {
  await page.goto(`${site}#/p/operator/releases/latest?path=spec.zones`);
  await expect(page).toHaveURL(`${site}#/p/operator/releases/v2.0.0?path=spec.zones`);
  await expect(page.getByRole('region', { name: 'History of spec.zones' }).getByRole('link')).toHaveText([
    'v2.0.0',
    'v1.0.0',
  ]);

  await page.keyboard.press('/');
  await page.getByRole('dialog').getByRole('combobox').fill(TYPE_ERROR);
  await page.getByRole('option', { name: /v2\.0\.0/ }).click();
  await expect(page).toHaveURL(/#\/p\/operator\/compare\/v1\.3\.0\.\.\.v2\.0\.0/);
  await page.reload();
  await expect(row(page, 'spec.zones')).toHaveAttribute('aria-selected', 'true');
});

test('a dropped connection is told as one, and can be tried again', async ({ page, site, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED/);
  await page.context().route('**/data/histories/**', (route) => route.abort());
  await page.goto(`${site}#/p/operator`);
  await expect(page.getByRole('alert')).toContainText('Check the connection');
  await page.context().unroute('**/data/histories/**');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('table')).toBeVisible();
});

test('a project that the site lacks is told as one', async ({ page, site }) => {
  await page.goto(`${site}#/p/operatr`);
  await expect(page.getByText('There is no such project here')).toBeVisible();
  await page.getByRole('link', { name: 'See the projects' }).click();
  await expect(page.getByRole('link', { name: 'operator', exact: true })).toBeVisible();
});

test('an export replaces an earlier one, and nothing else', ({ operator }) => {
  const folder = writeFiles(temporaryFolder(), { CNAME: 'crds.example.com' });
  expect(operator.crdlog('export', folder).code).toBe(0);
  expect(readFileSync(join(folder, 'p/operator/feed.xml'), 'utf8')).toContain('href="../../#/p/operator/compare/');
  writeFiles(folder, { 'data/objects/old.json': '{}' });
  expect(operator.crdlog('export', folder, '--base-url', 'https://crds.example.com').code).toBe(0);
  expect(['CNAME', 'data/objects/old.json'].map((file) => existsSync(join(folder, file)))).toEqual([true, false]);
  expect(readFileSync(join(folder, 'p/operator/feed.xml'), 'utf8')).toContain(
    'https://crds.example.com/#/p/operator/compare/',
  );
  expect(JSON.parse(readFileSync(join(folder, 'data/projects.json'), 'utf8'))).toMatchObject([
    { name: 'operator', source: '' },
  ]);

  const theirs = writeFiles(temporaryFolder(), { 'index.html': 'Mine.' });
  expect(operator.crdlog('export', theirs)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('another folder'),
  });
  expect(readFileSync(join(theirs, 'index.html'), 'utf8')).toBe('Mine.');
});
