import { code, codeValue, counted, listOf } from '../base/prose';
import type { Conversion, NamedConversion } from '../diff/conversion';
import type { Successor } from './finding';

const MOST_SOURCES = 4;

const NEW_FORMS: Record<NamedConversion | 'manual', string> = {
  'api-version-to-group': 'as the group alone, without the version',
  'duration-to-seconds': 'as a number of seconds',
  'duration-to-milliseconds': 'as a number of milliseconds',
  'seconds-to-milliseconds': 'in milliseconds instead of seconds',
  'seconds-to-duration': 'as a duration, such as `30s`',
  'scalar-to-list': 'as a list of one',
  'list-to-item': 'as the one item, without the list',
  'map-to-key-value-list': 'as a list of `key` and `value`',
  'map-to-list': 'as a list of `name` and `value`',
  'map-to-match-labels': 'under `matchLabels`',
  manual: 'in a new form',
};

/** Prose that follows "Write it" or a new path: "as a number of seconds". */
export function describeConversion(conversion: Conversion): string {
  if (conversion.kind !== 'values') return NEW_FORMS[conversion.kind];
  return `with ${listOf(conversion.values.map(({ from, to }) => `${codeValue(to)} for ${codeValue(from)}`))}`;
}

function placeOf({ to, crd, conversion }: Successor): string {
  const form = conversion ? `, ${describeConversion(conversion)}` : '';
  return `${code(to)}${crd ? ` of ${code(crd)}` : ''}${form}`;
}

/** Prose: whole sentences on where the values at or under `path` go. `when` follows a verb, as in " in `v2`". */
export function describeSuccessors(successors: readonly Successor[], path: string, when = ''): string {
  const sources = [...new Set(successors.map(({ from }) => from))];
  const sentences = sources.slice(0, MOST_SOURCES).map((source) => {
    const places = successors.filter(({ from }) => from === source);
    const [best] = places;
    const subject = source === path ? 'It' : code(source);
    if (best?.to === source && !best.crd && best.conversion)
      return `${subject} ${best.certain ? 'is' : 'may'} now ${best.certain ? '' : 'be '}written ${describeConversion(best.conversion)}.`;
    if (!best?.certain) return `${subject} may have moved to ${listOf(places.map(placeOf), 3, 'or')}.`;
    return `${subject} moved${best.conversion ? when : ''} to ${placeOf(best)}${best.conversion ? '' : when}.`;
  });
  const more = sources.length - sentences.length;
  return [...sentences, ...(more ? [`${counted(more, 'more field has', 'more fields have')} a successor.`] : [])].join(
    ' ',
  );
}
