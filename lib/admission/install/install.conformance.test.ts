import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Cluster } from '../../../scripts/conformance/cluster';
import { findApiserver, findPrograms } from '../../../scripts/conformance/programs';
import { dig, type JsonObject, toJson } from '../../base/json';
import { toDefinition } from '../../crd/definition';
import { FEATURES } from '../features';
import { type Kubernetes, minorOf, NEWEST_MINOR } from '../kubernetes';
import { CrdServer, disagreement } from '../testing/crd-server';
import { dice } from '../testing/dice';
import { COST_CASES, FEATURE_CASES } from '../testing/feature-cases';
import { crdOf, mutants, ruledCrds } from '../testing/generate-crds';
import { specSchemas } from '../testing/generate-schemas';
import { mutated } from '../testing/mutations';
import { draw, SEED } from '../testing/server';
import { boundsFor, withBounds } from './bounds';
import { serverMessage } from './fault';
import { floorOf } from './floors';
import { laterKeys, valueAt, withValue } from './older';
import { validateCrd } from './validate';

const CRDS = Number(process.env.CONFORMANCE_CRDS);
const VERSIONS = String(process.env.CONFORMANCE_KUBERNETES).split(',') as Kubernetes[];
const limit = pLimit(4);

const shortest = (texts: string[]) => texts.sort((a, b) => a.length - b.length).slice(0, 3);

describe.each(VERSIONS)('kube-apiserver %s', (kubernetes) => {
  const minor = minorOf(kubernetes);
  const isNewest = minor === NEWEST_MINOR;
  let cluster: Cluster | undefined;
  let server: CrdServer;

  beforeAll(async () => {
    cluster = isNewest ? undefined : new Cluster({ ...findPrograms(), apiserver: findApiserver(kubernetes) }, minor);
    server = new CrdServer((await cluster?.start()) ?? process.env);
  }, 0);
  afterAll(() => cluster?.stop());

  /** Whether the server takes a CRD and keeps all of it. */
  async function takesWhole(crd: JsonObject) {
    const { ok, body } = await server.create(crd);
    return ok && laterKeys(crd).every(({ at }) => valueAt(body, at) !== undefined);
  }

  test.each(Object.entries(FEATURE_CASES))('takes %s from its floor on, and not before', async (feature, crds) => {
    const { since } = FEATURES[feature];
    for (const crd of crds) {
      expect(await takesWhole(crd), toJson(crd)).toBe(minor >= since);
      if (feature !== 'deprecation') expect(floorOf(toDefinition(crd))).toBe(since);
    }
  });

  test.each(COST_CASES)('finds a rule affordable from 1.%i on, and not just before', async (since, crd) => {
    expect(floorOf(toDefinition(crd))).toBe(since);
    const model = validateCrd(crd, { kubernetes });
    expect(disagreement(model, await server.create(crd), false)).toBeUndefined();
    if (minor >= since - 1) expect(model.faults.length === 0).toBe(minor >= since);
  });

  test('gives generated CRDs the verdict of the model', async () => {
    const count = isNewest ? CRDS : Math.ceil(CRDS / 2);
    const ruled = minor >= FEATURES.rules.since ? Math.floor(count * 0.4) : 0;
    const crds = [...draw(mutants(minor <= 21), count - ruled), ...(ruled ? draw(ruledCrds(kubernetes), ruled) : [])];
    const tally = { accepted: 0, refused: 0, otherWords: 0, bounded: 0 };
    const disagreements: string[] = [];

    async function judge(crd: JsonObject) {
      const [model, reply] = [validateCrd(crd, { kubernetes }), await server.create(crd)];
      const about = disagreement(model, reply, isNewest);
      tally[reply.ok ? 'accepted' : 'refused']++;
      if (about === 'wording') tally.otherWords++;
      else if (about)
        disagreements.push(toJson({ about, model: model.faults.map(serverMessage), server: reply.errors, crd }));
      if (model.faults.length === 0 || model.faults.some(({ stage }) => stage !== 'cost') || model.schemas.length > 1)
        return;

      const [{ value, costed, places }] = model.schemas;
      const bounds = boundsFor(value, costed, minor)([]);
      if (!bounds) return;
      const cured = places.reduce((one, at) => withValue(one, at, withBounds(value, bounds)), crd);
      const { errors } = await server.create(cured);
      tally.bounded++;
      if (errors.length) disagreements.push(toJson({ about: 'bounds', bounds, server: errors, crd }));
    }

    await Promise.all(crds.map((crd) => limit(judge, crd)));
    console.log(`${kubernetes}, seed ${SEED}: ${toJson(tally)}, ${disagreements.length} disagreements`);
    expect(shortest(disagreements)).toEqual([]);
    expect(Math.min(tally.accepted, tally.refused)).toBeGreaterThan(count / 5);
    // Of several faults, the server may name another one than the model.
    expect(tally.otherWords).toBeLessThan(tally.refused / 10);
    if (ruled) expect(tally.bounded).toBeGreaterThan(ruled / 10);
  });

  test('gives updates the verdict of the model', async () => {
    const count = Math.ceil(CRDS / 100);
    const rolls = draw(dice, count);
    const tally = { accepted: 0, refused: 0 };
    const disagreements: string[] = [];

    async function judge(spec: JsonObject, index: number) {
      const group = `update-${SEED}-${index}.example.com`;
      const named = { ...crdOf(spec), metadata: { name: `widgets.${group}` } };
      const previous = withValue(named, ['spec', 'group'], group);
      await server.whileInstalled(previous, async (update) => {
        // Up to 1.21 the server garbles an update that has a null in an enum.
        const edits = Array.from({ length: 15 }, () => mutated(previous, rolls[index])).filter(
          (one) => minor > 21 || !toJson(one).includes('"enum":[null]'),
        );
        const fixed = [
          withValue(previous, ['spec', 'scope'], 'Cluster'),
          withValue(previous, ['spec', 'names', 'kind'], 'Gadget'),
          withValue(previous, ['spec', 'versions', 0, 'name'], 'v2'),
          withValue(previous, ['spec', 'conversion'], {
            strategy: 'Webhook',
            webhook: { conversionReviewVersions: ['v1'], clientConfig: { url: 'https://127.0.0.1', caBundle: 'Cg==' } },
          }),
        ];
        for (const next of [...fixed, ...edits].filter((one) => dig(one, 'metadata', 'name') === named.metadata.name)) {
          const [model, reply] = [validateCrd(next, { kubernetes, previous }), await update(next)];
          tally[reply.ok ? 'accepted' : 'refused']++;
          if (disagreement(model, reply, false))
            disagreements.push(
              toJson({ model: model.faults.map(serverMessage), server: reply.errors, next, previous }),
            );
        }
      });
    }

    await Promise.all(draw(specSchemas, count).map((spec, index) => limit(judge, spec, index)));
    console.log(`${kubernetes}, seed ${SEED}, updates: ${toJson(tally)}, ${disagreements.length} disagreements`);
    expect(shortest(disagreements)).toEqual([]);
    expect(Math.min(tally.accepted, tally.refused)).toBeGreaterThan(0);
  });

  test.runIf(isNewest)('refuses a CRD that is too large for a request', async () => {
    const crd = crdOf({ type: 'object', description: 'a'.repeat(3_200_000) });
    const { errors } = await server.create(crd);
    expect(errors).toEqual(validateCrd(crd).faults.map(serverMessage));
  });
});
