import type { JsonObject } from '../../base/json';
import type { ValuePath } from '../../crd/path';
import { type Fault, fault, forbidden } from './fault';
import { RULES } from './rule-fields';
import { costOf } from './rule-sites';
import type { Accepted } from './rules';

export const RULE_LIMIT = 10_000_000;
export const SCHEMA_LIMIT = 100_000_000;

export interface Costed extends Accepted {
  cost: number;
}

export const withCosts = (root: JsonObject, accepted: readonly Accepted[], minor: number): Costed[] =>
  accepted.map((one) => ({ ...one, cost: costOf(root, one.site, one.expression, minor) }));

export const totalCost = (costed: readonly Costed[]): number => costed.reduce((total, { cost }) => total + cost, 0);

export const isAffordable = (costed: readonly Costed[]): boolean =>
  totalCost(costed) <= SCHEMA_LIMIT && costed.every(({ cost }) => cost <= RULE_LIMIT);

export const placeOf = ({ site, expression }: Accepted): ValuePath => [
  ...site.at,
  RULES,
  expression.index,
  expression.key,
];

function overBudget(at: ValuePath, subject: string, factor: number): Fault {
  const times = factor > 100 ? 'more than 100' : factor.toFixed(factor < 1.5 ? 6 : 1);
  const advice =
    'try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared';
  return {
    ...fault('cost', at, forbidden(`${subject} exceeds budget by factor of ${times}x (${advice})`), ''),
    factor,
  };
}

/** The expressions over their limit, then the schema if it is over its own. Their remedies are still to be found. */
export function costFaults(costed: readonly Costed[], limitsEach: boolean): Fault[] {
  const total = totalCost(costed);
  const faults = costed
    .filter(({ cost }) => limitsEach && cost > RULE_LIMIT)
    .map((one) => overBudget(placeOf(one), `estimated ${one.expression.key} cost`, one.cost / RULE_LIMIT));
  if (total > SCHEMA_LIMIT)
    faults.push(overBudget([], `${RULES} estimated rule cost total for entire OpenAPIv3 schema`, total / SCHEMA_LIMIT));
  return faults;
}
