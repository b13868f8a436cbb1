import { type Definition, versionOf } from '../crd/definition';
import { isObject, type Json, type JsonObject } from '../crd/json';
import { rootSchema } from '../diff/fields';
import { withResourceFields } from './search/embed';
import { Generator } from './search/generator';
import { noHints } from './search/hints';

/** The smallest manifest with a `spec` that a version accepts, or only its head where none was found. */
export function sampleManifest(definition: Definition, version: string): JsonObject {
  const root = withResourceFields(rootSchema(versionOf(definition, version)?.schema), definition, version);
  const generator = new Generator();
  const specSchema = root.properties?.get('spec');
  const hints = noHints();
  const specs = specSchema
    ? [
        generator.draft({ old: specSchema }, hints, 'object', false, undefined, 1),
        generator.valid({ old: specSchema }, hints),
      ]
    : [];
  const attempts: (Json | undefined)[] = specs.map((value) =>
    value === undefined ? value : generator.valid({ old: root }, hints, { key: 'spec', value }),
  );
  const head = { apiVersion: `${definition.group}/${version}`, kind: definition.kind, metadata: { name: 'example' } };
  return [...attempts, generator.valid({ old: root }, hints)].find(isObject) ?? head;
}
