import { COMPARISON, copyWith, expect, openTree, pasteInto, recordRequests, tab, test } from './widgets';

const MANIFEST = `apiVersion: example.com/v1
kind: Widget
metadata:
  name: confidential
spec:
  # Sized for the busy season.
  disk:
    size: 10Gi
`;

test('pasted manifests get markers and a migration, and no request carries them', async ({ page, context }) => {
  const sent = recordRequests(context);
  await page.goto(`${COMPARISON}?view=check`);
  await expect(page.getByText('never sent anywhere')).toBeVisible();
  await pasteInto(page.locator('.monaco-editor'), MANIFEST);

  const results = page.getByRole('region', { name: 'Results' });
  await expect(results).toContainText('pruned');
  await expect(results.getByRole('button', { name: 'Line 7' })).toBeVisible();
  const middleOf = async (selector: string) => {
    const box = await page.locator(selector).first().boundingBox();
    return box && Math.round(box.y + box.height / 2);
  };
  expect(await middleOf('.squiggly-error')).toBe(await middleOf('.view-line:has-text("disk:")'));

  await expect(page.locator('.monaco-diff-editor .line-insert').first()).toBeVisible();
  expect(await copyWith(page.getByRole('button', { name: 'Copy the result' }))).toBe(
    MANIFEST.replace('disk', 'volume'),
  );

  await tab(page, 'Changes').click();
  await page.getByRole('checkbox', { name: 'Only what my manifests meet' }).click();
  await expect(page.getByRole('list', { name: 'Changes' }).getByRole('link')).toHaveText([/spec\.disk/]);

  await tab(page, 'Check').click();
  await page.getByRole('button', { name: 'Apply to the editor' }).click();
  await expect(results.getByRole('heading').first()).toContainText('Nothing breaks');

  expect(sent.join('\n')).toContain('assets/analysis.js');
  expect([...sent, page.url()].filter((text) => /confidential|10Gi|^POST/.test(text))).toEqual([]);
});

test('the editor completes and explains fields from the target schema', async ({ page }) => {
  await page.goto(`${COMPARISON}?view=check`);
  await pasteInto(page.locator('.monaco-editor'), 'apiVersion: example.com/v1\nkind: Widget\nspec:\n  host: a\n  vol');
  await expect(page.getByRole('region', { name: 'Results' }).getByRole('listitem').first()).toBeVisible();
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('volume');
  await page.keyboard.press('Enter');
  await page.locator('.view-line').getByText('host').hover();
  await expect(page.locator('.monaco-hover').first()).toContainText('The internal name of the widget.');
});

test('one click adds a proof to what is in the editor', async ({ page }) => {
  await page.goto(`${COMPARISON}?view=check`);
  await pasteInto(page.locator('.monaco-editor'), MANIFEST);
  await expect(page.getByText('Kept in this browser')).toBeVisible();
  await openTree(page, `${COMPARISON}?crd=widgets.example.com&path=spec.zones`);
  await page.getByRole('button', { name: 'Open in Check' }).click();
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('must be of type object');
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('confidential');
});
