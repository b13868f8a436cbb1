import { servedSchema } from '../admission/served';
import type { Json, JsonObject } from '../base/json';
import type { ApiVersion, Definition } from '../crd/definition';
import type { Schema } from '../crd/schema';

const SAME_MEANING = [
  'title',
  'description',
  'default',
  'pattern',
  'multipleOf',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
] as const;

const RESOURCE_FIELDS: JsonObject = {
  apiVersion: { type: 'string' },
  kind: { type: 'string' },
  metadata: { type: 'object' },
};

const defined = (object: Record<string, Json | undefined>): JsonObject =>
  Object.fromEntries(Object.entries(object).filter((entry): entry is [string, Json] => entry[1] !== undefined));

function typeOf({ type, intOrString, nullable }: Schema): Json | undefined {
  const types = intOrString ? ['integer', 'string'] : type ? [type] : [];
  if (types.length && nullable) types.push('null');
  return types.length > 1 ? types : types[0];
}

/** `closed` refuses the fields that the server would drop. Inside a combinator a schema only adds conditions. */
function convert(schema: Schema, closed: boolean): JsonObject {
  const { properties, additionalProperties: values, items, not } = schema;
  const branches = (list: Schema[] | undefined): Json | undefined => list?.map((branch) => convert(branch, false));
  const fields =
    properties && Object.fromEntries([...properties].map(([name, field]) => [name, convert(field, closed)]));
  const dropsUnknown = closed && schema.type === 'object' && !schema.preserveUnknownFields;
  // The server fills a default in before it looks for required fields.
  const required = schema.required?.filter((name) => properties?.get(name)?.default === undefined);
  return defined({
    type: typeOf(schema),
    ...Object.fromEntries(SAME_MEANING.map((keyword) => [keyword, schema[keyword]])),
    // JSON Schema's patterns are ECMAScript's, which have no inline flags or POSIX classes.
    pattern: /\(\?[a-zA-Z]|\[\[:|\\[pPAzQ]/.test(schema.pattern ?? '') ? undefined : schema.pattern,
    enum: schema.enum,
    [schema.exclusiveMinimum ? 'exclusiveMinimum' : 'minimum']: schema.minimum,
    [schema.exclusiveMaximum ? 'exclusiveMaximum' : 'maximum']: schema.maximum,
    uniqueItems: schema.listType === 'set' || undefined,
    required: required?.length ? required : undefined,
    properties: schema.embeddedResource ? { ...RESOURCE_FIELDS, ...fields, metadata: { type: 'object' } } : fields,
    additionalProperties:
      typeof values === 'object' ? convert(values, closed) : (values ?? (dropsUnknown ? false : undefined)),
    items: items && convert(items, closed),
    allOf: branches(schema.allOf),
    anyOf: branches(schema.anyOf),
    oneOf: branches(schema.oneOf),
    not: not && convert(not, false),
  });
}

/** The kinds that a definition serves: its own, and an XRD's claim. */
export const kindsOf = ({ kind, claim }: Definition): string[] => (claim ? [kind, claim.kind] : [kind]);

/** A draft-07 schema of whole manifests, for editors and kubeconform. CEL rules cannot be expressed in it. */
export function toJsonSchema(definition: Definition, version: ApiVersion, kind = definition.kind): JsonObject {
  const root: Schema = { ...servedSchema(definition, version, kind), type: 'object', embeddedResource: true };
  const body = convert(root, definition.prunes);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    ...body,
    required: [...new Set(['apiVersion', 'kind', ...((body.required as string[] | undefined) ?? [])])],
    properties: {
      ...(body.properties as JsonObject),
      apiVersion: { type: 'string', enum: [`${definition.group}/${version.name}`] },
      kind: { type: 'string', enum: [kind] },
    },
  };
}

/** The name under which kubeconform's usual schema location looks for it. */
export const jsonSchemaFile = (definition: Definition, version: string): string =>
  `${definition.kind.toLowerCase()}_${version}.json`;
