import { asString, dig, isObject, type JsonObject } from '../../base/json';
import { code } from '../../base/prose';
import { storageVersion, toDefinition } from '../../crd/definition';
import { bundleFaults } from './conversion';
import { defaultFaults } from './defaults';
import { type Demand, type Fault, fault, invalid } from './fault';
import { expressionsOf, ruleSites } from './rule-sites';
import { plainFaults } from './schema';
import { isSet } from './structs';
import { survey } from './survey';

/** What the server lets an update get away with, because the CRD that it replaces did the same. */
export interface Precedent {
  waived: Set<Demand>;
  unstructured: boolean;
  schemaless: boolean;
  hasDefaults: boolean;
  keepsUnknown: boolean;
  expressions: Set<string>;
}

export function precedentOf(previous: JsonObject, minor: number): Precedent {
  const { versions, prunes } = toDefinition(previous);
  const schemas = versions.map(({ schemaSource }) => schemaSource).filter(isObject);
  const faults = schemas.flatMap((schema) => plainFaults(schema, minor));
  const unstructured = faults.some(({ stage }) => stage === 'structure' || stage === 'unsupported');
  const defaults = unstructured ? [] : schemas.flatMap((schema) => defaultFaults(schema, survey(schema).marked));
  return {
    waived: new Set([...faults, ...defaults].flatMap(({ demand }) => demand ?? [])),
    unstructured,
    schemaless: schemas.length < versions.length,
    hasDefaults: schemas.some(hasDefaults),
    keepsUnknown: !prunes,
    expressions: new Set(
      schemas
        .flatMap(ruleSites)
        .flatMap(expressionsOf)
        .map(({ text }) => text),
    ),
  };
}

export const hasDefaults = (schema: JsonObject): boolean =>
  survey(schema).marked.some(({ node }) => isSet(node, 'default'));

/** What an update may not change. */
export function updateFaults(manifest: JsonObject, previous: JsonObject, minor: number): Fault[] {
  const [old, next] = [toDefinition(previous), toDefinition(manifest)];
  const fixed = [
    ['scope', ['spec', 'scope']],
    ['kind', ['spec', 'names', 'kind']],
  ] as const;
  const faults = fixed.flatMap(([key, at]) =>
    old[key] === next[key] || !asString(dig(manifest, ...at))
      ? []
      : fault(
          'update',
          at,
          invalid(next[key], 'field is immutable'),
          `Keep ${code(old[key])}, or make it a new CRD under another name.`,
        ),
  );
  const stored = storageVersion(old)?.name;
  if (stored && !next.versions.some(({ name }) => name === stored)) {
    const detail = invalid(
      stored,
      minor < 33
        ? 'must appear in spec.versions'
        : `missing from spec.versions; ${stored} was previously a storage version…`,
    );
    const remedy = `Keep ${code(stored)} in \`spec.versions\` until its objects are stored in another version.`;
    faults.push({ ...fault('update', ['spec', 'versions'], detail, remedy), field: 'status.storedVersions[0]' });
  }
  return [...faults, ...bundleFaults(manifest, previous, minor)];
}
