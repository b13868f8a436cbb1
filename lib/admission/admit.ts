import { asString, dig, isNumeric, isObject, type Json, type JsonObject } from '../base/json';
import { type ApiVersion, type Definition, storageVersion, versionOf } from '../crd/definition';
import type { ValuePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import { applyDefaults } from './defaults';
import { definitionOn } from './install/older';
import { isInt64 } from './keywords';
import { ratchets } from './kubernetes';
import { coerceMetadata, rootViolations } from './metadata';
import { pruneValue, schemaOfKey } from './prune';
import { groupAndVersion, servedSchema } from './served';
import type { Admission, AdmitOptions, Violation } from './types';
import { validateValue } from './validate';
import { invalid } from './wording';

/** An object on its way through the server, with what has been done to it so far. */
type Passage = Pick<Admission, 'stored' | 'pruned' | 'defaulted'>;

const untouched = (stored: JsonObject): Passage => ({ stored, pruned: [], defaulted: [] });

export const valueAt = (value: Json | undefined, path: ValuePath): Json | undefined =>
  path.reduce<Json | undefined>(
    (here, step) => (typeof step === 'string' ? dig(here, step) : Array.isArray(here) ? here[step] : undefined),
    value,
  );

/** Changes the resources in `value`, which must be a private copy. The one with an empty `path` is the whole object. */
function coerceResources(schema: Schema, value: Json, pruned: ValuePath[], path: (string | number)[] = []): void {
  if (isObject(value) && value.metadata !== undefined && (path.length === 0 || schema.embeddedResource)) {
    const coerced = coerceMetadata(value.metadata);
    value.metadata = coerced.value;
    for (const inner of coerced.pruned) pruned.push([...path, 'metadata', ...inner]);
  }
  const descend = (step: string | number, node: Schema | undefined, child: Json | undefined): void => {
    if (!node || typeof child !== 'object') return;
    path.push(step);
    coerceResources(node, child, pruned, path);
    path.pop();
  };
  if (Array.isArray(value))
    for (let index = 0; index < value.length; index++) descend(index, schema.items, value[index]);
  else if (isObject(value)) for (const key in value) descend(key, schemaOfKey(schema, key), value[key]);
}

/** What the server does whenever it reads an object in a version, from a request or from storage. */
function decode(definition: Definition, schema: Schema, before: Passage): Passage {
  if (!definition.prunes) {
    const passage = untouched({ ...before.stored });
    coerceResources({}, passage.stored, passage.pruned);
    return passage;
  }
  const { value: kept, pruned } = pruneValue(schema, before.stored, { root: true });
  coerceResources(schema, kept, pruned);
  const { value, defaulted } = applyDefaults(schema, kept);
  return {
    stored: value as JsonObject,
    pruned: before.pruned.concat(pruned),
    defaulted: before.defaulted.concat(defaulted),
  };
}

/** Without a webhook, conversion only relabels an object, so the storage version prunes and defaults it too. */
function storeAndRead(definition: Definition, version: ApiVersion, passage: Passage): Passage {
  const storage = (!definition.conversionWebhook && storageVersion(definition)) || version;
  if (!definition.prunes) return passage;
  const kind = asString(passage.stored.kind);
  const schema = servedSchema(definition, version, kind);
  if (storage === version) {
    const statusReturns = schema.properties?.get('status')?.default !== undefined && !passage.stored.status;
    return statusReturns ? decode(definition, schema, passage) : passage;
  }
  const read = decode(definition, servedSchema(definition, storage, kind), passage);
  return { ...read, stored: pruneValue(schema, read.stored, { root: true }).value as JsonObject };
}

const withStatusOf = (object: JsonObject, source: JsonObject | undefined): JsonObject => {
  const { status, ...rest } = object;
  return source?.status === undefined ? rest : { ...rest, status: source.status };
};

/** The metadata that validation sees: a generated name, and no namespace on a cluster-scoped kind. */
function addressed(definition: Definition, object: JsonObject): JsonObject {
  if (!isObject(object.metadata)) return object;
  const { namespace, ...metadata } = object.metadata;
  const prefix = asString(metadata.generateName);
  if (prefix) metadata.name ??= `${prefix.slice(0, 58)}x7k2p`;
  const namespaced = definition.scope === 'Namespaced' || object.kind === definition.claim?.kind;
  return { ...object, metadata: namespaced && namespace !== undefined ? { ...metadata, namespace } : metadata };
}

function scaleViolations({ scaleSubresource }: ApiVersion, object: JsonObject): Violation[] {
  if (!scaleSubresource) return [];
  return [scaleSubresource.specReplicasPath, scaleSubresource.statusReplicasPath].flatMap((written) => {
    const path = asString(written)?.split('.').slice(1);
    const replicas = path && valueAt(object, path);
    if (!path || replicas === undefined || replicas === null) return [];
    const negative = !isNumeric(replicas) || !isInt64(replicas) || replicas < 0;
    if (!negative && replicas < 2 ** 31) return [];
    const reason = negative ? 'should be a non-negative integer' : `should be less than or equal to ${2 ** 31 - 1}`;
    return { path, keyword: negative ? 'minimum' : 'maximum', message: `${written}: ${invalid(replicas, reason)}` };
  });
}

export function notServed(object: JsonObject): Admission {
  const message = `no matches for kind "${asString(object.kind)}" in version "${asString(object.apiVersion)}"`;
  const violations: Violation[] = [{ path: ['apiVersion'], keyword: 'metadata', message }];
  return { ...untouched(object), verdict: 'rejected', violations, unevaluated: [] };
}

/** What kube-apiserver does when it is asked to create `object`, or to replace `options.previous` with it. */
export function admit(written: Definition, object: JsonObject, options: AdmitOptions = {}): Admission {
  const definition = definitionOn(written, options.kubernetes);
  const version = versionOf(definition, groupAndVersion(object).version);
  if (!version?.served) return notServed(object);
  const schema = servedSchema(definition, version, asString(object.kind));
  const previous =
    options.previous &&
    storeAndRead(definition, version, decode(definition, schema, untouched(options.previous))).stored;

  const ignoresStatus = version.statusSubresource && !options.withStatus;
  const sent = ignoresStatus ? withStatusOf(object, undefined) : object;
  const decoded = decode(definition, schema, untouched(sent));
  if (ignoresStatus) decoded.stored = withStatusOf(decoded.stored, previous);

  const candidate = addressed(definition, decoded.stored);
  const { violations: broken, unevaluated } = validateValue(schema, candidate, {
    previous: previous && addressed(definition, previous),
    ratchet: ratchets(options.kubernetes),
    root: true,
  });
  const violations = rootViolations(candidate).concat(broken, scaleViolations(version, candidate));

  const { stored, ...history } = storeAndRead(definition, version, decoded);
  // One version's default can be pruned by another's schema. Nobody sent it, and nobody gets it.
  const pruned = history.pruned.filter((path) => valueAt(sent, path) !== undefined);
  const defaulted = history.defaulted.filter(({ path }) => valueAt(stored, path) !== undefined);
  const verdict = violations.length ? 'rejected' : unevaluated.length ? 'unchecked' : pruned.length ? 'pruned' : 'ok';
  return { verdict, violations, unevaluated, pruned, defaulted, stored };
}
