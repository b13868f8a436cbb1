import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { temporaryFolder } from '../../lib/sources/git/testing/repository';
import { COMPARISON, expect, tab, test } from './widgets';

test('the editors and the worker run in an exported site, under a sub-path', async ({ page, widgets }) => {
  const root = temporaryFolder();
  expect(widgets.crdlog('export', join(root, 'a/b'))).toMatchObject({ code: 0 });
  const files = createServer(sirv(root)).listen(0, '127.0.0.1');
  await once(files, 'listening');

  await page.goto(`http://127.0.0.1:${files.address().port}/a/b/#${COMPARISON}?crd=widgets.example.com&path=spec.disk`);
  await page.getByRole('button', { name: 'Open in Check' }).click();
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('pruned');
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await tab(page, 'YAML').click();
  await expect(page.getByRole('region', { name: 'Definition' }).locator('.line-insert').first()).toBeVisible();
  files.close();
});
