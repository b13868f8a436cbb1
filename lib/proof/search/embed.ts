import type { Definition } from '../../crd/definition';
import { isObject, type Json, type JsonObject } from '../../crd/json';
import type { ValuePath } from '../../crd/path';
import type { Schema } from '../../crd/schema';
import type { AlignedNode } from '../../diff/align';
import { ANYTHING } from '../../diff/fields';
import { faultCount, type Generator } from './generator';
import { noHints } from './hints';

const NAME: Schema = {
  type: 'string',
  pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$',
  maxLength: 253,
};

/** A root schema with the fields that every resource has, so that they are generated like any other. */
export function withResourceFields(root: Schema, definition: Definition, version: string): Schema {
  const metadata = root.properties?.get('metadata');
  const ownName = metadata?.properties?.get('name');
  const name: Schema = ownName
    ? { ...ownName, pattern: ownName.pattern ?? NAME.pattern, maxLength: ownName.maxLength ?? NAME.maxLength }
    : NAME;
  const properties = new Map(root.properties)
    .set('apiVersion', { type: 'string', enum: [`${definition.group}/${version}`] })
    .set('kind', { type: 'string', enum: [definition.kind] })
    .set('metadata', {
      ...metadata,
      type: 'object',
      required: ['name'],
      properties: new Map(metadata?.properties).set('name', name),
    });
  return {
    ...root,
    embeddedResource: undefined,
    properties,
    required: [...new Set(['apiVersion', 'kind', 'metadata', ...(root.required ?? [])])],
  };
}

/** Where `embed` puts the value of a node. */
export const valuePathOf = ({ path }: AlignedNode): ValuePath =>
  path.map((step) => (typeof step === 'string' ? step : step.each === 'item' ? 0 : 'example'));

/** Builds the smallest manifest that holds `value` at `node` and satisfies all on the way down. A `tidy` one also tries to please the new schema. */
export function embed(
  node: AlignedNode,
  value: Json,
  rootOf: (schema: Schema) => Schema,
  generator: Generator,
  tidy: boolean,
): JsonObject | undefined {
  const { parent } = node;
  if (!parent) return isObject(value) ? value : undefined;
  const [old, next] = [parent.old ?? ANYTHING, parent.next].map((schema) =>
    schema && !parent.parent ? rootOf(schema) : schema,
  );
  const step = valuePathOf(node).at(-1);
  const named = node.id === 'metadata' && isObject(value) ? { name: 'example', ...value } : value;
  const pin = { key: typeof step === 'string' ? step : (0 as const), value: named };
  const holder = generator.valid(
    { old: old ?? ANYTHING, next },
    noHints(),
    pin,
    tidy ? faultCount(node.next, value) : Number.MAX_VALUE,
  );
  return holder === undefined ? undefined : embed(parent, holder, rootOf, generator, tidy);
}

export function replaceAt(holder: Json | undefined, [key, ...rest]: ValuePath, value: Json): Json {
  if (key === undefined) return value;
  if (Array.isArray(holder)) return holder.with(Number(key), replaceAt(holder[Number(key)], rest, value));
  const object = isObject(holder) ? holder : {};
  return { ...object, [key]: replaceAt(object[key], rest, value) };
}
