import fc from 'fast-check';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { dig, isObject, type Json, type JsonObject, jsonEqual, toJson } from '../base/json';
import { readSchema } from '../crd/schema';
import { crd } from '../crd/testing/widgets';
import { admit } from './admit';
import { edited, loosened, specSchemas } from './testing/generate-schemas';
import { valuesFor } from './testing/generate-values';
import { contentOf, draw, Installed, OBJECTS, RefusedDefinition, type Reply, SEED } from './testing/server';
import type { Admission } from './types';

const CREATES_PER_SCHEMA = 30;
const UPDATES_PER_SCHEMA = 20;

const STATUS = { type: 'object', default: {}, properties: { phase: { type: 'string', default: 'New' } } };

/** Objects are sent as v1. Some definitions store them as a v2 with another schema, and some have a status. */
function definitionOf(spec: JsonObject, storedSpec: JsonObject | null, subresource: boolean) {
  const version = (name: string, storage: boolean, schema: JsonObject) => ({
    name,
    served: true,
    storage,
    ...(subresource && { subresources: { status: {} } }),
    schema: { openAPIV3Schema: { type: 'object', properties: { spec: schema, status: STATUS } } },
  });
  const versions = [version('v1', !storedSpec, spec), ...(storedSpec ? [version('v2', true, storedSpec)] : [])];
  return crd(spec, { versions });
}

/** `next`, but with parts of `old` kept here and there, as a real update has. */
function blend(old: Json | undefined, next: Json, keeps: Iterator<boolean>): Json {
  if (old !== undefined && keeps.next().value) return old;
  if (Array.isArray(old) && Array.isArray(next) && keeps.next().value) return [...old.toReversed(), ...next.slice(2)];
  if (!isObject(next)) return next;
  return Object.fromEntries(Object.entries(next).map(([key, value]) => [key, blend(dig(old, key), value, keeps)]));
}

const scenarios = specSchemas.chain((spec) => {
  const content = fc.record(
    {
      spec: valuesFor(readSchema(spec)),
      status: fc.constantFrom<Json>({}, {}, { phase: 'Up' }, { phase: 'Up' }, { phase: 1 }),
    },
    { requiredKeys: ['spec'], noNullPrototype: true },
  );
  const times = <T>(count: number, item: fc.Arbitrary<T>) => fc.array(item, { minLength: count, maxLength: count });
  return fc.record({
    spec: fc.constant(spec),
    storedSpec: fc.oneof(fc.constant(null), fc.constant(null), edited(spec)),
    subresource: fc.boolean(),
    creates: times(CREATES_PER_SCHEMA, content),
    updates: times(UPDATES_PER_SCHEMA, fc.tuple(content, content, times(12, fc.boolean()))),
  });
});

const widget = (content: JsonObject, name = 'new') => ({
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  metadata: { name },
  ...content,
});

/** The model says that a time or base64 text cannot be read, and leaves out Go's account of where it stumbled. */
const withoutGoDetail = (error: string) => error.replace(/: (parsing time|illegal base64) .*(?= evaluating rule)/, '');

function disagreement(model: Admission, server: Reply): string | undefined {
  const [firstError] = model.violations;
  if (model.verdict === 'unchecked') return 'unchecked';
  if (server.ok === Boolean(firstError)) return 'verdict';
  if (server.ok) return jsonEqual(contentOf(model.stored), contentOf(server.body)) ? undefined : 'stored form';
  // A request that cannot be decoded gets one message for the whole object.
  return server.status === 400 || server.errors.map(withoutGoDetail).includes(firstError.message)
    ? undefined
    : 'wording';
}

test('the model and the server give generated objects the same verdict and stored form', async () => {
  const tally = { creates: 0, updates: 0, ok: 0, pruned: 0, rejected: 0, unchecked: 0, schemas: 0, refusedSchemas: 0 };
  const disagreements: string[] = [];

  async function run({ spec, storedSpec, subresource, creates, updates }) {
    const lenient = await Installed.of(definitionOf(loosened(spec), storedSpec && loosened(storedSpec), subresource));
    try {
      const stored = await Promise.all(
        updates.map(([old], index) => lenient.create(widget(old, `old-${index}`), { keep: true })),
      );
      const installed = await lenient.upgrade(definitionOf(spec, storedSpec, subresource));
      const judge = (object: JsonObject, server: Reply, previous?: JsonObject) => {
        const model = admit(installed.definition, installed.adopt(object), { previous });
        tally[previous ? 'updates' : 'creates']++;
        tally[model.verdict]++;
        const about = disagreement(model, server);
        const sides = {
          model: model.violations[0] ?? model.stored,
          server: server.ok ? contentOf(server.body) : server.errors,
        };
        if (about)
          disagreements.push(
            toJson({ about, ...sides, object, previous: previous && contentOf(previous), spec, storedSpec }),
          );
      };
      for (const content of creates) judge(widget(content), await installed.create(widget(content)));
      for (const [index, [old, next, keeps]] of updates.entries()) {
        const { ok, body } = stored[index];
        const object = widget(blend(old, next, [false, ...keeps].values()) as JsonObject, `old-${index}`);
        if (ok) judge(object, await installed.update(body, object), body);
      }
      tally.schemas++;
    } finally {
      await lenient.remove();
    }
  }

  function countRefusal(error: unknown) {
    if (!(error instanceof RefusedDefinition)) throw error;
    tally.refusedSchemas++;
  }

  const limit = pLimit(16);
  for (let round = 0; tally.creates + tally.updates < OBJECTS; round++) {
    const missing = Math.ceil(
      (OBJECTS - tally.creates - tally.updates) / (CREATES_PER_SCHEMA + UPDATES_PER_SCHEMA / 2),
    );
    await Promise.all(draw(scenarios, missing, round).map((scenario) => limit(run, scenario).catch(countRefusal)));
    expect(tally.refusedSchemas, 'the server refuses most generated schemas').toBeLessThan(tally.schemas + 5);
  }

  console.log(`Seed ${SEED}: ${toJson(tally)}, ${disagreements.length} disagreements`);
  expect(disagreements.sort((a, b) => a.length - b.length).slice(0, 3)).toEqual([]);
  for (const verdict of ['ok', 'pruned', 'rejected']) expect(tally[verdict]).toBeGreaterThan(OBJECTS / 50);
});
