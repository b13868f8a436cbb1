import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { serveCrdlog, type TestServer } from '../../lib/cli/testing/processes';
import { plainText } from '../../lib/history/describe';
import { INTEGER, object, STRING, widget, widgetVersion } from '../../lib/rules/example';
import { createRepository, temporaryFolder, writeFiles } from '../../lib/sources/git/testing/repository';
import { test as base, expect } from '../support/fixtures';
import { copyWith, pasteInto } from './widgets';

const count = { ...INTEGER, description: 'How many copies of the widget run at once.' };
const drain = 'How long the controller spends on draining a widget.';
const first = object({ replica: count, drainTimeout: { ...STRING, description: drain }, zone: STRING });
const second = object({ replicas: count, drainTimeout: { ...STRING, description: drain }, zone: STRING });
const third = object({ replicas: count, drainTimeoutSeconds: { ...INTEGER, description: drain }, zone: STRING });
const bothVersions = widget(undefined, {
  versions: [widgetVersion('v1', { deprecated: true }, second), widgetVersion('v2', { storage: true }, third)],
  conversion: { strategy: 'Webhook' },
});

const test = base.extend<object, { operator: TestServer }>({
  operator: [
    async ({ browserName: _ }, use) => {
      // The group and a field are renamed before the releases that the page compares.
      const { path } = createRepository({
        'v1.0.0': { 'crds/widgets.yaml': widget(first, { group: 'widgets.example.org' }) },
        'v1.1.0': { 'crds/widgets.yaml': widget(first) },
        'v1.2.0': { 'crds/widgets.yaml': widget(second) },
        'v2.0.0': { 'crds/widgets.yaml': bothVersions },
      });
      const server = await serveCrdlog();
      expect(server.crdlog('add', path, '--name', 'operator')).toMatchObject({ code: 0 });
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  baseURL: ({ operator }, use) => use(operator.url),
});

const CHECK = '/p/operator/compare/v1.2.0...v2.0.0?view=check';

const manifest = (spec: string, apiVersion = 'example.com/v1', name = 'a'): string =>
  `apiVersion: ${apiVersion}\nkind: Widget\nmetadata:\n  name: ${name}\nspec:\n  ${spec}\n`;

const results = (page: Page): Locator => page.getByRole('region', { name: 'Results' });
const migration = (page: Page): Locator => page.getByRole('region', { name: 'Migration' });
const editor = (page: Page): Locator => page.locator('.monaco-editor').first();
const migrated = (page: Page): Promise<string> => copyWith(page.getByRole('button', { name: 'Copy the result' }));

const openFiles = (page: Page, files: Record<string, string>): Promise<void> =>
  page
    .getByLabel('Open files')
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/yaml', buffer: Buffer.from(text) })),
    );

async function paste(page: Page, text: string, url = CHECK): Promise<void> {
  await page.goto(url);
  await pasteInto(editor(page), text);
}

test('the page and the CLI say and write the same, with what earlier releases knew', async ({ page, operator }) => {
  const text = [
    manifest('zone: east', 'widgets.example.org/v1', 'retired-group'),
    manifest('replica: 2 # two', undefined, 'moved-earlier'),
    manifest('zone: east', undefined, 'misspelt-kind').replace('Widget', 'Wigdet'),
    manifest('drainTimeout: 1m', undefined, 'fine'),
  ].join('---\n');
  const file = join(writeFiles(temporaryFolder(), { 'all.yaml': text }), 'all.yaml');
  const cli = (...args: string[]) =>
    JSON.parse(
      operator.crdlog(
        'check',
        '--repo',
        'operator',
        '--from',
        'v1.2.0',
        '--to',
        'v2.0.0',
        file,
        '--format',
        'json',
        ...args,
      ).stdout,
    );
  const report = cli();
  expect(report.results.map(({ verdict }) => verdict)).toEqual(['rejected', 'pruned', 'rejected', 'ok']);

  await paste(page, text);
  await expect(results(page).getByRole('heading')).toHaveText('3 of 4 manifests break at v2.0.0');
  for (const { name, verdict, issues } of report.results) {
    const item = results(page)
      .getByRole('listitem')
      .filter({ hasText: `et${name}` });
    await expect(item).toContainText(verdict);
    for (const { line, message, hint } of issues) {
      await expect(item).toContainText(`Line ${line}${message}`);
      await expect(item).toContainText(plainText(hint));
    }
  }
  expect(report.highestRelease).toBeNull();
  await expect(results(page)).toContainText('No release takes them all');

  const onPage = await migrated(page);
  cli('--fix', '--write');
  expect(onPage).toContain('replicas: 2 # two');
  expect(onPage).toBe(readFileSync(file, 'utf8'));
});

test('it names the highest release, and keeps the manifests through a reload and a change of releases', async ({
  page,
}) => {
  await paste(page, manifest('replica: 2'));
  await expect(results(page)).toContainText('The highest release that takes them all as they are is v1.1.0');
  await page.reload();
  await expect(results(page)).toContainText('1 of 1 manifest breaks at v2.0.0');
  await page.goto('/p/operator/compare/v1.0.0...v1.1.0?view=check');
  await expect(results(page)).toContainText('Nothing breaks at v1.1.0');
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect(results(page)).toContainText('Will your manifests survive');
});

test('a chosen API version is migrated to and kept in the address, and applying it can be undone', async ({ page }) => {
  await paste(page, manifest('drainTimeout: 1m'));
  await expect(results(page)).toContainText('example.com/v1 is deprecated, and example.com/v2 replaces it');
  await migration(page).getByRole('button', { name: 'v2', exact: true }).click();
  await expect(page).toHaveURL(/migrate=v2/);
  expect(await migrated(page)).toBe(manifest('drainTimeoutSeconds: 60', 'example.com/v2'));

  await page.getByRole('button', { name: 'Apply to the editor' }).click();
  await expect(editor(page)).toContainText('drainTimeoutSeconds');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(editor(page)).toContainText('drainTimeout: 1m');
});

test('beside a report on two API versions, it checks the move between them', async ({ page }) => {
  const url = '/p/operator/compare/v2.0.0...v2.0.0?crd=widgets.example.com&version=v1&against=v2&view=check';
  await paste(page, manifest('drainTimeout: 1m'), url);
  await expect(results(page).getByRole('heading')).toHaveText('1 of 1 manifest breaks as v2');
  await expect(results(page)).toContainText('caused by the change to v2');
  expect(await migrated(page)).toBe(manifest('drainTimeoutSeconds: 60', 'example.com/v2'));
});

test('a document that cannot be read is part of the count, and a repeated key is a warning', async ({ page }) => {
  await paste(page, [manifest('replica: 1'), manifest('zone: a\n  zone: b'), 'kind: [Widget\n'].join('---\n'));
  await expect(results(page)).toContainText('1 unreadable');
  await expect(results(page)).toContainText('Duplicate key zone');
  await expect(migration(page)).toContainText('2 of 3 documents ok, 1 could not be read');
});

test('a typo in a new version is not blamed on the upgrade, and Helm’s notes are no field', async ({ page }) => {
  await paste(page, `---\n# Source: a/w.yaml\n${manifest('zoen: east', 'example.com/v2')}\nNOTES:\nThank you.\n`);
  await expect(results(page)).toContainText('Did you mean zone?');
  await expect(results(page)).not.toContainText(/caused by|NOTES/);
});

test('opened files stay apart, each with its own lines, beside what was pasted', async ({ page }) => {
  await paste(page, manifest('zone: typed'));
  await openFiles(page, { 'one.yaml': manifest('zone: east'), 'two.yaml': manifest('replica: 2', undefined, 'b') });
  await expect(page.getByRole('list', { name: 'Files', exact: true }).getByRole('listitem')).toHaveText([
    'pasted.yaml',
    'one.yaml',
    'two.yaml',
  ]);
  await expect(editor(page)).toContainText('zone: east');
  await results(page)
    .getByRole('listitem')
    .filter({ hasText: 'two.yaml' })
    .getByRole('button', { name: 'Line 6' })
    .click();
  await expect(editor(page)).toContainText('replica: 2');

  const download = page.waitForEvent('download');
  await migration(page).getByRole('button', { name: 'Download' }).click();
  expect((await download).suggestedFilename()).toBe('two.yaml');
  expect(await migrated(page)).toBe(manifest('replicas: 2', undefined, 'b'));

  await page.getByRole('button', { name: 'Close two.yaml' }).click();
  await expect(results(page).getByRole('heading')).toHaveText('Nothing breaks at v2.0.0');
});

test('long lists can be read to their end', async ({ page }) => {
  await page.goto(CHECK);
  await expect(editor(page)).toBeVisible();
  const many = Array.from({ length: 120 }, (_, index) => manifest('replica: 2', undefined, `w${index}`));
  await openFiles(page, { 'many.yaml': many.join('---\n') });
  for (const region of [results(page), migration(page)]) {
    await expect(region).toContainText('w19');
    await expect(region.getByText(/^w119\b/)).toHaveCount(0);
    await region.getByRole('button', { name: 'Show all 120' }).click();
    await expect(region.getByText(/^w119\b/)).toHaveCount(1);
  }
});
