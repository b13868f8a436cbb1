import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { admit } from '../admission/admit';
import { toDefinition } from '../crd/definition';
import { crd } from '../crd/testing/widgets';
import { toJsonSchema } from './json-schema';
import { number, object, text } from './testing/history';

const fields = {
  name: { ...text, pattern: '^[a-z]+$' },
  mode: { ...text, default: 'auto' },
  port: { 'x-kubernetes-int-or-string': true },
  note: { ...text, nullable: true },
  weight: { ...number, minimum: 0, exclusiveMinimum: true },
  labels: { type: 'object', additionalProperties: text },
  extra: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  word: { ...text, pattern: '(?i)^on$' },
};
const definition = toDefinition(crd(object(fields, { required: ['name', 'mode'] })));

describe('a JSON Schema takes what the API server keeps whole', () => {
  const validator = z.fromJSONSchema(toJsonSchema(definition, definition.versions[0]));
  it.each([
    [{}, true],
    [{ port: 80, note: null, weight: 1, labels: { a: 'b' }, extra: { any: [1] }, word: 'ON' }, true],
    [{ port: 'http' }, true],
    [{ port: true }, false],
    [{ name: 'Upper' }, false],
    [{ weight: 0 }, false],
    [{ labels: { a: 1 } }, false],
    [{ typo: 1 }, false],
  ])('%j', (spec, fine) => {
    const manifest = {
      apiVersion: 'example.com/v1',
      kind: 'Widget',
      metadata: { name: 'w', labels: { a: 'b' } },
      spec: { name: 'a', ...spec },
    };
    const { verdict } = admit(definition, manifest);
    expect([validator.safeParse(manifest).success, verdict === 'ok']).toEqual([fine, fine]);
  });
});
