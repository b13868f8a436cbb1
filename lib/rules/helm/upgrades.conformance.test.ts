import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { HelmStage } from '../../../scripts/conformance/helm';
import { Stage } from '../../../scripts/conformance/stage';
import { toYaml } from '../../crd/yaml';
import { openSide } from '../../services/sides';
import { object, STRING } from '../example';
import { upgradeCases } from './testing/upgrades';

const noise = (seed) => createHash('sha512').update(String(seed)).digest('hex');
const bulky = (stage, count) => {
  const description = Array.from({ length: count }, (_, i) => noise(i)).join('\n');
  return { 'templates/crd.yaml': toYaml(stage.crd(['v1'], {}, object({ size: { ...STRING, description } }))) };
};

describe.concurrent('the real helm', () => {
  test.for(upgradeCases('').map((upgrade, index) => ({ ...upgrade, index })))('$helm: $title', async ({ index }) => {
    const stage = new Stage();
    const { old, next, values, helm: expected } = upgradeCases(stage.group)[index];
    const helm = new HelmStage(stage);
    const { summary } = await helm.write(old, next, values);
    await helm.install();
    expect(await helm.upgrade(), helm.stderr).toBe(expected);
    expect(summary.breaking > 0).toBe(expected !== 'harmless');
    await stage.clear();
  });

  test('stores about as many bytes as estimated, and refuses a release past the limit', async () => {
    const stage = new Stage();
    const helm = new HelmStage(stage);
    const { findings } = await helm.write(bulky(stage, 3500), bulky(stage, 5000));
    await helm.install();
    const { data } = await stage.api('GET', `/api/v1/namespaces/default/secrets/sh.helm.release.v1.${stage.id}.v1`);
    const [{ storedBytes }] = (await openSide(`${stage.folder}/old`)).snapshot.charts;
    expect(Math.abs(storedBytes / Buffer.from(data.release, 'base64').length - 1)).toBeLessThan(0.03);
    expect(await helm.upgrade()).toBe('refuses');
    expect(findings[0]).toMatchObject({ rule: 'too-large-for-helm', severity: 'breaking' });
    expect(helm.stderr).toContain(findings[0].error);
    await stage.clear();
  });
});
