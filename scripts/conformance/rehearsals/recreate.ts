import { expect } from 'vitest';
import type { JsonObject } from '../../../lib/base/json';
import { scriptOf, scriptsOf } from '../../../lib/rules/procedures/script';
import { APPLIES, type Stage } from '../stage';
import { advised, BOTH, blocks, type Rehearsal, specsOf, uidsOf } from './scene';

const CLUSTER = { scope: 'Cluster' };

async function populated(stage: Stage, crd = stage.crd(['v1'])): Promise<JsonObject> {
  await stage.install(crd);
  await stage.applyBoth('v1');
  return crd;
}

/** The deletion has to be refused once `hinder` has run, and every object has to stay. */
async function deletesNothing(stage: Stage, error: string, hinder: () => Promise<unknown>): Promise<void> {
  const old = await populated(stage);
  await hinder();
  const before = uidsOf(await stage.objects('v1'));
  const [remove, restore] = blocks('replace-crd', old, stage.crd(['v1'], CLUSTER));
  await stage.fails(remove, error);
  await stage.paste(restore);
  expect(uidsOf(await stage.objects('v1'))).toEqual(before);
}

export const replaceCrd: Rehearsal = {
  succeeds: [
    [
      'the scope and the kind change, and the way back is taken',
      async (stage) => {
        const next = stage.crd(['v2'], { ...CLUSTER, names: { kind: 'WidgetSet', plural: 'widgets' } });
        const replacement = advised('replace-crd', await populated(stage), next);
        const [remove, restore] = scriptsOf(replacement);
        await stage.succeeds(remove);
        await stage.install(next);
        await stage.succeeds(restore);
        expect(specsOf(await stage.objects('v2'))).toEqual(BOTH);
        await stage.must(APPLIES.client, stage.object('v2', 'client', { size: 'edited' }, { kind: 'WidgetSet' }));
        await stage.fails(remove, 'is not the old CRD');
        await stage.succeeds(replacement.wayBack && scriptOf([replacement.wayBack]));
        expect(await stage.objects('v1')).toMatchObject(
          BOTH.map((spec) => ({ spec, metadata: { namespace: 'default' } })),
        );
      },
    ],
    [
      'cluster-wide objects move into a namespace',
      async (stage) => {
        const [remove, restore] = blocks(
          'replace-crd',
          await populated(stage, stage.crd(['v1'], CLUSTER)),
          stage.crd(['v1']),
        );
        await stage.succeeds(remove);
        await stage.install(stage.crd(['v1']));
        await stage.succeeds(restore);
        expect(specsOf(await stage.objects('v1'))).toEqual(BOTH);
      },
    ],
  ],
  fails: [
    [
      'the backup fails, as a webhook is down',
      (stage) =>
        deletesNothing(stage, 'conversion webhook', () => stage.install(stage.crd(['v1', 'v2'], stage.webhookDown))),
    ],
    [
      'two namespaces use one name',
      (stage) =>
        deletesNothing(stage, 'these names: client', () =>
          stage.must('kubectl create -n kube-public -f -', stage.object('v1', 'client')),
        ),
    ],
    [
      'an object has a finalizer',
      (stage) =>
        deletesNothing(stage, 'have finalizers', () =>
          stage.api('PATCH', `/apis/${stage.group}/v1/namespaces/default/widgets/client`, {
            metadata: { finalizers: ['example.com/disk'] },
          }),
        ),
    ],
    [
      'an object changes after the backup',
      async (stage) => {
        const { steps } = advised('replace-crd', await populated(stage), stage.crd(['v1'], CLUSTER));
        await stage.succeeds(scriptOf(steps.slice(0, 2)));
        await stage.applyBoth('v1', { size: 'edited' });
        await stage.fails(scriptOf(steps.slice(2, 4)), 'does not match the cluster');
        expect(await stage.objects('v1')).toHaveLength(2);
      },
    ],
  ],
};

async function renamed(stage: Stage): Promise<{ next: JsonObject; copy: string | undefined }> {
  const next = stage.crd(['v1'], { group: `new.${stage.group}` });
  const [backUp, copy] = blocks('copy-objects', await populated(stage), next);
  await stage.succeeds(backUp);
  return { next, copy };
}

export const copyObjects: Rehearsal = {
  succeeds: [
    [
      'the group is renamed',
      async (stage) => {
        const { next, copy } = await renamed(stage);
        await stage.install(next);
        await stage.succeeds(copy);
        expect(specsOf(await stage.objects('v1', 'widgets', `new.${stage.group}`))).toEqual(BOTH);
        await stage.must(APPLIES.client, {
          ...stage.object('v1', 'client', { size: 'b' }),
          apiVersion: `new.${stage.group}/v1`,
        });
        expect(specsOf(await stage.objects('v1'))).toEqual(BOTH);
      },
    ],
  ],
  fails: [
    [
      'the new CRD is not installed',
      async (stage) => {
        await stage.fails((await renamed(stage)).copy, 'not found');
        expect(specsOf(await stage.objects('v1'))).toEqual(BOTH);
      },
    ],
  ],
};
