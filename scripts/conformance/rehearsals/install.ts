import { expect } from 'vitest';
import { dig, type JsonObject } from '../../../lib/base/json';
import { INTEGER, object, STRING } from '../../../lib/rules/example';
import { APPLIES, type Stage } from '../stage';
import { blocks, type Rehearsal, specsOf } from './scene';

async function grown(stage: Stage): Promise<{ next: JsonObject; script: string | undefined }> {
  const next = stage.crd(['v1'], {}, object({ size: { ...STRING, description: 'Long. '.repeat(50_000) } }));
  await stage.must(APPLIES.client, stage.crd(['v1']));
  return { next, script: blocks('apply-server-side', stage.crd(['v1']), next)[0] };
}

export const applyServerSide: Rehearsal = {
  succeeds: [
    [
      'a CRD that client-side apply refuses',
      async (stage) => {
        const { next, script } = await grown(stage);
        expect((await stage.run(APPLIES.client, next)).stderr).toContain('Too long');
        stage.env.NEW_CRDS = stage.write('new crds.json', next);
        await stage.succeeds(script);
        expect(dig(await stage.liveCrd(), 'metadata', 'generation')).toBe(2);
      },
    ],
  ],
  fails: [['the CRDs are not named', async (stage) => stage.fails((await grown(stage)).script, 'NEW_CRDS: export it')]],
};

/** No server of today creates a CRD with `preserveUnknownFields: true`, but each keeps one that it finds in etcd. */
export async function legacy(
  stage: Stage,
  spec: JsonObject,
): Promise<{ next: JsonObject; script: string | undefined }> {
  const key = `apiextensions.k8s.io/customresourcedefinitions/${stage.name}`;
  await stage.install(stage.crd(['v1']));
  const [stored = {}] = await stage.stored(key);
  await stage.store([[key, { ...stored, spec: { ...(stored.spec as JsonObject), preserveUnknownFields: true } }]]);
  await stage.served(stage.crd(['v1']));
  await stage.must('kubectl create --validate=false -f -', stage.object('v1', 'a', spec));
  const next = stage.crd(['v1'], {}, object({ size: STRING, racks: { ...INTEGER, default: 2 } }));
  stage.env.NEW_CRDS = stage.write('new.json', next);
  const old = { ...stage.crd(['v1']), apiVersion: 'apiextensions.k8s.io/v1beta1' };
  return { next, script: blocks('start-pruning', old, next)[0] };
}

export const startPruning: Rehearsal = {
  succeeds: [
    [
      'a value that only the new schema names survives',
      async (stage) => {
        const { next, script } = await legacy(stage, { racks: 3 });
        expect((await stage.run(APPLIES.client, next)).stderr).toContain(
          'spec.preserveUnknownFields: Invalid value: true: must be false in order to use defaults in the schema',
        );
        await stage.succeeds(script);
        await stage.served(next);
        expect(dig(await stage.liveCrd(), 'spec', 'preserveUnknownFields')).toBeUndefined();
        expect(specsOf(await stage.objects('v1'))).toEqual([{ racks: 3 }]);
      },
    ],
  ],
  fails: [
    [
      'an object has a value that would be dropped',
      async (stage) => {
        await stage.fails((await legacy(stage, { colour: 'red' })).script, 'spec.colour');
        expect(specsOf(await stage.objects('v1'))).toEqual([{ colour: 'red' }]);
      },
    ],
  ],
};

async function retyped(stage: Stage): Promise<string | undefined> {
  const sized = (size: JsonObject): JsonObject => stage.crd(['v1'], {}, object({ size }, { required: ['size'] }));
  await stage.install(sized(STRING));
  await stage.applyBoth('v1');
  const next = sized(object({ litres: INTEGER }));
  const items = Object.keys(APPLIES).map((name) => stage.object('v1', name, { size: { litres: 1 } }));
  stage.env.NEW_CRDS = stage.write('new.json', next);
  stage.env.MANIFESTS = stage.write('manifests.json', { apiVersion: 'v1', kind: 'List', items });
  return blocks('retype-field', sized(STRING), next)[0];
}

export const retypeField: Rehearsal = {
  succeeds: [
    [
      'a required string becomes an object',
      async (stage) => {
        await stage.succeeds(await retyped(stage));
        expect(specsOf(await stage.objects('v1'))).toEqual([{ size: { litres: 1 } }, { size: { litres: 1 } }]);
        await stage.applyBoth('v1', { size: { litres: 1 } });
      },
    ],
  ],
  fails: [
    [
      'the CRD stays when the backup fails',
      async (stage) => {
        const script = await retyped(stage);
        await stage.actWith([{ apiGroups: ['apiextensions.k8s.io'], resources: ['*'], verbs: ['*'] }]);
        await stage.fails(script, 'cannot list');
        expect(dig(await stage.liveCrd(), 'metadata', 'generation')).toBe(1);
      },
    ],
  ],
};
