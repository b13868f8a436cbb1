import { toYaml } from '../../lib/crd/yaml';
import { object, STRING, widget } from '../../lib/rules/example';
import { expect, test } from './widgets';

const ruled = (rule: string) =>
  toYaml(widget(object({ namespace: { ...STRING, maxLength: 63 } }, { 'x-kubernetes-validations': [{ rule }] })));

test('the choice of Kubernetes decides whether a pasted CRD installs, and stays in the address', async ({ page }) => {
  const next = ruled("self.namespace != ''");
  const line = next.split('\n').findIndex((text) => text.includes('rule:')) + 1;
  await page.goto('/compare', { waitUntil: 'networkidle' });
  await page.getByLabel('Old definitions').fill(ruled("self.__namespace__ != ''"));
  await page.getByLabel('New definitions').fill(next);
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await page.getByRole('link', { name: 'Install' }).click();
  const install = page.getByRole('region', { name: 'Install' });
  await expect(install).toContainText('It needs Kubernetes 1.32 or later.');

  await page.getByText('Your Kubernetes').click();
  await page.getByRole('link', { name: '1.31' }).click();
  await expect(page.getByRole('heading', { name: '1 breaking change' })).toBeVisible();
  await page.reload();
  await expect(install).toContainText('Kubernetes 1.31 refuses');
  await expect(install).toContainText(`new:${line}`);
});
