import { groupAndVersion } from '../admission/served';
import type { Violation } from '../admission/types';
import type { JsonObject } from '../base/json';
import { parsePath, type ValuePath } from '../crd/path';
import { ruleKey } from '../proof/logic/canonical';
import { findingId } from '../rules/finding-id';
import { RETIREMENTS } from '../rules/retirements';
import type { Lineage, PlacedChange } from './lineage';
import { sharedSteps } from './paths';
import type { Issue, KnownChange } from './types';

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

const canCause = ({ rule }: KnownChange, { keyword }: Fault): boolean =>
  (keyword ? (CAUSES[keyword] ?? ['bound-changed']) : CAUSES_OF_PRUNING).includes(rule);

export const isUnserved = ({ keyword, path }: Fault): boolean => keyword === 'metadata' && path[0] === 'apiVersion';

/** Findings about CEL rules at one place differ only in their ids, which are made from the rule. */
const isAboutRule = ({ id, rule, crd, version, path }: KnownChange, fault: Fault): boolean =>
  fault.rule !== undefined &&
  id === findingId(rule, crd, version ?? undefined, path ?? '', ruleKey({ rule: fault.rule }));

/** Whether a change is of the very kind and place of a fault. */
export function isCauseOf(change: KnownChange, fault: Fault): boolean {
  if (isUnserved(fault)) return RETIREMENTS.includes(change.rule);
  const place = parsePath(change.path ?? '');
  const isThere = place.length === fault.path.length && sharedSteps(place, fault.path) === place.length;
  return isThere && canCause(change, fault) && (fault.rule === undefined || isAboutRule(change, fault));
}

/** How well a change accounts for a fault. Zero is not at all. */
function relevance(change: PlacedChange, fault: Fault, cause: Issue['cause']): number {
  const { place = [] } = change;
  if (isUnserved(fault)) return Number(RETIREMENTS.includes(change.rule));
  const shared = sharedSteps(place, fault.path);
  const exact = shared === place.length && shared === fault.path.length;
  const fitting = canCause(change, fault);
  // Without the old definitions to show that the upgrade is to blame, only a change of this very kind and place counts.
  if (cause !== 'upgrade') return Number(exact && fitting);
  const onItsWay = shared === place.length || shared === fault.path.length;
  if (!onItsWay || (!change.place && !fitting)) return 0;
  return (
    1 +
    shared +
    Number(exact) +
    Number(change.severity === 'breaking') +
    100 * (Number(fitting) + Number(isAboutRule(change, fault)))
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
