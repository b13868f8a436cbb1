import { expect } from 'vitest';
import type { JsonObject } from '../../../lib/base/json';
import { object, STRING, widgetVersion } from '../../../lib/rules/example';
import { APPLIES, SIZED, type Stage } from '../stage';
import { BOTH, blocks, type Rehearsal, specsOf, uidsOf } from './scene';

/** Takes the cluster through `releases`, with objects made in the first. */
async function live(stage: Stage, [first = {}, ...later]: JsonObject[]): Promise<JsonObject[]> {
  await stage.install(first);
  await stage.applyBoth('v1alpha1');
  const objects = await stage.objects('v1alpha1');
  for (const release of later) await stage.install(release);
  return objects;
}

async function upgrades(stage: Stage, releases: JsonObject[]): Promise<void> {
  const before = await live(stage, releases);
  const next = stage.crd(['v1']);
  const [script] = blocks('migrate-storage', releases.at(-1) ?? {}, next, releases.slice(0, -1));
  await stage.succeeds(script);
  expect((await stage.stored(`${stage.group}/`)).map(({ apiVersion }) => apiVersion)).toEqual(
    before.map(() => `${stage.group}/v1`),
  );
  await stage.install(next);
  const after = await stage.objects('v1');
  expect([uidsOf(after), specsOf(after)]).toEqual([uidsOf(before), BOTH]);
  await stage.applyBoth('v1', { size: 'edited' });
}

const named = (kind: string): JsonObject => ({ names: { kind, plural: `${kind.toLowerCase()}s` } });

/** The XRD for which Crossplane makes the CRDs of `Widget` and of its claim, `Order`. */
const xrd = (stage: Stage, versions: string[]): JsonObject => ({
  ...stage.crd([], {
    versions: versions.map((name, index) => widgetVersion(name, { referenceable: index === 0 }, SIZED)),
    claimNames: { kind: 'Order', plural: 'orders' },
  }),
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'CompositeResourceDefinition',
});

export const migrateStorage: Rehearsal = {
  succeeds: [
    [
      'the release already stores the new version',
      (stage) => upgrades(stage, [stage.crd(['v1alpha1']), stage.crd(['v1', 'v1alpha1'])]),
    ],
    ['storage is switched in place', (stage) => upgrades(stage, [stage.crd(['v1alpha1', 'v1'])])],
    ['no release has both versions', (stage) => upgrades(stage, [stage.crd(['v1alpha1'])])],
    [
      'several CRDs at once, one without objects and one cluster-wide, and then once more',
      async (stage) => {
        const release = (versions: string[]): JsonObject[] => [
          stage.crd(versions, { scope: 'Cluster' }),
          stage.crd(versions, named('Gadget')),
        ];
        await live(stage, release(['v1alpha1', 'v1']));
        const [script] = blocks('migrate-storage', release(['v1alpha1', 'v1']), release(['v1']));
        await stage.succeeds(script);
        await stage.succeeds(script);
        for (const crd of release(['v1'])) await stage.install(crd);
        await stage.applyBoth('v1', { size: 'edited' });
      },
    ],
    [
      "an XRD's claims are migrated too, once Crossplane has switched both CRDs",
      async (stage) => {
        const [script] = blocks('migrate-storage', xrd(stage, ['v1alpha1', 'v1']), xrd(stage, ['v1']));
        await live(stage, [stage.crd(['v1alpha1', 'v1']), stage.crd(['v1alpha1', 'v1'], named('Order'))]);
        await stage.must(APPLIES.server, stage.object('v1alpha1', 'claim', { size: 'a' }, { kind: 'Order' }));
        await stage.fails(script, 'is not stored as v1');
        for (const kind of ['Widget', 'Order']) await stage.install(stage.crd(['v1', 'v1alpha1'], named(kind)));
        await stage.succeeds(script);
        expect(await stage.storedVersions(`orders.${stage.group}`)).toEqual(['v1']);
        expect(await stage.stored(`${stage.group}/orders/`)).toMatchObject([{ apiVersion: `${stage.group}/v1` }]);
      },
    ],
  ],
  fails: [
    [
      'the conversion webhook is down',
      async (stage) => {
        const releases = [stage.crd(['v1alpha1']), stage.crd(['v1', 'v1alpha1'], stage.webhookDown)];
        await live(stage, releases);
        const [script] = blocks('migrate-storage', releases[1] ?? {}, stage.crd(['v1'], stage.webhookDown), releases);
        await stage.fails(script, 'conversion webhook');
        expect(await stage.storedVersions()).toEqual(['v1alpha1', 'v1']);
        expect(specsOf(await stage.objects('v1alpha1'))).toEqual(BOTH);
      },
    ],
    [
      'an object lacks what the new version requires, and storage is not switched',
      async (stage) => {
        // Ratcheting spares no object that has keys which its schema does not name.
        const spec = (required: string[]): JsonObject =>
          object(
            { size: STRING, config: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
            { required },
          );
        const versions = [
          widgetVersion('v1alpha1', { storage: true }, spec([])),
          widgetVersion('v1', {}, spec(['size'])),
        ];
        const old = stage.crd([], { versions });
        await stage.install(old);
        await stage.must(APPLIES.client, stage.object('v1alpha1', 'a', { config: { key: 'a' } }));
        await stage.fails(blocks('migrate-storage', old, stage.crd(['v1']))[0], 'spec.size: Required value');
        expect(await stage.storedVersions()).toEqual(['v1alpha1']);
      },
    ],
    [
      'the rewrite is refused',
      async (stage) => {
        const releases = [stage.crd(['v1alpha1']), stage.crd(['v1', 'v1alpha1'])];
        await live(stage, releases);
        await stage.actWith([
          { apiGroups: [stage.group], resources: ['*'], verbs: ['get', 'list'] },
          { apiGroups: ['apiextensions.k8s.io'], resources: ['*'], verbs: ['*'] },
        ]);
        await stage.fails(blocks('migrate-storage', releases[1] ?? {}, stage.crd(['v1']), releases)[0], 'cannot patch');
        expect(await stage.storedVersions()).toEqual(['v1alpha1', 'v1']);
      },
    ],
  ],
};

async function servedVersionGoes(stage: Stage): Promise<string | undefined> {
  await live(stage, [stage.crd(['v1', 'v1alpha1'])]);
  return blocks('relabel-owners', stage.crd(['v1', 'v1alpha1']), stage.crd(['v1']))[0];
}

export const relabelOwners: Rehearsal = {
  succeeds: [
    [
      'server-side apply, which the removal breaks, works again',
      async (stage) => {
        const script = await servedVersionGoes(stage);
        // Two entries of one manager, which become equal.
        for (const version of ['v1', 'v1alpha1'])
          await stage.api('PATCH', `/apis/${stage.group}/${version}/namespaces/default/widgets/server`, {
            metadata: { labels: { [version]: 'a' } },
          });
        await stage.install(stage.crd(['v1']));
        expect((await stage.run(APPLIES.server, stage.object('v1', 'server'))).stderr).toContain(
          'invalid group/version',
        );
        await stage.succeeds(script);
        await stage.applyBoth('v1', { size: 'edited' });
      },
    ],
  ],
  fails: [
    [
      'the user may only read',
      async (stage) => {
        const script = await servedVersionGoes(stage);
        await stage.readOnly();
        await stage.fails(script, 'cannot patch');
      },
    ],
  ],
};

export const backUp: Rehearsal = {
  succeeds: [
    [
      'a field that the preferred version lacks is saved',
      async (stage) => {
        const versions = [
          widgetVersion('v1alpha1', { storage: true }, object({ tier: STRING })),
          widgetVersion('v1', {}, SIZED),
        ];
        const crd = stage.crd([], { versions });
        await stage.install(crd);
        await stage.must(APPLIES.client, stage.object('v1alpha1', 'a', { tier: 'gold' }));
        await stage.succeeds(blocks('back-up', crd, [])[0]);
        expect(await stage.must(`cat crdlog-backup/${stage.name}/v1alpha1.yaml`)).toContain('tier: gold');
      },
    ],
  ],
  fails: [
    [
      'the last good backup stays',
      async (stage) => {
        const [script] = blocks('back-up', stage.crd(['v1alpha1']), []);
        await live(stage, [stage.crd(['v1alpha1'])]);
        await stage.succeeds(script);
        await stage.install(stage.crd(['v1', 'v1alpha1'], stage.webhookDown));
        await stage.fails(script, 'conversion webhook');
        expect(await stage.must(`cat crdlog-backup/${stage.name}/v1alpha1.yaml`)).toContain('size: server');
      },
    ],
  ],
};
