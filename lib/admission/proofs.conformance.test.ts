import { describe, test } from 'vitest';
import type { JsonObject } from '../base/json';
import { toDefinition } from '../crd/definition';
import { crd } from '../crd/testing/widgets';
import { exampleReport } from '../report/example';
import { EDITS } from '../report/testing/edits';
import { RULES } from '../rules/catalogue';
import { valueAt } from './admit';
import { Installed, type Reply } from './testing/server';

/** The server has no webhook to call, and one request should judge `status` too. */
function selfContained(definition: JsonObject): JsonObject {
  const { conversion, versions, ...spec } = definition.spec as JsonObject;
  return {
    ...definition,
    spec: { ...spec, versions: (versions as JsonObject[]).map(({ subresources, ...rest }) => rest) },
  };
}

async function submit(definition: JsonObject, manifest: JsonObject, update?: JsonObject): Promise<Reply[]> {
  const installed = await Installed.of(selfContained(definition));
  const created = await installed.create(manifest, { keep: true });
  const replies = update && created.ok ? [created, await installed.update(created.body, update)] : [created];
  await installed.remove();
  return replies;
}

const examples = [
  ...RULES.flatMap(({ id, examples }) => examples.map((example) => ({ ...example, title: `${id}: ${example.title}` }))),
  ...EDITS.map(({ name, severity, old, next }) => ({ title: name, severity, old: [crd(old)], next: [crd(next)] })),
];

const proofs = examples
  .filter(({ old, next }) => [...old, ...next].every((manifest) => toDefinition(manifest).format === 'crd-v1'))
  .flatMap((example) =>
    exampleReport(example).findings.flatMap(({ proof, crd: name }) => {
      const [old, next] = [example.old, example.next].map((side) =>
        side.find((one) => toDefinition(one).name === name),
      );
      return proof && old && next ? { title: example.title, proof, old, next } : [];
    }),
  );

describe.concurrent('the server bears out the proof of', () => {
  test.for(proofs)('$title', async ({ proof, old, next }, { expect }) => {
    const { effect, manifest, update, at, error } = proof;
    const [before, after] = await Promise.all([submit(old, manifest, update), submit(next, manifest, update)]);
    expect(before.flatMap(({ errors }) => errors)).toEqual([]);
    expect(after.map(({ ok }) => ok)).toEqual(
      { pruned: [true], rejected: [false], 'update-refused': [true, false] }[effect],
    );
    if (effect === 'pruned') {
      expect(valueAt(before[0].body, at)).toBeDefined();
      expect(valueAt(after[0].body, at)).toBeUndefined();
    } else if (after.at(-1).status === 422) expect(after.at(-1).errors.join('\n')).toContain(error);
  });
});
