import { formatCheck } from '../../admission/formats';
import { spendEffort } from '../../base/effort';
import { type Schema, valuesOf } from '../../crd/schema';
import { kindsOf } from '../../diff/kinds';
import { isOpen, type Side, type Subject, wholeKey } from './subject';
import { narrowed, type Range, type Term } from './world';

/** The shortest and longest texts of the formats that bound them. */
const FORMAT_LENGTHS = new Map<string | undefined, [number, number]>([
  ['date', [10, 10]],
  ['bsonobjectid', [24, 24]],
  ['hostname', [1, 255]],
  ...['uuid', 'uuid3', 'uuid4', 'uuid5'].map((format): [string, [number, number]] => [format, [32, 36]]),
]);

const lengthsOf = (format = ''): [number, number] =>
  FORMAT_LENGTHS.get(format) ?? [formatCheck(format)?.('') === false ? 1 : 0, Infinity];

/** At least as many as the values that a node accepts. */
function valueCount(schema: Schema = {}): number {
  const { type, minimum = -Infinity, maximum = Infinity, nullable } = schema;
  const byType =
    type === 'boolean' ? 2 : type === 'integer' ? Math.max(Math.floor(maximum - minimum) + 1, 0) : Infinity;
  return Math.min(schema.enum?.length ?? Infinity, byType) + (nullable ? 1 : 0);
}

/** A list that refuses repeats holds no more items than there are different ones. */
function mostDistinct({ listType, listMapKeys, items }: Schema): number {
  if (!listType) return Infinity;
  return listMapKeys?.reduce((count, key) => count * valueCount(items?.properties?.get(key)), 1) ?? valueCount(items);
}

/** The length of a string with what is known of its text, or the size of a list, map or object. */
export function sizeOf(subject: Subject, side: Side): Term {
  const { old } = subject;
  spendEffort(old.enum?.length ?? 1);
  const sized = (key: string, low = 0, high = Infinity, rest: Partial<Range> = {}): Term => ({
    key: `size ${key}`,
    initial: { low, high, integer: true, ...rest },
  });
  if (old.type === 'array')
    return sized(subject.key, old.minItems, Math.min(old.maxItems ?? Infinity, mostDistinct(old)));
  if (old.type !== 'object') {
    const among = old.enum?.filter((value) => typeof value === 'string');
    const [shortest, longest] = lengthsOf(old.type === 'string' ? old.format : undefined);
    const [low, high] = [Math.max(old.minLength ?? 0, shortest), Math.min(old.maxLength ?? Infinity, longest)];
    return sized(subject.key, low, high, { among, matching: old.pattern ? [old.pattern] : [] });
  }
  const key = wholeKey(subject, side);
  const declared = isOpen(subject) || valuesOf(old) ? Infinity : (old.properties?.size ?? 0);
  if (key !== subject.key)
    return sized(key, 0, declared === Infinity || valuesOf(subject.next) ? Infinity : subject.next?.properties?.size);
  return sized(
    key,
    Math.max(old.minProperties ?? 0, old.required?.length ?? 0),
    Math.min(old.maxProperties ?? Infinity, declared),
  );
}

export function numberOf({ key, old }: Subject): Term {
  spendEffort(old.enum?.length ?? 1);
  const among = old.enum?.filter((value) => typeof value !== 'string' && value !== null);
  let range: Range = { low: -Infinity, high: Infinity, integer: !kindsOf(old).includes('fraction'), among };
  if (old.minimum !== undefined) range = narrowed(range, 'low', old.minimum, old.exclusiveMinimum ?? false);
  if (old.maximum !== undefined) range = narrowed(range, 'high', old.maximum, old.exclusiveMaximum ?? false);
  const step = old.type === 'integer' && Number.isInteger(old.multipleOf) ? (old.multipleOf ?? 0) : 0;
  if (step > 1)
    range = { ...range, low: Math.ceil(range.low / step) * step, high: Math.floor(range.high / step) * step };
  return { key, initial: range };
}
