import { isObject, type Json, type JsonObject } from '../base/json';
import { type Definition, versionOf } from '../crd/definition';
import type { Schema } from '../crd/schema';
import { rootSchema } from '../diff/fields';
import { kindsOf } from '../diff/kinds';
import { optionalSearch, optionalStage } from './effort';
import { withResourceFields } from './resource-fields';
import { faultCount, Generator, type Pin } from './search/generator';
import { noHints } from './search/hints';

/** A small value that a schema accepts, with something in it if it is a list or an object. */
export const sampleValue = optionalSearch((schema: Schema): Json | undefined => {
  const generator = new Generator();
  const [kind] = kindsOf(schema);
  const filled =
    kind === 'object' || kind === 'array'
      ? generator.draft({ old: schema }, noHints(), kind, false, undefined, 1)
      : undefined;
  return filled !== undefined && !faultCount(schema, filled) ? filled : generator.valid({ old: schema }, noHints());
});

/** The smallest manifest with a `spec` that a version accepts, or only its head where none was found. */
export function sampleManifest(definition: Definition, version: string): JsonObject {
  const root = withResourceFields(rootSchema(versionOf(definition, version)?.schema), definition, version);
  const generator = new Generator();
  const specSchema = root.properties?.get('spec');
  const spec = specSchema && sampleValue(specSchema);
  const withField = (pin?: Pin): Json | undefined =>
    optionalStage(() => generator.valid({ old: root }, noHints(), pin));
  const head = { apiVersion: `${definition.group}/${version}`, kind: definition.kind, metadata: { name: 'example' } };
  return [spec === undefined ? undefined : withField({ key: 'spec', value: spec }), withField()].find(isObject) ?? head;
}
