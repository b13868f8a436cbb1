import { asList, dig, isObject, type Json, type JsonObject, setOwn, toJson } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { type Definition, toDefinition } from '../../crd/definition';
import type { ValuePath } from '../../crd/path';
import { FEATURES, type Feature, LATER_KEYS } from '../features';
import { type Kubernetes, minorOf } from '../kubernetes';
import { RULES } from './rule-fields';
import { ruleSites } from './rule-sites';

/** A key of a CRD that older servers do not have. */
export interface LaterKey {
  at: ValuePath;
  feature: Feature;
}

const keysIn = (holder: Json, keys: Record<string, Feature>, at: ValuePath): LaterKey[] =>
  Object.entries(keys).flatMap(([key, feature]) =>
    (dig(holder, key) ?? null) === null ? [] : { at: [...at, key], feature },
  );

function keysInSchema(holder: Json | undefined, above: ValuePath): LaterKey[] {
  const schema = dig(holder, 'openAPIV3Schema');
  return (isObject(schema) ? ruleSites(schema) : []).flatMap(({ at: inside, node }) => {
    const at = [...above, 'openAPIV3Schema', ...inside, RULES];
    return [
      { at, feature: 'rules' as const },
      ...asList(node[RULES]).flatMap((entry, index) => keysIn(entry, LATER_KEYS.rule, [...at, index])),
    ];
  });
}

export const laterKeys = memoiseObject(({ spec }: JsonObject): LaterKey[] => [
  ...keysInSchema(dig(spec, 'validation'), ['spec', 'validation']),
  ...asList(dig(spec, 'versions')).flatMap((version, index) => [
    ...keysIn(version, LATER_KEYS.version, ['spec', 'versions', index]),
    ...keysInSchema(dig(version, 'schema'), ['spec', 'versions', index, 'schema']),
  ]),
]);

export const valueAt = (document: Json, at: ValuePath): Json | undefined =>
  at.reduce<Json | undefined>(
    (here, step) => (Array.isArray(here) ? here[Number(step)] : dig(here, String(step))),
    document,
  );

/** A copy that shares every branch but the one to `at`. Without `value`, the key there is taken out. */
export function withValue<T extends Json | undefined>(holder: T, [step = '', ...rest]: ValuePath, value?: Json): T {
  if (Array.isArray(holder))
    return holder.with(Number(step), withValue(holder[Number(step)] ?? null, rest, value)) as T;
  if (!isObject(holder)) return holder;
  const copy: JsonObject = { ...holder };
  const child = rest.length ? withValue(dig(holder, String(step)), rest, value) : value;
  if (child === undefined) delete copy[step];
  else setOwn(copy, String(step), child);
  return copy as T;
}

const NEWEST_KEY = FEATURES.selectableFields.since;

/** A server without CEL drops rules wherever they are written, and whatever they hold. */
function withoutRules(value: Json, named = false): Json {
  if (Array.isArray(value)) return value.map((item) => withoutRules(item));
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key]) => named || key !== RULES);
  return Object.fromEntries(kept.map(([key, child]) => [key, withoutRules(child, !named && key === 'properties')]));
}

function withoutLaterKeys(manifest: JsonObject, minor: number): JsonObject {
  const hasRules = minor < FEATURES.rules.since && toJson(manifest).includes(RULES);
  const rest = hasRules ? (withoutRules(manifest) as JsonObject) : manifest;
  const later = laterKeys(rest).filter(({ feature }) => FEATURES[feature].since > minor);
  return later.reduce((kept, { at }) => withValue(kept, at), rest);
}

const keptByMinor = memoiseObject((_: JsonObject): Map<number, JsonObject> => new Map());

/** A CRD as a server of this minor version keeps it. */
export function keptBy(manifest: JsonObject, minor: number): JsonObject {
  if (minor >= NEWEST_KEY) return manifest;
  const known = keptByMinor(manifest);
  const kept = known.get(minor) ?? withoutLaterKeys(manifest, minor);
  known.set(minor, kept);
  return kept;
}

/** A definition without what this version of Kubernetes ignores. */
export function definitionOn(definition: Definition, kubernetes: Kubernetes | undefined): Definition {
  const manifest = keptBy(definition.manifest, minorOf(kubernetes));
  if (manifest === definition.manifest) return definition;
  const kept = toDefinition(manifest);
  return kept.conversionWebhook === definition.conversionWebhook
    ? kept
    : { ...kept, conversionWebhook: definition.conversionWebhook };
}
