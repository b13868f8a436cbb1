import { boundsFor } from '../../admission/install/bounds';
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

/** How far a cost is over its limit, and bounds under which no rule of its schema is. */
export function overrunOf({ schemas, minor }: Installation, found: Fault): Overrun {
  const depth = found.at.indexOf('openAPIV3Schema') + 1;
  const schema = schemas.find(({ places }) => places.some((at) => at.every((step, index) => found.at[index] === step)));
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
