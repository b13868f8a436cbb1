import { distance } from 'fastest-levenshtein';
import { valueAt } from '../admission/admit';
import { OBJECT_META } from '../admission/metadata';
import { groupAndVersion } from '../admission/served';
import type { Violation } from '../admission/types';
import type { JsonObject } from '../base/json';
import { code, listOf } from '../base/prose';
import { formatPath, type ValuePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import { destinationOf } from './moves';
import { declaredAt, sharedSteps } from './paths';
import type { Issue } from './types';
import type { Lineage, PlacedChange, Upgrade } from './upgrade';

/** An issue before it is placed and explained. */
export interface Fault extends Pick<Issue, 'effect' | 'message'> {
  path: ValuePath;
  keyword?: Violation['keyword'];
  rule?: string;
}

/** The rules whose findings can lie behind a violation of each keyword. Any other keyword is a bound. */
const CAUSES: Partial<Record<Violation['keyword'], string[]>> = {
  type: ['type-changed', 'nullable-changed', 'field-added', 'unknown-keys-changed'],
  intOrString: ['type-changed', 'nullable-changed', 'field-added'],
  required: ['required-changed', 'field-added', 'default-changed'],
  enum: ['enum-changed'],
  format: ['format-changed'],
  pattern: ['pattern-changed'],
  listType: ['list-type-changed'],
  additionalProperties: ['unknown-keys-changed'],
  embeddedResource: ['embedded-resource-changed'],
  metadata: ['embedded-resource-changed'],
  validations: ['cel-rule-changed'],
  anyOf: ['combinator-changed'],
  oneOf: ['combinator-changed'],
  not: ['combinator-changed'],
};
const CAUSES_OF_PRUNING = [
  'field-removed',
  'field-undeclared',
  'unknown-keys-changed',
  'pruning-enabled',
  'versions-diverge',
];
const CAUSES_OF_NO_MATCH = [
  'crd-removed',
  'crd-renamed',
  'kind-changed',
  'claim-changed',
  'version-removed',
  'version-not-served',
];

const canCause = ({ rule }: PlacedChange, { keyword }: Fault): boolean =>
  (keyword ? (CAUSES[keyword] ?? ['bound-changed']) : CAUSES_OF_PRUNING).includes(rule);

const isUnserved = ({ keyword, path }: Fault): boolean => keyword === 'metadata' && path[0] === 'apiVersion';

/** How well a change accounts for a fault. Zero is not at all. */
function relevance(change: PlacedChange, fault: Fault, cause: Issue['cause']): number {
  const { place = [] } = change;
  if (isUnserved(fault)) return Number(CAUSES_OF_NO_MATCH.includes(change.rule));
  const shared = sharedSteps(place, fault.path);
  const exact = shared === place.length && shared === fault.path.length;
  const fitting = canCause(change, fault);
  // Without the old definitions to show that the upgrade is to blame, only a change of this very kind and place counts.
  if (cause !== 'upgrade') return Number(exact && fitting);
  const onItsWay = shared === place.length || shared === fault.path.length;
  if (!onItsWay || (!change.place && !fitting)) return 0;
  const quotesRule = fault.rule !== undefined && change.message.includes(fault.rule.trim().slice(0, 60));
  return (
    1 + shared + Number(exact) + Number(change.severity === 'breaking') + 100 * (Number(fitting) + Number(quotesRule))
  );
}

export function changeBehind(
  fault: Fault,
  cause: Issue['cause'],
  object: JsonObject,
  lineage: Lineage,
): PlacedChange | undefined {
  const { version } = groupAndVersion(object);
  let best: { change?: PlacedChange; score: number } = { score: Number.MIN_VALUE };
  for (const change of fault.effect === 'unchecked' ? [] : lineage.changes) {
    const inScope = cause === undefined || change.inUpgrade === (cause === 'upgrade');
    // A field that one version lost is missing from its successors too.
    const inVersion = change.version === null || change.version === version;
    if (!inScope || change.severity === 'safe' || !(inVersion || fault.effect === 'pruned')) continue;
    const score = relevance(change, fault, cause) * (inVersion ? 1 : 0.5);
    if (score >= best.score) best = { change, score };
  }
  return best.change;
}

function nearestName(object: JsonObject, path: ValuePath, schema: Schema): string | undefined {
  const [parentPath, typed] = [path.slice(0, -1), String(path.at(-1)).toLowerCase()];
  const parent = path[0] === 'metadata' ? declaredAt(OBJECT_META, parentPath.slice(1)) : declaredAt(schema, parentPath);
  const [nearest] = [...(parent?.properties?.keys() ?? [])]
    .filter((name) => Math.abs(name.length - typed.length) < 8 && valueAt(object, [...parentPath, name]) === undefined)
    .map((name) => ({ name, edits: distance(name.toLowerCase(), typed) }))
    .filter(({ name, edits }) => edits <= Math.max(name.length > 3 ? 2 : 1, name.length / 4) && edits < name.length)
    .sort((a, b) => a.edits - b.edits);
  return nearest?.name;
}

function prunedHint(
  object: JsonObject,
  path: ValuePath,
  schema: Schema,
  lineage: Lineage,
  change?: PlacedChange,
): string | undefined {
  const since = change?.since ? ` in ${code(change.since)}` : '';
  if (declaredAt(schema, path)) return 'The storage version lacks this field, and no webhook converts it.';
  const destination = destinationOf(path, lineage.moves, schema);
  if (destination) return `It moved to ${code(formatPath(destination))}${since}.`;
  const nearest = nearestName(object, path, schema);
  const guess = nearest && `Did you mean ${code(nearest)}?`;
  if (change?.rule !== 'field-removed') return guess;
  return `It was removed${since}. ${guess ?? change.hint ?? ''}`.trimEnd();
}

function unservedHint(object: JsonObject, upgrade: Upgrade, change?: PlacedChange): string {
  const replacement = upgrade.replacementFor(object);
  if (replacement) return `Its replacement is ${code(replacement)}.`;
  const served = upgrade.to.definitionOf(object)?.versions.filter((version) => version.served);
  if (served?.length)
    return `Use ${listOf(
      served.map(({ name }) => code(name)),
      6,
      'or',
    )}.`;
  const meant = upgrade.to.misspeltAs(object);
  if (meant && !served) return `Did you mean ${code(meant.kind)}?`;
  return change?.since ? `The kind went away in ${code(change.since)}.` : 'This release does not serve the kind.';
}

export function hintFor(
  fault: Fault,
  object: JsonObject,
  upgrade: Upgrade,
  lineage: Lineage,
  change?: PlacedChange,
): string | undefined {
  if (isUnserved(fault)) return unservedHint(object, upgrade, change);
  const schema = fault.effect === 'pruned' ? upgrade.to.schemaOf(object) : undefined;
  return schema && prunedHint(object, fault.path, schema, lineage, change);
}
