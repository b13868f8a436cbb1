import { codeValue, listOf } from '../base/prose';
import type { Conversion, NamedConversion } from '../diff/conversion';

const NEW_FORMS: Record<NamedConversion | 'manual', string> = {
  'api-version-to-group': 'as the group alone, without the version',
  'duration-to-seconds': 'as a number of seconds',
  'duration-to-milliseconds': 'as a number of milliseconds',
  'seconds-to-milliseconds': 'in milliseconds instead of seconds',
  'seconds-to-duration': 'as a duration, such as `30s`',
  'scalar-to-list': 'as a list of one',
  'map-to-list': 'as a list of `name` and `value`',
  'map-to-match-labels': 'under `matchLabels`',
  manual: 'in a new form',
};

/** Prose that follows "Write it" or a new path: "as a number of seconds". */
export function describeConversion(conversion: Conversion): string {
  if (conversion.kind !== 'values') return NEW_FORMS[conversion.kind];
  return `with ${listOf(conversion.values.map(({ from, to }) => `${codeValue(to)} for ${codeValue(from)}`))}`;
}
