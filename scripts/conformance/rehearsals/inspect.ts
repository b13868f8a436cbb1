import type { JsonObject } from '../../../lib/base/json';
import { widgetVersion } from '../../../lib/rules/example';
import { procedure } from '../../../lib/rules/procedures/registry';
import { scriptsOf } from '../../../lib/rules/procedures/script';
import { SIZED, type Stage } from '../stage';
import { blocks, type Rehearsal } from './scene';

async function notStored(stage: Stage, ...releases: string[][]): Promise<string | undefined> {
  for (const versions of releases) await stage.install(stage.crd(versions));
  return blocks('check-not-stored', stage.crd(['v1beta1', 'v1']), stage.crd(['v1beta1']))[0];
}

export const checkNotStored: Rehearsal = {
  succeeds: [['it never was', async (stage) => stage.succeeds(await notStored(stage, ['v1beta1', 'v1']))]],
  fails: [
    ['it once was', async (stage) => stage.fails(await notStored(stage, ['v1'], ['v1beta1', 'v1']), 'still lists v1')],
  ],
};

async function converted(stage: Stage, conversion: JsonObject): Promise<string | undefined> {
  await stage.install(stage.crd(['v1']));
  await stage.applyBoth('v1');
  await stage.install(stage.crd(['v1', 'v2'], conversion));
  return blocks('check-conversion', stage.crd(['v1']), stage.crd(['v1', 'v2'], stage.webhookDown))[0];
}

export const checkConversion: Rehearsal = {
  succeeds: [['every version can be read', async (stage) => stage.succeeds(await converted(stage, {}))]],
  fails: [
    [
      'the webhook is down',
      async (stage) => stage.fails(await converted(stage, stage.webhookDown), 'conversion webhook'),
    ],
  ],
};

async function withRightsTo(stage: Stage, resource: string): Promise<string | undefined> {
  const versions = [widgetVersion('v1', { storage: true, subresources: { status: {} } }, SIZED)];
  const next = stage.crd([], { versions });
  await stage.install(next);
  const { KUBECONFIG } = stage.env;
  await stage.actWith([{ apiGroups: [stage.group], resources: [resource], verbs: ['update'] }]);
  Object.assign(stage.env, { KUBECONFIG, CONTROLLER: stage.id });
  return blocks('check-status-rights', stage.crd(['v1']), next)[0];
}

export const checkStatusRights: Rehearsal = {
  succeeds: [
    ['the role has the subresource', async (stage) => stage.succeeds(await withRightsTo(stage, 'widgets/status'))],
  ],
  fails: [['the role lacks it', async (stage) => stage.fails(await withRightsTo(stage, 'widgets'), /^no/)]],
};

const atLeast = ({ name }: Stage, minor: number): string | undefined =>
  scriptsOf(procedure('check-kubernetes', { crds: [name], minor }) ?? { steps: [] })[0];

export const checkKubernetes: Rehearsal = {
  succeeds: [['the cluster is new enough', (stage) => stage.succeeds(atLeast(stage, 25))]],
  fails: [['it is too old', (stage) => stage.fails(atLeast(stage, 99), /runs Kubernetes 1\.\d+/)]],
};
