import { readFileSync } from 'node:fs';
import { toYaml } from '../../lib/crd/yaml';
import { object, STRING, widget, widgetVersion } from '../../lib/rules/example';
import { createRepository } from '../../lib/sources/git/testing/repository';
import { copyWith, expect, pasteInto, recordRequests, seriousViolations, test } from './widgets';

const crd = (versions: string[], fields = {}) =>
  widget(undefined, {
    versions: versions.map((name, index) =>
      widgetVersion(name, { storage: index === 0 }, object({ size: STRING, ...fields })),
    ),
  });

test('the plan shows its stops, and starts again from pasted CRDs that no request carries', async ({
  page,
  context,
  widgets,
}) => {
  const { path } = createRepository({
    'v1.0.0': { 'crds.yaml': crd(['v1alpha1']) },
    'v1.1.0': { 'crds.yaml': crd(['v1alpha1'], { tier: STRING }) },
    'v2.0.0': { 'crds.yaml': crd(['v1', 'v1alpha1']) },
    'v3.0.0': { 'crds.yaml': crd(['v1']) },
  });
  expect(widgets.crdlog('add', path, '--name', 'stops')).toMatchObject({ code: 0 });
  const sent = recordRequests(context);
  await page.goto('/p/stops/compare/v1.0.0...v3.0.0?view=plan');

  const route = page.getByRole('list', { name: 'Route' }).getByRole('listitem');
  await expect(route).toHaveText([/v1\.0\.0Start/, /skip v1\.1\.0v2\.0\.0Stop/, /v3\.0\.0Target/]);
  await expect(page.getByRole('region', { name: 'To v2.0.0' })).toContainText('The way back closes here');
  const migration = page.getByRole('listitem').filter({ hasText: 'Migrate the stored objects' });
  expect(await copyWith(migration.getByRole('button', { name: 'Copy the commands' }))).toContain(
    '"storedVersions":["v1"]',
  );
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Runbook' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('Stop at `v2.0.0`');
  expect(await seriousViolations(page)).toEqual([]);

  const editor = page.locator('.monaco-editor');
  await pasteInto(editor, 'kind: ConfigMap');
  await expect(page.getByText('This text has no CRD')).toBeVisible();

  const metadata = { name: 'widgets.example.com', labels: { team: 'confidential' } };
  const live = { ...crd(['v1', 'v1alpha1']), metadata, status: { storedVersions: ['v1'] } };
  await pasteInto(editor, toYaml({ apiVersion: 'v1', kind: 'List', items: [live] }));
  await expect(route).toHaveText([/v2\.0\.0Start/, /v3\.0\.0Target/]);
  await expect(page.getByRole('region', { name: 'Starting point' })).toContainText('are those of v2.0.0');
  await expect(migration).toHaveCount(0);
  expect(sent.join('\n')).not.toContain('confidential');
});
