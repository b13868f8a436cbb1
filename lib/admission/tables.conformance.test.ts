import { expect, test } from 'vitest';
import type { JsonObject } from '../base/json';
import { crd } from '../crd/testing/widgets';
import { admit } from './admit';
import { CEL_SCHEMA, CEL_SELF, FAILING_RULES, TRUE_RULES } from './testing/cel-cases';
import { FORMAT_CASES } from './testing/format-cases';
import { OBJECT_CASES } from './testing/object-cases';
import { Installed } from './testing/server';

async function errorsFor(schema: JsonObject, spec: JsonObject) {
  const installed = await Installed.of(crd(schema));
  const object = installed.adopt({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec });
  const { violations, unevaluated } = admit(installed.definition, object);
  const { errors } = await installed.create(object);
  await installed.remove();
  expect(unevaluated).toEqual([]);
  return { server: errors.sort(), model: violations.map(({ message }) => message).sort() };
}

const withRules = (rules: string[]) => ({ ...CEL_SCHEMA, 'x-kubernetes-validations': rules.map((rule) => ({ rule })) });

test.concurrent('the true rules hold, and their negations do not', async () => {
  const negations = TRUE_RULES.map((rule) => `!(${rule.replace(/ \/\/ .*/, '')})`);
  const { server, model } = await errorsFor(withRules([...TRUE_RULES, ...negations]), CEL_SELF);
  expect(server).toEqual(negations.map((rule) => `spec: Invalid value: "object": failed rule: ${rule}`).sort());
  expect(model).toEqual(server);
});

test.concurrent('the failing rules end in an error', async () => {
  const { server, model } = await errorsFor(withRules(FAILING_RULES), CEL_SELF);
  const blamed = (errors: string[]) => errors.map((error) => error.split(/(?:evaluating|for) rule: /)[1]).sort();
  expect(blamed(server)).toEqual(FAILING_RULES.toSorted());
  expect(blamed(model)).toEqual(blamed(server));
});

test.concurrent('each format accepts and refuses what the table says', async () => {
  const formats = Object.entries(FORMAT_CASES);
  const properties = formats.map(([format]) => [format, { type: 'array', items: { type: 'string', format } }]);
  const { server, model } = await errorsFor(
    { type: 'object', properties: Object.fromEntries(properties) },
    Object.fromEntries(formats.map(([format, texts]) => [format, texts.flat()])),
  );
  const aboutFields = server.filter((error) => error.startsWith('spec.'));
  expect(model).toEqual(aboutFields);
  const refused = formats.flatMap(([format, [valid, invalid]]) =>
    invalid.map((_, i) => `spec.${format}[${valid.length + i}]`),
  );
  expect(aboutFields.map((error) => error.split(':')[0]).sort()).toEqual(refused.sort());
});

test.concurrent.for(OBJECT_CASES)('%s', async ([, definition, content], { expect }) => {
  const installed = await Installed.of(definition);
  const object = installed.adopt({ apiVersion: 'example.com/v1', kind: 'Widget', ...content });
  const { ok, status, errors } = await installed.create(object);
  await installed.remove();
  const messages = admit(installed.definition, object).violations.map(({ message }) => message);
  expect(messages.length === 0).toBe(ok);
  // A request that cannot be decoded gets one message for the whole object.
  if (status !== 400) expect(errors).toEqual(expect.arrayContaining(messages));
});
