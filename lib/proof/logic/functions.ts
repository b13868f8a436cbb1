import { plainQuantity } from '../../admission/cel/library/quantity';
import { parseGoDuration } from '../../admission/syntax/time';
import { constant, isText, type Value } from './cel-values';
import type { Subject } from './subject';
import { sizeOf } from './terms';
import type { Range, World } from './world';

/** Literals that are compared by their amount. */
const AMOUNTS = new Map<string, (text: string) => bigint | undefined>([
  ['duration', parseGoDuration],
  ['quantity', plainQuantity],
]);

/** None of them takes the empty text. */
const PARSERS: ReadonlySet<string> = new Set(['isURL', 'isIP', 'isCIDR', 'isQuantity', 'isSemver']);

export const typeCalled = (name: string): Value | undefined =>
  name === 'int' || name === 'string' ? constant({ type: name }) : undefined;

const spelledKey = ({ key }: Subject): string => `int(${key})`;

/** What a world assumes of the number that a text spells, where a rule converts it. */
export const spelledNumber = (world: World, text: Subject): Range | undefined =>
  world.rangeOf({ key: `number ${spelledKey(text)}` });

/** The result of a CEL function of one argument, where anything is known of it. */
export function ofOneValue(world: World, name: string, value: Value): Value | undefined {
  if (value.kind === 'constant' && typeof value.value === 'string') {
    const amount = AMOUNTS.get(name)?.(value.value);
    return amount === undefined ? undefined : constant(Number(amount));
  }
  if (value.kind !== 'subject' || value.subject.fixed !== undefined) return undefined;
  const { subject } = value;
  if (name === 'type' && subject.old.type === 'integer' && subject.next?.type !== 'number') return typeCalled('int');
  if (!isText(subject)) return undefined;
  if (name === 'type') return typeCalled('string');
  if (name === 'int') return { kind: 'opaque', key: spelledKey(subject) };
  return PARSERS.has(name) && world.below(sizeOf(subject, 'old'), 0, false) ? constant(false) : undefined;
}
