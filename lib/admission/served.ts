import { asString, type JsonObject } from '../base/json';
import { memoiseObject } from '../base/memo';
import type { ApiVersion, Definition } from '../crd/definition';
import type { Schema } from '../crd/schema';
import { crossplaneSchema } from './crossplane';

const ANYTHING: Schema = { preserveUnknownFields: true };

/** Splits `group/version`. The core group is empty. */
export function groupAndVersion({ apiVersion }: JsonObject): { group: string; version: string } {
  const text = asString(apiVersion) ?? '';
  const slash = text.indexOf('/');
  return { group: text.slice(0, Math.max(slash, 0)), version: text.slice(slash + 1) };
}

const crossplaneSchemas = memoiseObject((definition: Definition) =>
  memoiseObject(({ schema }: ApiVersion) => ({
    composite: crossplaneSchema(definition, schema, false),
    claim: crossplaneSchema(definition, schema, true),
  })),
);

/** The schema that the server holds an object of this kind to. For an XRD it has the fields that Crossplane adds. */
export function servedSchema(definition: Definition, version: ApiVersion, kind: string | undefined): Schema {
  if (definition.format !== 'xrd') return version.schema ?? ANYTHING;
  const { composite, claim } = crossplaneSchemas(definition)(version);
  return definition.claim && kind === definition.claim.kind ? claim : composite;
}
