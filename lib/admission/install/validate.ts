import { dig, isObject, type Json, type JsonObject, jsonEqual } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { applySize } from '../../crd/apply-size';
import { definitionFormat, toDefinition, versionOf } from '../../crd/definition';
import type { ValuePath } from '../../crd/path';
import { REQUEST_BYTES } from '../cel/compile/shape';
import { FEATURES } from '../features';
import { type Kubernetes, LAST_V1BETA1_MINOR, minorOf, NEWEST_MINOR } from '../kubernetes';
import { conversionFaults } from './conversion';
import type { Costed } from './costs';
import { decodeFields } from './decode';
import { type Demand, type Fault, fault, invalid, required, under } from './fault';
import { approvalFaults, metadataFaults, nameFaults } from './names';
import { keptBy, valueAt } from './older';
import { validateSchema } from './schema';
import { crdStruct, sameSchema } from './structs';
import { type Survey, survey, surveyChanges } from './survey';
import { hasDefaults, precedentOf, updateFaults } from './update';
import { droppedRuleFaults, partsOf, placed, type VersionPart, versionFaults, versionsOf } from './versions';

export interface InstallOptions {
  /** Without it, the newest version that serves the CRD's format. */
  kubernetes?: Kubernetes;
  /** The installed CRD that this one replaces. */
  previous?: JsonObject;
}

/** A schema of a CRD, with its rules as the server priced them. */
export interface JudgedSchema extends VersionPart {
  value: JsonObject;
  costed: Costed[];
}

/** What the server does when it is sent a CRD. Paths start at the document. */
export interface Installation {
  minor: number;
  /** Why it refuses the CRD. */
  faults: Fault[];
  /** The keys that it does not know. It drops them, or refuses the CRD if the client asks for that, as kubectl does. */
  unknown: Fault[];
  schemas: JudgedSchema[];
}

/** Surveys the schema of a version. */
type Surveyor = (schema: JsonObject, version: Json | undefined) => Survey;

const STRUCTS = { v1: crdStruct(false), v1beta1: crdStruct(true) };
const NO_DEFAULTS =
  '(cannot set default values in apiextensions.k8s.io/v1beta1 CRDs, must use apiextensions.k8s.io/v1)';
/** What `applySize` counts beyond the request itself. */
const SLACK_BYTES = 1024;
const TOO_LARGE = fault(
  'decoding',
  [],
  `Request entity too large: limit is ${REQUEST_BYTES}`,
  'Shorten or drop the descriptions, or replace large embedded types with `x-kubernetes-preserve-unknown-fields: true`.',
);
const PRESERVE = ['spec', 'preserveUnknownFields'];

function schemasOf(manifest: JsonObject, legacy: boolean): JudgedSchema[] {
  return partsOf(manifest, legacy, 'schema').flatMap(({ value: holder, places, field, versions }) => {
    const value = dig(holder, 'openAPIV3Schema');
    const inside = (at: ValuePath): ValuePath => [...at, 'openAPIV3Schema'];
    return isObject(value) ? { value, places: places.map(inside), field: inside(field), versions, costed: [] } : [];
  });
}

function missingSchemas(manifest: JsonObject, legacy: boolean, schemas: JudgedSchema[], always: boolean): Fault[] {
  const remedy = dig(manifest, 'spec', 'validation')
    ? 'Move `spec.validation` to `schema` in each of `spec.versions`, as `apiextensions.k8s.io/v1` has it.'
    : 'Give the version a schema. `type: object` with `x-kubernetes-preserve-unknown-fields: true` takes anything.';
  return versionsOf(manifest, legacy).flatMap(({ name, served }, index) => {
    if (!(always || served) || schemas.some(({ versions }) => versions.some((version) => version.name === name)))
      return [];
    const at: ValuePath = ['spec', 'versions', index, 'schema', 'openAPIV3Schema'];
    return fault('keyword', at, required(always ? undefined : 'because otherwise all fields are pruned'), remedy);
  });
}

function schemaFaults(
  manifest: JsonObject,
  schemas: JudgedSchema[],
  minor: number,
  surveyOf: Surveyor,
  previous?: JsonObject,
): Fault[] {
  const { format, prunes } = toDefinition(manifest);
  const legacy = format === 'crd-v1beta1';
  const precedent = previous && precedentOf(previous, minor);
  const faults: Fault[] = [];
  const needsSchemas = !legacy && !precedent?.schemaless;
  if (needsSchemas || prunes) faults.push(...missingSchemas(manifest, legacy, schemas, needsSchemas));

  const defaultsBanned = legacy && !precedent?.hasDefaults ? NO_DEFAULTS : undefined;
  const defaults = !prunes && !defaultsBanned && schemas.some(({ value }) => hasDefaults(value));
  const keepInSchema =
    'Remove `spec.preserveUnknownFields`, and set `x-kubernetes-preserve-unknown-fields: true` where the schema must keep them.';
  if (defaults)
    faults.push(
      fault(
        'keyword',
        PRESERVE,
        invalid(true, 'must be false in order to use defaults in the schema'),
        legacy ? 'Set it to `false`.' : keepInSchema,
      ),
    );
  if (!prunes && !legacy && !precedent?.keepsUnknown)
    faults.push(
      fault(
        'keyword',
        PRESERVE,
        invalid(
          true,
          'cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead',
        ),
        keepInSchema,
      ),
    );

  const structural =
    (!legacy && !precedent?.unstructured) || prunes || defaults || schemas.some(({ value }) => survey(value).extended);
  const waived = new Set<Demand>([...(precedent?.waived ?? []), ...(legacy ? ['knownTypes' as const] : [])]);
  const withStatus = partsOf(manifest, legacy, 'subresources')
    .filter(({ value }) => isObject(dig(value, 'status')))
    .flatMap(({ versions }) => versions.map(({ name }) => name));
  for (const schema of schemas) {
    const stored =
      previous && minor >= 29 && versionOf(toDefinition(previous), String(schema.versions[0]?.name))?.schemaSource;
    const hasStatus = schema.versions.some(({ name }) => withStatus.includes(name));
    const setting = {
      minor,
      surveyed: surveyOf(schema.value, schema.versions[0]),
      structural,
      hasStatus,
      waived,
      defaultsBanned,
      stored: precedent?.expressions,
      unchanged: stored ? sameSchema(stored, schema.value) : false,
    };
    const judged = validateSchema(schema.value, setting);
    schema.costed = judged.costed;
    faults.push(...placed(schema, judged.faults));
  }
  return faults;
}

function install(sent: JsonObject, minor: number, installed?: JsonObject, surveyOf: Surveyor = survey): Installation {
  const legacy = definitionFormat(sent) === 'crd-v1beta1';
  if (legacy && minor > LAST_V1BETA1_MINOR) {
    const detail = 'no matches for kind "CustomResourceDefinition" in version "apiextensions.k8s.io/v1beta1"';
    return {
      minor,
      faults: [fault('decoding', ['apiVersion'], detail, 'Move the CRD to `apiextensions.k8s.io/v1`.')],
      unknown: [],
      schemas: [],
    };
  }
  const [manifest, previous] = [keptBy(sent, minor), installed && keptBy(installed, minor)];
  const schemas = schemasOf(manifest, legacy);
  // 1.23 and 1.24 read rules, and only then drop them.
  const decoded = minor === 23 || minor === 24 ? keptBy(sent, FEATURES.rules.since) : manifest;
  const read = versionsOf(manifest, legacy)
    .map((_, index): ValuePath => ['spec', 'versions', index, 'schema', 'openAPIV3Schema'])
    .concat(legacy ? [['spec', 'validation', 'openAPIV3Schema']] : [])
    .flatMap((at) => {
      const schema = valueAt(decoded, at);
      const found = isObject(schema) ? surveyOf(schema, valueAt(manifest, at.slice(0, 3))).faults : [];
      return under(
        at,
        found.filter(({ stage }) => stage === 'decoding' || stage === 'unknown'),
      );
    });
  decodeFields(manifest, legacy ? STRUCTS.v1beta1 : STRUCTS.v1, [], read);
  const unknown = read.filter(({ stage }) => stage === 'unknown');
  const undecodable = read.filter(({ stage }) => stage === 'decoding');
  if (applySize(toDefinition(sent)) > REQUEST_BYTES + SLACK_BYTES) undecodable.push(TOO_LARGE);
  if (undecodable.length) return { minor, faults: undecodable, unknown, schemas };
  const faults = [
    ...metadataFaults(manifest),
    ...nameFaults(manifest, legacy),
    ...versionFaults(manifest, legacy),
    ...droppedRuleFaults(decoded, manifest),
    ...schemaFaults(manifest, schemas, minor, surveyOf, previous),
    ...conversionFaults(manifest, legacy, !toDefinition(manifest).prunes),
    ...(legacy ? [] : approvalFaults(manifest, previous)),
    ...(previous ? updateFaults(manifest, previous, minor) : []),
  ];
  return { minor, faults, unknown, schemas };
}

const createdOn = memoiseObject((_: JsonObject): Map<number, Installation> => new Map());

/** What kube-apiserver does when it is asked to create a CRD, or to replace `options.previous` with it. */
export function validateCrd(manifest: JsonObject, { kubernetes, previous }: InstallOptions = {}): Installation {
  const newest = definitionFormat(manifest) === 'crd-v1beta1' ? LAST_V1BETA1_MINOR : NEWEST_MINOR;
  const minor = kubernetes ? minorOf(kubernetes) : newest;
  if (previous) return install(manifest, minor, previous);
  const known = createdOn(manifest);
  const created = known.get(minor) ?? install(manifest, minor);
  known.set(minor, created);
  return created;
}

/**
 * Whether a CRD certainly has no fault that an earlier one lacks. It looks only at the fields that changed, and at all
 * rules and all that lies outside the schemas.
 */
export function addsNoFault(manifest: JsonObject, earlier: JsonObject): boolean {
  const sides = [toDefinition(earlier), toDefinition(manifest)] as const;
  if (sides.some(({ format, prunes }) => format !== 'crd-v1' || !prunes)) return false;
  const byVersion = memoiseObject((version: JsonObject, schema: JsonObject) =>
    surveyChanges(schema, versionOf(sides[0], String(version.name))?.schemaSource),
  );
  const surveyOf: Surveyor = (schema, version) => (isObject(version) ? byVersion(version, schema) : survey(schema));
  const { faults, unknown, schemas } = install(manifest, NEWEST_MINOR, undefined, surveyOf);
  // Versions that share a schema are judged as the first of them, which says nothing of what the others were before.
  const sharedBefore = schemas.every(({ versions: [first, ...others] }) => {
    const before = (version?: JsonObject): Json | undefined => versionOf(sides[0], String(version?.name))?.schemaSource;
    return others.every((other) => jsonEqual(before(other), before(first)));
  });
  return faults.length + unknown.length === 0 && sharedBefore;
}
