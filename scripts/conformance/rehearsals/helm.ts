import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { dig } from '../../../lib/base/json';
import { toYaml } from '../../../lib/crd/yaml';
import { INTEGER, object, STRING } from '../../../lib/rules/example';
import { scriptsOf } from '../../../lib/rules/procedures/script';
import { type ChartFiles, HelmStage } from '../helm';
import { APPLIES, type Stage } from '../stage';
import { type Rehearsal, specsOf } from './scene';

const small = (stage: Stage): string => toYaml(stage.crd(['v1']));
const grown = (stage: Stage): string => toYaml(stage.crd(['v1'], {}, object({ size: STRING, racks: INTEGER })));
const hasGrown = async (stage: Stage): Promise<boolean> => toYaml(await stage.liveCrd()).includes('racks');

/** Installs the old chart with one object, and gives the block that the report on the upgrade prints. */
async function advice(stage: Stage, id: string, old: ChartFiles, next: ChartFiles): Promise<[HelmStage, string]> {
  const helm = new HelmStage(stage);
  const report = await helm.write(old, next);
  await helm.install();
  await stage.served(stage.crd(['v1']));
  await stage.must(APPLIES.client, stage.object('v1', 'a'));
  const procedures = [
    ...report.findings.flatMap((finding) => finding.procedures ?? []),
    ...(report.skippedByHelm ?? []).flatMap(({ procedure }) => procedure ?? []),
  ];
  const [script = ''] = procedures.filter((procedure) => procedure.id === id).flatMap(scriptsOf);
  expect(script).not.toBe('');
  return [helm, script];
}

const intoCrds = (stage: Stage): ReturnType<typeof advice> =>
  advice(stage, 'keep-from-helm', { 'templates/crd.yaml': small(stage) }, { 'crds/crd.yaml': small(stage) });

export const keepFromHelm: Rehearsal = {
  succeeds: [
    [
      'a CRD that moves to crds/ survives with its objects',
      async (stage) => {
        const [helm, script] = await intoCrds(stage);
        await stage.succeeds(script);
        expect(await helm.upgrade()).toBe('harmless');
        expect(specsOf(await stage.objects('v1'))).toEqual([{ size: 'a' }]);
      },
    ],
  ],
  fails: [
    [
      'the CRD is gone already',
      async (stage) => {
        const [helm, script] = await intoCrds(stage);
        expect(await helm.upgrade()).toBe('deletes');
        await stage.fails(script, 'not found');
      },
    ],
  ],
};

const outOfCrds = (stage: Stage): ReturnType<typeof advice> =>
  advice(stage, 'adopt-into-helm', { 'crds/crd.yaml': small(stage) }, { 'templates/crd.yaml': grown(stage) });

const chartIn = (folder: string): ChartFiles => ({
  [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${folder}\nversion: 1.0.0\n`,
});

export const adoptIntoHelm: Rehearsal = {
  succeeds: [
    [
      'a CRD from crds/',
      async (stage) => {
        const [helm, script] = await outOfCrds(stage);
        expect(await helm.upgrade()).toBe('refuses');
        expect(helm.stderr).toContain(helm.report?.findings[0]?.error);
        Object.assign(stage.env, { RELEASE: stage.id, RELEASE_NAMESPACE: 'default' });
        await stage.succeeds(script);
        expect(await helm.upgrade(), helm.stderr).toBe('harmless');
        expect(await hasGrown(stage)).toBe(true);
      },
    ],
    [
      'a CRD that moves to another chart, after kubectl has edited it',
      async (stage) => {
        const [helm, script] = await advice(
          stage,
          'adopt-into-helm',
          { 'templates/crd.yaml': small(stage) },
          { ...chartIn('defs'), 'defs/templates/crd.yaml': grown(stage) },
        );
        await stage.must(`${APPLIES.server} --force-conflicts`, stage.crd(['v1']));
        Object.assign(stage.env, { RELEASE: `${stage.id}-defs`, RELEASE_NAMESPACE: 'default' });
        const install = `helm upgrade --install ${stage.id}-defs new/defs`;
        expect((await stage.run(install)).stderr).toContain('invalid ownership metadata');
        const [keep] = scriptsOf(
          helm.report?.findings.find(({ rule }) => rule === 'left-helm-templates')?.procedures?.[0] ?? { steps: [] },
        );
        await stage.succeeds(keep);
        await stage.succeeds(script);
        expect(await helm.upgrade()).toBe('harmless');
        expect((await stage.run(install)).stderr).toContain('conflict');
        await stage.must(`${install} --force-conflicts`);
        expect(await hasGrown(stage)).toBe(true);
        expect(specsOf(await stage.objects('v1'))).toEqual([{ size: 'a' }]);
      },
    ],
  ],
  fails: [
    [
      'the release is not named',
      async (stage) => {
        await stage.fails((await outOfCrds(stage))[1], 'RELEASE: export it');
        expect(dig(await stage.liveCrd(), 'metadata', 'labels')).toBeUndefined();
      },
    ],
  ],
};

/** Runs `scene` beside a chart repository on loopback that holds the new chart. */
async function published(stage: Stage, scene: (helm: HelmStage, script: string) => Promise<void>): Promise<void> {
  const nested = (crd: string): ChartFiles => ({
    'charts/defs/Chart.yaml': 'apiVersion: v2\nname: defs\nversion: 0.0.0\n',
    'charts/defs/crds/v1/crd.yaml': crd,
  });
  const [helm, script] = await advice(stage, 'apply-chart-crds', nested(small(stage)), nested(grown(stage)));
  await stage.must('helm package new -d www && helm repo index www');
  const server = createServer(({ url = '' }, response) =>
    response.end(readFileSync(join(stage.folder, 'www', basename(url)))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    await stage.must(`helm repo add acme http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    stage.env.CHART = `acme/${stage.id}`;
    await scene(helm, script);
  } finally {
    server.close();
  }
}

export const applyChartCrds: Rehearsal = {
  succeeds: [
    [
      "a subchart's crds/, which helm upgrade leaves as it was",
      (stage) =>
        published(stage, async (helm, script) => {
          expect(await helm.upgrade()).toBe('harmless');
          expect(await hasGrown(stage)).toBe(false);
          stage.env.CHART_VERSION = '2.0.0';
          await stage.succeeds(script);
          expect(await hasGrown(stage)).toBe(true);
        }),
    ],
  ],
  fails: [
    [
      'there is no such version',
      (stage) =>
        published(stage, async (_, script) => {
          stage.env.CHART_VERSION = '3.0.0';
          await stage.fails(script, 'not found');
        }),
    ],
  ],
};
