import { beforeAll, describe, expect, it } from 'vitest';
import { crd } from '../crd/testing/widgets';
import type { Backend } from './backend';
import { readComplaints } from './server-error';
import { ingested, number, object, text, widget } from './testing/history';

const gadget = { 'crds/gadgets.yaml': crd(object({ colour: text }), { names: { kind: 'Gadget', plural: 'gadgets' } }) };
const list = (items) => ({ type: 'array', items });
const spec = (fields) => ({
  alias: text,
  mode: { ...text, enum: ['a', 'b'] },
  scope: list(text),
  rules: list(object({ name: text })),
  ...fields,
});
const scope = object({ include: list(text) });
const mode = { ...text, enum: ['a'] };
const short = { ...text, maxLength: 8 };
const patterned = { ...short, pattern: '^[a-z]+$' };
const ruled = { ...patterned, 'x-kubernetes-validations': [{ rule: "self != 'none'", message: 'none is reserved' }] };
const named = list(object({ name: text }, { required: ['name'] }));

let backend: Backend;
beforeAll(async () => {
  ({ backend } = await ingested({
    'v1.0.0': { ...widget(spec({ legacy: object({ retries: number }) })), ...gadget },
    'v1.1.0': { ...widget(spec({ scope, legacy: object({ retries: number }) })), ...gadget },
    'v1.2.0': { ...widget(spec({ scope, alias: short })), ...gadget },
    'v1.3.0': widget(spec({ scope, mode, alias: patterned })),
    'v1.4.0': widget(spec({ scope, mode, alias: ruled, rules: named, fresh: { type: 'boolean' } })),
  }));
});

describe('searching by name', () => {
  it.each([
    ['widgets', { type: 'project', href: '/p/widgets' }],
    ['gadget', { type: 'kind', title: 'Gadget', removed: true, tag: 'v1.3.0' }],
    ['INCLUDE', { type: 'field', title: 'spec.scope.include', href: expect.stringContaining('/releases/v1.4.0?') }],
    [
      'retries',
      {
        title: 'spec.legacy.retries',
        removed: true,
        tag: 'v1.2.0',
        href: expect.stringContaining('/releases/v1.1.0?'),
      },
    ],
    ['widget rules.name', { title: 'spec.rules[].name' }],
    ['Gadget.spec.colour', { title: 'spec.colour', kind: 'Gadget' }],
  ])('%s', async (query, first) => {
    expect((await backend.search(query))[0]).toMatchObject(first);
  });

  it('finds nothing for what never was, and refuses a query that is too long', async () => {
    expect(await backend.search('gadget retries')).toEqual([]);
    await expect(backend.search('x'.repeat(2001))).rejects.toThrow('2,000 characters');
  });
});

describe('a pasted error', () => {
  it.each([
    ['spec.scope in body must be of type object', 'v1.1.0'],
    [
      'The Widget "w" is invalid: spec.scope: Invalid value: "array": spec.scope in body must be of type object: "array"',
      'v1.1.0',
    ],
    ['Warning: unknown field "spec.legacy"', 'v1.2.0'],
    ['level=error msg="strict decoding error: unknown field \\"spec.legacy.retries\\""', 'v1.2.0'],
    ['ValidationError(Widget.spec): unknown field "legacy" in com.example.v1.Widget.spec', 'v1.2.0'],
    ['failed to create typed patch object: .spec.legacy: field not declared in schema', 'v1.2.0'],
    ['spec.mode: Unsupported value: "b": supported values: "a"', 'v1.3.0'],
    ['spec.alias: Too long: may not be more than 8 bytes', 'v1.2.0'],
    [`spec.alias: Invalid value: "A": spec.alias in body should match '^[a-z]+$'`, 'v1.3.0'],
    ['spec.alias: Invalid value: "string": none is reserved', 'v1.4.0'],
    ['* spec.rules[2].name: Required value', 'v1.4.0'],
    ['no matches for kind "Gadget" in version "example.com/v1"', 'v1.3.0'],
    ['unknown field "spec.fresh"', 'v1.4.0'],
  ])('%s leads to %s', async (error, tag) => {
    expect((await backend.search(error))[0]).toMatchObject({
      type: 'change',
      tag,
      href: expect.stringContaining(`...${tag}?crd=`),
    });
  });

  it('leads to the removal of an API version that took the field with it', async () => {
    const version = (name, fields, storage) => ({ ...crd(object(fields)).spec.versions[0], name, storage });
    const current = version('v2', { length: number }, true);
    const withBits = (bits) => widget({}, { versions: [version('v1', { bits }, false), current] });
    const project = await ingested({
      'v1.0.0': withBits(number),
      'v1.1.0': withBits({ ...number, maximum: 8 }),
      'v2.0.0': widget({}, { versions: [current] }),
    });
    expect(await project.backend.search('unknown field "spec.bits"')).toMatchObject([{ tag: 'v2.0.0' }]);
  });

  it('is read one complaint at a time', () => {
    const paths = readComplaints(
      'is invalid: [spec.a: Required value, spec.b[0].c: Too long: may not be more than 3 bytes]',
    );
    expect(paths.map(({ path }) => path)).toEqual(['spec.a', 'spec.b[0].c']);
  });

  it('is not seen in a plain path', () => {
    expect(readComplaints('spec.scope.include')).toEqual([]);
  });
});
