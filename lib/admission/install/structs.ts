import { isObject, type Json, type JsonObject, jsonEqual, own } from '../../base/json';
import { type GoType, type Struct, struct } from './decode';

const SCHEMA = 'v1.JSONSchemaProps';

/** One schema node. What lies inside its children is read when they are visited. */
export const SCHEMA_NODE = struct(SCHEMA, {
  'id $schema $ref description type format title pattern x-kubernetes-list-type x-kubernetes-map-type': 'string',
  'maximum minimum multipleOf': 'float64',
  'maxLength minLength maxItems minItems maxProperties minProperties': 'int64',
  'exclusiveMaximum exclusiveMinimum uniqueItems nullable': 'bool',
  'x-kubernetes-preserve-unknown-fields x-kubernetes-embedded-resource x-kubernetes-int-or-string': 'bool',
  'required x-kubernetes-list-map-keys': '[]string',
  'default example items dependencies': 'any',
  enum: '[]v1.JSON',
  not: SCHEMA,
  'allOf anyOf oneOf': `[]${SCHEMA}`,
  'properties patternProperties definitions': `map[string]${SCHEMA}`,
  'additionalProperties additionalItems': 'schemaOrBool',
  externalDocs: struct('v1.ExternalDocumentation', { 'description url': 'string' }),
  'x-kubernetes-validations': [
    struct('v1.ValidationRule', {
      'rule message messageExpression reason fieldPath': 'string',
      optionalOldSelf: 'bool',
    }),
  ],
});

/** For these the server tells an empty or false value from none. */
const EVEN_WHEN_EMPTY =
  /^(default|example|externalDocs|not|items|additional\w+|dependencies|\$ref|x-kubernetes-(list-type|map-type|preserve-unknown-fields))$/;

const isEmpty = (value: Json): boolean =>
  value === '' || value === false || ((Array.isArray(value) || isObject(value)) && Object.keys(value).length === 0);

/** Whether the server sees a keyword in a schema node. */
export function isSet(node: JsonObject, keyword: string): boolean {
  const value = node[keyword];
  return value !== undefined && value !== null && (!isEmpty(value) || EVEN_WHEN_EMPTY.test(keyword));
}

export const keywordsOf = (node: JsonObject): string[] =>
  Object.keys(node).filter((key) => SCHEMA_NODE.fields.has(key) && isSet(node, key));

/** Whether two schemas are the same once the server has read them. */
export function sameSchema(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((one, i) => sameSchema(one, b[i]));
  if (!isObject(a) || !isObject(b)) return jsonEqual(a, b);
  const keywords = keywordsOf(a);
  const sameAt = (key: string): boolean => {
    const [mine, theirs] = [a[key], b[key]];
    if (key !== 'properties' || !isObject(mine) || !isObject(theirs))
      return (/^(items|additionalProperties|not|\w+Of)$/.test(key) ? sameSchema : jsonEqual)(mine, theirs);
    const names = Object.keys(mine);
    return (
      names.length === Object.keys(theirs).length && names.every((name) => sameSchema(mine[name], own(theirs, name)))
    );
  };
  return keywords.length === keywordsOf(b).length && keywords.every(sameAt);
}

const OBJECT_META = struct('v1.ObjectMeta', {
  'name generateName namespace selfLink uid resourceVersion': 'string',
  'creationTimestamp deletionTimestamp': 'time',
  'generation deletionGracePeriodSeconds': 'int64',
  'labels annotations': 'map[string]string',
  finalizers: '[]string',
  ownerReferences: '[]v1.OwnerReference',
  managedFields: '[]v1.ManagedFieldsEntry',
});

/** A whole CRD, down to its schemas. */
export function crdStruct(legacy: boolean): Struct {
  const schema = struct('v1.CustomResourceValidation', { openAPIV3Schema: SCHEMA });
  const names = struct('v1.CustomResourceDefinitionNames', {
    'plural singular kind listKind': 'string',
    'shortNames categories': '[]string',
  });
  const client = struct('v1.WebhookClientConfig', {
    url: 'string',
    caBundle: 'bytes',
    service: struct('v1.ServiceReference', { 'namespace name path': 'string', port: 'int32' }),
  });
  const reviews = { conversionReviewVersions: '[]string' };
  const served = {
    subresources: struct('v1.CustomResourceSubresources', {
      status: struct('v1.CustomResourceSubresourceStatus', {}),
      scale: struct('v1.CustomResourceSubresourceScale', {
        'specReplicasPath statusReplicasPath labelSelectorPath': 'string',
      }),
    }),
    additionalPrinterColumns: [
      struct('v1.CustomResourceColumnDefinition', {
        [`name type format description ${legacy ? 'JSONPath' : 'jsonPath'}`]: 'string',
        priority: 'int32',
      }),
    ] as [Struct],
  };
  const version = struct('v1.CustomResourceDefinitionVersion', {
    'name deprecationWarning': 'string',
    'served storage deprecated': 'bool',
    schema,
    selectableFields: [struct('v1.SelectableField', { jsonPath: 'string' })],
    ...served,
  });
  const webhook: Record<string, GoType> = legacy
    ? { webhookClientConfig: client, ...reviews }
    : { webhook: struct('v1.WebhookConversion', { clientConfig: client, ...reviews }) };
  return struct('v1.CustomResourceDefinition', {
    'apiVersion kind': 'string',
    metadata: OBJECT_META,
    spec: struct('v1.CustomResourceDefinitionSpec', {
      'group scope': 'string',
      names,
      versions: [version],
      preserveUnknownFields: 'bool',
      conversion: struct('v1.CustomResourceConversion', { strategy: 'string', ...webhook }),
      ...(legacy && { version: 'string', validation: schema, ...served }),
    }),
    status: struct('v1.CustomResourceDefinitionStatus', {
      acceptedNames: names,
      storedVersions: '[]string',
      conditions: '[]v1.CustomResourceDefinitionCondition',
      observedGeneration: 'int64',
    }),
  });
}
