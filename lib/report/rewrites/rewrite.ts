import { admit, valueAt } from '../../admission/admit';
import { isObject, type Json, type JsonObject, jsonEqual } from '../../base/json';
import { type Definition, versionOf } from '../../crd/definition';
import { type FieldPath, parsePath, type ValuePath } from '../../crd/path';
import { type Schema, schemaAt, valuesOf } from '../../crd/schema';
import { parseDocuments } from '../../crd/yaml';
import { type Conversion, convertValue } from '../../diff/conversion';
import { rootSchema } from '../../diff/fields';
import { nameLikeness } from '../../diff/likeness';
import { optionalStage } from '../../proof/effort';
import { withResourceFields } from '../../proof/resource-fields';
import { sampleValue } from '../../proof/sample';
import { replaceAt } from '../../proof/search/embed';
import { Generator } from '../../proof/search/generator';
import { noHints } from '../../proof/search/hints';
import type { Finding, Rewrite, SampleLine } from '../../rules/finding';
import { fits } from '../../rules/suggest';
import { abridged, excerptOf, firstPlace, nested } from './excerpt';

/** One API version of a definition. */
export interface Api {
  definition: Definition;
  version: string;
}

/** Where the value of a finding's field is before the change, and where it goes. */
export interface Journey {
  old: Api;
  from: FieldPath;
  next: Api;
  /** Absent where the field has no successor. */
  to?: FieldPath;
  /** Set where a successor carries the value over. */
  carried?: { conversion?: Conversion };
}

/** A place in one of the project's samples. */
export interface Sighting {
  manifest: JsonObject;
  place: ValuePath;
  source: SampleLine;
}

/** What the project's samples show: the field in an old one that is hit, and in a new one that passes. */
export interface Sightings {
  before?: Sighting;
  after?: Sighting;
}

const rootOf = ({ definition, version }: Api): Schema => rootSchema(versionOf(definition, version)?.schema);

/** `heirOf` gives the new definition by the name of a successor's, or without one the finding's own. */
export function journeyOf(finding: Finding, old: Api, heirOf: (crd?: string) => Api | undefined): Journey | undefined {
  const successor = finding.successors?.find(({ certain }) => certain);
  const next = heirOf(successor?.crd);
  if (!next || finding.path === null) return undefined;
  if (successor) {
    const { from, to, conversion } = successor;
    return { old, from: parsePath(from), next, to: parsePath(to), carried: { conversion } };
  }
  const from = parsePath(finding.path);
  // To show the field as simply taken out would hide its likely place.
  if (finding.successors && !schemaAt(rootOf(next), from)) return undefined;
  return { old, from, next, to: schemaAt(rootOf(next), from) && from };
}

/** Values that show what a conversion does, where a schema's plainest value would not. */
const TELLING: Partial<Record<Conversion['kind'], Json>> = {
  'api-version-to-group': 'example.com/v1',
  'duration-to-seconds': '5m',
  'duration-to-milliseconds': '30s',
  'seconds-to-milliseconds': 30,
  'seconds-to-duration': 30,
};

function* oldValues(
  { harm, proof }: Finding,
  { carried }: Journey,
  old: Schema,
  next?: Schema,
): Iterable<Json | undefined> {
  const conversion = carried?.conversion;
  if (conversion) yield conversion.kind === 'values' ? conversion.values[0]?.from : TELLING[conversion.kind];
  if (harm === 'enum-value-gone') yield old.enum?.find((value) => next && !fits(next, value));
  if (old.default !== undefined) yield abridged(old.default, old);
  yield sampleValue(old);
  if (proof) yield valueAt(proof.manifest, proof.at);
}

/** Values to write, best first. `exact` is false for one that only shows the form. */
function* newValues(
  { action, example }: Finding,
  { carried }: Journey,
  before: Json | undefined,
  next: Schema,
): Iterable<[Json | undefined, exact: boolean]> {
  if (carried && before !== undefined) yield [convertValue(before, carried.conversion), true];
  if (action?.kind === 'keep-default') return yield [action.value, true];
  if (action?.kind === 'respell') yield [action.spellings.find(({ from }) => jsonEqual(from, before))?.to, true];
  if (before === undefined && action?.kind !== 'set') return;
  const likeness = (value: Json): number => nameLikeness(String(value), String(before));
  if (next.enum) yield [next.enum.toSorted((a, b) => likeness(b) - likeness(a))[0], false];
  // Configuration that was embedded as text is often taken as an object later.
  if (typeof before === 'string' && before.includes('\n') && next.type === 'object')
    yield [parseDocuments(before).documents[0]?.value, false];
  if (namesNoKeys(next)) return;
  yield [example?.after, false];
  yield [sampleValue(next), false];
}

const namesNoKeys = (schema: Schema): boolean =>
  Boolean(schema.preserveUnknownFields) && !schema.properties?.size && !valuesOf(schema);

/** The smallest manifest that holds a value. */
function manifestAround(api: Api, path: FieldPath, value: Json): Json | undefined {
  const root = withResourceFields(rootOf(api), api.definition, api.version);
  const generator = new Generator();
  return firstPlace(path).reduceRight<Json | undefined>((inner, step, depth) => {
    const holder = schemaAt(root, path.slice(0, depth));
    const key = typeof step === 'string' ? step : 0;
    return holder && inner !== undefined
      ? generator.valid({ old: holder }, noHints(), { key, value: inner })
      : undefined;
  }, value);
}

/** Whether the new CRD takes a manifest whole. Only the version's own schema judges, as after a conversion. */
function passes({ definition, version }: Api, manifest: Json | undefined): manifest is JsonObject {
  const versions = definition.versions.filter(({ name }) => name === version).map((it) => ({ ...it, storage: true }));
  if (!isObject(manifest)) return false;
  // Samples hold placeholders for names.
  return admit({ ...definition, versions }, { ...manifest, metadata: { name: 'example' } }).verdict === 'ok';
}

/** The value in its new place, if a whole manifest that holds it there passes the new CRD. */
function accepted({ old, next }: Journey, to: FieldPath, value: Json, host?: Sighting): JsonObject | undefined {
  const cut = (manifest: Json | undefined, place: ValuePath): JsonObject | undefined =>
    passes(next, manifest) ? (excerptOf(manifest, place, rootOf(old), rootOf(next)) as JsonObject) : undefined;
  return (
    (host && cut(replaceAt(host.manifest, host.place, value), host.place)) ??
    optionalStage(() => cut(manifestAround(next, to, value), firstPlace(to)))
  );
}

function seenValue(sighting: Sighting | undefined, schema: Schema | undefined): Json | undefined {
  const value = sighting && valueAt(sighting.manifest, sighting.place);
  return value === undefined ? undefined : abridged(value, schema);
}

function valueBefore(finding: Finding, journey: Journey, next: Schema | undefined, seen?: Sighting): Json | undefined {
  const old = schemaAt(rootOf(journey.old), journey.from);
  const isLeftOut = !journey.carried && (finding.harm === 'newly-required' || finding.rule === 'default-changed');
  if (!old || isLeftOut) return undefined;
  if (seen) return seenValue(seen, old);
  // A value that the new schema takes where it is would show no change.
  const stays = (value: Json): boolean => !journey.carried && next !== undefined && fits(next, value);
  for (const value of oldValues(finding, journey, old, next))
    if (value !== undefined && fits(old, value) && !stays(value)) return value;
  return undefined;
}

/** What to write in place of what a finding is about. Undefined where there is nothing to show. */
export function rewriteOf(finding: Finding, journey: Journey, seen: Sightings = {}): Rewrite | undefined {
  const { old, from, next, to } = journey;
  const schema = to && schemaAt(rootOf(next), to);
  const value = valueBefore(finding, journey, schema, seen.before);
  const place = seen.before?.place ?? firstPlace(from);
  const start: Rewrite = {
    before: nested(place, value),
    ...(seen.before && { beforeSample: seen.before.source }),
    ...(old.definition.kind !== next.definition.kind && { kinds: [old.definition.kind, next.definition.kind] }),
  };
  if (!to || !schema) return value === undefined ? undefined : { ...start, after: nested(place, undefined) };

  const shown = seenValue(seen.after, schema);
  const asInSample = shown === undefined ? undefined : accepted(journey, to, shown, seen.after);
  const fromSample = asInSample && { ...start, after: asInSample, afterSample: seen.after?.source };
  if (fromSample && seen.before?.source.file === seen.after?.source.file) return fromSample;
  for (const [candidate, exact] of newValues(finding, journey, value, schema)) {
    if (!exact && fromSample) break;
    const after = candidate === undefined ? undefined : accepted(journey, to, candidate, seen.after);
    if (after) return { ...start, after, ...(!exact && { illustrative: true }) };
  }
  // A value from an unrelated sample shows the form, and not what the old value becomes.
  if (fromSample) return { ...fromSample, ...(value !== undefined && { illustrative: true }) };
  return namesNoKeys(schema) && value !== undefined ? { ...start, namesNoKeys: true } : undefined;
}

/** For a version or a definition that another one replaces. */
export function headRewrite(old: Api, next: Api): Rewrite {
  const headOf = ({ definition: { group, kind }, version }: Api): JsonObject => ({
    apiVersion: `${group}/${version}`,
    kind,
  });
  return { before: headOf(old), after: headOf(next) };
}
