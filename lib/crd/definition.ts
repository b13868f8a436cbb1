import { asList, asString, asStrings, dig, isObject, type Json, type JsonObject } from '../base/json';
import { memoiseObject } from '../base/memo';
import { carriedSchema } from './carried';
import { readSchema, type Schema } from './schema';

export type DefinitionFormat = 'crd-v1' | 'crd-v1beta1' | 'xrd';

export interface ApiVersion {
  name: string;
  served: boolean;
  /** For an XRD, the referenceable version. */
  storage: boolean;
  deprecated: boolean;
  deprecationWarning?: string;
  /** Undefined when the version has no schema, so that anything is accepted. */
  schema?: Schema;
  /** `schema` as JSON. For an XRD, only what Crossplane carries into the CRD. */
  schemaSource?: JsonObject;
  /** The rest of an XRD's schema, by path. */
  ignoredKeywords?: JsonObject;
  statusSubresource: boolean;
  scaleSubresource?: JsonObject;
  printerColumns: JsonObject[];
  selectableFields: string[];
  /** The keys of the version that nothing above stands for. */
  other: JsonObject;
}

/** A CRD or an XRD, with the server's defaults filled in. Never changed once built. */
export interface Definition {
  name: string;
  format: DefinitionFormat;
  /** The `apiVersion` of the definition itself, such as `apiextensions.k8s.io/v1`. */
  apiVersion: string;
  group: string;
  kind: string;
  plural: string;
  singular: string;
  listKind: string;
  shortNames: string[];
  categories: string[];
  /** `Namespaced`, `Cluster`, or an XRD's `LegacyCluster`. */
  scope: string;
  claim?: { kind: string; plural: string };
  /** False where unknown fields are kept everywhere, which is the default in v1beta1. */
  prunes: boolean;
  conversionWebhook: boolean;
  /** Whether Helm is told to leave it in the cluster. */
  keepPolicy: boolean;
  versions: ApiVersion[];
  /** The keys of `spec` that nothing above stands for. */
  other: JsonObject;
  manifest: JsonObject;
}

const objectOrEmpty = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

/** Which kind of definition a document is, if any. */
export function definitionFormat(document: Json | undefined): DefinitionFormat | undefined {
  const apiVersion = asString(dig(document, 'apiVersion'));
  const kind = dig(document, 'kind');
  if (kind === 'CompositeResourceDefinition' && apiVersion?.startsWith('apiextensions.crossplane.io/')) return 'xrd';
  if (kind !== 'CustomResourceDefinition') return undefined;
  if (apiVersion === 'apiextensions.k8s.io/v1') return 'crd-v1';
  return apiVersion === 'apiextensions.k8s.io/v1beta1' ? 'crd-v1beta1' : undefined;
}

/** v1beta1 spells `jsonPath` as `JSONPath`. */
function readColumn({ JSONPath, ...column }: JsonObject): JsonObject {
  if (column.priority === 0) delete column.priority;
  return JSONPath === undefined ? column : { ...column, jsonPath: JSONPath };
}

/** `shared` holds what v1beta1 lets a CRD say once for all its versions. */
function readVersion(source: JsonObject, shared: JsonObject, format: DefinitionFormat): ApiVersion {
  const {
    name,
    served,
    storage,
    referenceable,
    deprecated,
    deprecationWarning,
    schema,
    subresources,
    additionalPrinterColumns,
    selectableFields,
    ...other
  } = source;
  const written = dig(schema ?? shared.validation, 'openAPIV3Schema');
  const ofXrd = format === 'xrd' && isObject(written) ? carriedSchema(written) : undefined;
  const schemaSource = ofXrd?.carried ?? (isObject(written) ? written : undefined);
  const { status, scale } = objectOrEmpty(subresources ?? shared.subresources);
  let parsed: Schema | undefined;
  return {
    name: String(name ?? ''),
    served: served === true,
    storage: (format === 'xrd' ? referenceable : storage) === true,
    deprecated: deprecated === true,
    deprecationWarning: asString(deprecationWarning),
    // Read on first use: most of a history is never looked into.
    get schema(): Schema | undefined {
      parsed ??= schemaSource && readSchema(schemaSource);
      return parsed;
    },
    schemaSource,
    ignoredKeywords: ofXrd?.ignored,
    statusSubresource: format === 'xrd' || isObject(status),
    scaleSubresource: isObject(scale) ? scale : undefined,
    printerColumns: asList(additionalPrinterColumns ?? shared.additionalPrinterColumns)
      .filter(isObject)
      .map(readColumn),
    selectableFields: asList(selectableFields).flatMap((field) => asString(dig(field, 'jsonPath')) ?? []),
    other,
  };
}

function normalise(manifest: JsonObject): Definition {
  const format = definitionFormat(manifest) ?? 'crd-v1';
  const apiVersion = asString(manifest.apiVersion) ?? '';
  const {
    group,
    names,
    claimNames,
    scope,
    version,
    versions,
    validation = null,
    subresources = null,
    additionalPrinterColumns = null,
    preserveUnknownFields,
    conversion,
    ...other
  } = objectOrEmpty(manifest.spec);
  const kind = asString(dig(names, 'kind')) ?? '';
  const plural = asString(dig(names, 'plural')) ?? '';
  const listed = asList(versions).filter(isObject);
  const sources = listed.length || !version ? listed : [{ name: version, served: true, storage: true }];
  const shared = { validation, subresources, additionalPrinterColumns };
  const claimKind = asString(dig(claimNames, 'kind'));
  const legacyXrd = format === 'xrd' && !apiVersion.endsWith('/v2');
  return {
    name: asString(dig(manifest, 'metadata', 'name')) ?? `${plural}.${asString(group)}`,
    format,
    apiVersion,
    group: asString(group) ?? '',
    kind,
    plural,
    singular: asString(dig(names, 'singular')) || kind.toLowerCase(),
    listKind: asString(dig(names, 'listKind')) || `${kind}List`,
    shortNames: asStrings(dig(names, 'shortNames')),
    categories: asStrings(dig(names, 'categories')),
    scope: asString(scope) || (legacyXrd ? 'LegacyCluster' : 'Namespaced'),
    claim: claimKind ? { kind: claimKind, plural: asString(dig(claimNames, 'plural')) ?? '' } : undefined,
    prunes: format === 'crd-v1beta1' ? preserveUnknownFields === false : preserveUnknownFields !== true,
    conversionWebhook: dig(conversion, 'strategy') === 'Webhook',
    keepPolicy: dig(manifest, 'metadata', 'annotations', 'helm.sh/resource-policy') === 'keep',
    versions: sources.map((source) => readVersion(source, shared, format)),
    other,
    manifest,
  };
}

/** Normalises a CRD or XRD document. The same document object always gives the same definition object. */
export const toDefinition: (manifest: JsonObject) => Definition = memoiseObject(normalise);

export const versionOf = (definition: Definition | undefined, name: string): ApiVersion | undefined =>
  definition?.versions.find((version) => version.name === name);

export const storageVersion = (definition: Definition): ApiVersion | undefined =>
  definition.versions.find((version) => version.storage);
