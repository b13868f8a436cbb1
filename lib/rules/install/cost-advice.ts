import { boundsFor, HEADROOM } from '../../admission/install/bounds';
import { RULE_LIMIT, SCHEMA_LIMIT } from '../../admission/install/costs';
import type { Bound, Fault } from '../../admission/install/fault';
import { fieldAlong } from '../../admission/install/refusals';
import type { Installation, JudgedSchema } from '../../admission/install/validate';
import { memoiseObject } from '../../base/memo';
import { code, listOf } from '../../base/prose';
import { formatPath } from '../../crd/path';
import type { Overrun } from '../crd-fault';

const searchOf = memoiseObject(({ value, costed }: JudgedSchema, minor: number) => boundsFor(value, costed, minor));

const asFieldBound = ({ at, keyword, value }: Bound): Overrun['bounds'][number] => ({
  path: formatPath(fieldAlong([...at, keyword]).path),
  keyword,
  value,
});

const schemaOf = ({ schemas }: Installation, { at }: Fault): JudgedSchema | undefined =>
  schemas.find(({ places }) => places.some((place) => place.every((step, index) => at[index] === step)));

/** Whether a schema is over its limit only for the rules that are over their own, which tell it better. */
export function followsFromRules(installation: Installation, found: Fault): boolean {
  if (found.stage !== 'cost' || found.at.at(-1) !== 'openAPIV3Schema') return false;
  const costed = schemaOf(installation, found)?.costed ?? [];
  return costed.reduce((total, { cost }) => total + Math.min(cost, RULE_LIMIT), 0) <= SCHEMA_LIMIT * HEADROOM;
}

/** How far a cost is over its limit, and bounds under which no rule of its schema is. */
export function overrunOf(installation: Installation, found: Fault): Overrun {
  const { minor } = installation;
  const depth = found.at.indexOf('openAPIV3Schema') + 1;
  const schema = schemaOf(installation, found);
  const bounds = schema && searchOf(schema, minor)(found.at.slice(depth));
  return { factor: found.factor ?? 1, bounds: (bounds ?? []).map(asFieldBound) };
}

export function timesText(factor: number): string {
  if (factor >= 1e6) return 'over a million times';
  return `${factor >= 100 ? Math.round(factor).toLocaleString('en') : Math.ceil(factor * 100) / 100} times`;
}

export function costRemedy({ bounds }: Overrun): string {
  if (bounds.length === 0)
    return 'No bounds bring it under. The server knows no size for some values that a rule computes, so apply the costly function to a field itself, or simplify the rule.';
  const settings = bounds.map(
    ({ path, keyword, value }) => `${code(`${keyword}: ${value}`)} on ${path ? code(path) : 'the root'}`,
  );
  return `Set ${listOf(settings, settings.length)}, or less. Larger values are then refused.`;
}
