import { memoiseObject } from '../base/memo';
import type { Definition } from '../crd/definition';
import type { Schema } from '../crd/schema';

const NAME_PATTERN = '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$';
const LONGEST_NAME = 253;

/** A root schema that spells out what the server itself demands of a resource's name. */
export const withNameRules: (root: Schema) => Schema = memoiseObject((root: Schema): Schema => {
  const metadata = root.properties?.get('metadata');
  const own = metadata?.properties?.get('name');
  const name: Schema = {
    ...own,
    type: 'string',
    pattern: own?.pattern ?? NAME_PATTERN,
    maxLength: Math.min(own?.maxLength ?? LONGEST_NAME, LONGEST_NAME),
  };
  return {
    ...root,
    embeddedResource: true,
    required: [...new Set(['apiVersion', 'kind', 'metadata', ...(root.required ?? [])])],
    properties: new Map(root.properties).set('metadata', {
      ...metadata,
      type: 'object',
      required: ['name'],
      properties: new Map(metadata?.properties).set('name', name),
    }),
  };
});

/** A root schema with the fields that every resource has, so that they are generated like any other. */
export function withResourceFields(root: Schema, definition: Definition, version: string): Schema {
  const named = withNameRules(root);
  const properties = new Map(named.properties)
    .set('apiVersion', { type: 'string', enum: [`${definition.group}/${version}`] })
    .set('kind', { type: 'string', enum: [definition.kind] });
  return { ...named, embeddedResource: undefined, properties };
}
