import { expect } from 'vitest';
import { dig, type JsonObject } from '../../../lib/base/json';
import { procedure } from '../../../lib/rules/procedures/registry';
import type { ReleaseInput } from '../../../lib/rules/procedures/release';
import { scriptsOf } from '../../../lib/rules/procedures/script';
import type { Stage } from '../stage';
import { legacy } from './install';
import type { Rehearsal } from './scene';

async function installing(
  stage: Stage,
  crd: JsonObject,
  rest: Partial<ReleaseInput> = {},
): Promise<string | undefined> {
  const words = [`--repo=${await stage.publish({ 'v1.0.0': [crd] })}`, '--', 'v1.0.0'];
  const input = { crds: [stage.name], words, startsPruning: false, unhooked: [], ...rest };
  return scriptsOf(procedure('install-release', input) ?? { steps: [] })[0];
}

const strategyOf = async (stage: Stage): Promise<unknown> =>
  dig(await stage.liveCrd(), 'spec', 'conversion', 'strategy');

export const installRelease: Rehearsal = {
  succeeds: [
    [
      "the installer's webhook stays until the release drops it, and its next apply meets no conflict",
      async (stage) => {
        await stage.install(stage.crd(['v1'], stage.webhookDown));
        await stage.succeeds(await installing(stage, stage.crd(['v1', 'v2'])));
        expect(await strategyOf(stage)).toBe('Webhook');
        await stage.succeeds(await installing(stage, stage.crd(['v1', 'v2']), { unhooked: [stage.name] }));
        expect(await strategyOf(stage)).toBe('None');
        await stage.install(stage.crd(['v1', 'v2', 'v3'], stage.webhookDown));
      },
    ],
    [
      'a CRD from v1beta1 days starts to prune',
      async (stage) => {
        const { next } = await legacy(stage, {});
        await stage.succeeds(await installing(stage, next, { startsPruning: true }));
        expect(dig(await stage.liveCrd(), 'spec', 'preserveUnknownFields')).toBeUndefined();
      },
    ],
  ],
  fails: [
    [
      'a stored version is missing',
      async (stage) => {
        await stage.install(stage.crd(['v1alpha1']));
        await stage.fails(await installing(stage, stage.crd(['v1'])), 'missing from spec.versions');
      },
    ],
  ],
};

async function verifying(stage: Stage, installed: string[]): Promise<string | undefined> {
  await stage.install(stage.crd(installed));
  return scriptsOf(procedure('verify-release', { crds: [stage.name], versions: ['v2', 'v1'] }) ?? { steps: [] })[0];
}

export const verifyRelease: Rehearsal = {
  succeeds: [['the release is installed', async (stage) => stage.succeeds(await verifying(stage, ['v2', 'v1']))]],
  fails: [
    ['it is not', async (stage) => stage.fails(await verifying(stage, ['v1']), 'should have the versions v2 v1')],
  ],
};
