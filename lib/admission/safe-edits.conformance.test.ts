import fc from 'fast-check';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { type JsonObject, jsonEqual, toJson } from '../base/json';
import { toDefinition } from '../crd/definition';
import { readSchema } from '../crd/schema';
import { crd, snapshotOf } from '../crd/testing/widgets';
import { compareSnapshots } from '../report/compare';
import { EDITS } from '../report/testing/edits';
import { admit } from './admit';
import { childSites } from './site';
import { edited, specSchemas } from './testing/generate-schemas';
import { valuesFor } from './testing/generate-values';
import { contentOf, draw, Installed, OBJECTS, RefusedDefinition, SEED } from './testing/server';

const GENERATED = Math.ceil(OBJECTS / 5);
const CANDIDATES_PER_EDIT = 150;
const SENT_PER_EDIT = 10;
/** The model looks at every safe edit. The server looks at this share of them, and at each that the model doubts. */
const ONE_EDIT_IN = 4;

const hasNull = (value: unknown) => /[:,[]null\b/.test(toJson(value));

/** The server lets a list pass for a string with a format, and 1.5 for the option 1. No schema promises either. */
function slipsThrough({ schema, value }): boolean {
  if (Array.isArray(value) && schema.type === 'string') return true;
  if (typeof value === 'number' && schema.enum && !schema.enum.includes(value)) return true;
  return childSites({ schema, value }).some(slipsThrough);
}

function isCalledSafe(old: JsonObject, next: JsonObject): boolean {
  const { summary } = compareSnapshots(snapshotOf(old), snapshotOf(next), { from: 'old', to: 'new', proofs: false });
  return summary.breaking + summary.caution === 0 && summary.safe > 0;
}

/** Objects that the old CRD takes whole. The suspects are those that the model sees harmed by the new one. */
function objectsFor(old: JsonObject, next: JsonObject, spec: JsonObject, stream: number) {
  const objects = draw(valuesFor(readSchema(spec)), CANDIDATES_PER_EDIT, stream)
    .filter((value) => value !== null)
    .map((value) => ({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: value }))
    .map((object) => ({ object, before: admit(toDefinition(old), object) }))
    .filter(
      ({ object, before }) =>
        before.verdict === 'ok' && !slipsThrough({ schema: readSchema(spec), value: object.spec }),
    )
    // Nulls that the old CRD dropped do not count.
    .map(({ object, before }) => ({ object: hasNull(object) ? before.stored : object, before }));
  const suspects = objects.filter(({ object, before }) => {
    const after = admit(toDefinition(next), object);
    return after.verdict !== 'ok' || !jsonEqual(before.stored, after.stored);
  });
  return { suspected: suspects.length > 0, objects: [...suspects, ...objects].map(({ object }) => object) };
}

test('an edit that crdlog calls safe harms no object', async () => {
  const tally = { edits: 0, safe: 0, installed: 0, objects: 0 };
  const harms: string[] = [];

  async function replay(specs: JsonObject[], objects: JsonObject[]) {
    const [old, next] = await Promise.all(specs.map((spec) => Installed.of(crd(spec))));
    tally.installed++;
    for (const object of objects.slice(0, SENT_PER_EDIT)) {
      const [before, after] = await Promise.all([old.create(object), next.create(object)]);
      if (!before.ok) continue;
      tally.objects++;
      if (after.ok && jsonEqual(contentOf(before.body), contentOf(after.body))) continue;
      harms.push(toJson({ specs, sent: object.spec, outcome: after.ok ? contentOf(after.body) : after.errors }));
      break;
    }
    await Promise.all([old.remove(), next.remove()]);
  }

  const generated = draw(
    specSchemas.chain((spec) => fc.tuple(fc.constant(spec), edited(spec))),
    GENERATED,
  );
  const chosen = [...EDITS.map(({ old, next }) => [old, next]), ...generated].flatMap((specs, index) => {
    tally.edits++;
    const [old, next] = specs.map((spec) => crd(spec));
    if (!isCalledSafe(old, next)) return [];
    const { suspected, objects } = objectsFor(old, next, specs[0], index);
    return ++tally.safe % ONE_EDIT_IN === 0 || suspected ? { specs, objects } : [];
  });
  const limit = pLimit(12);
  const outcomes = await Promise.allSettled(chosen.map(({ specs, objects }) => limit(replay, specs, objects)));

  console.log(`Seed ${SEED}: ${toJson(tally)}, ${harms.length} harmful`);
  expect(
    outcomes.filter((outcome) => outcome.status === 'rejected' && !(outcome.reason instanceof RefusedDefinition)),
  ).toEqual([]);
  expect(harms.sort((a, b) => a.length - b.length).slice(0, 3)).toEqual([]);
  expect(tally.objects).toBeGreaterThan(GENERATED / 10);
});
