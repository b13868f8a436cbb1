import { applyDefaults } from '../../admission/defaults';
import { isObject, type Json, jsonEqual, own } from '../../crd/json';
import { childOf, childrenOf, type Schema, valuesOf } from '../../crd/schema';
import { ANYTHING } from '../../diff/fields';
import { type Kind, kindsOf } from '../../diff/kinds';
import { narrowed, type Range, type Term, type World } from './world';

/** Premises read an object as the old schema stores it, and the conclusion reads it as the new one does. */
export type Side = 'old' | 'next';

/** A value that is present in an object which the old schema accepts. */
export interface Subject {
  key: string;
  old: Schema;
  next?: Schema;
  /** Whether the old definition prunes. */
  prunes: boolean;
  /** Its value where that is known: a default, or null. */
  fixed?: Json;
  /** The key of the list that it is an item of. */
  itemOf?: string;
  /** The key of the object that it is a field of, and its name there. */
  fieldOf?: [holder: string, name: string];
}

function remember(world: World, subject: Subject): Subject {
  if (subject.fixed === undefined) world.subjects.set(subject.key, subject);
  return subject;
}

const isOpen = ({ old, prunes }: Subject): boolean =>
  !prunes || Boolean(old.preserveUnknownFields || old.embeddedResource) || old.additionalProperties === true;

const fieldSchema = (schema: Schema | undefined, name: string): Schema | undefined =>
  schema?.properties?.get(name) ?? valuesOf(schema);

/** A field of an object or a key of a map, or undefined in the worlds where it is absent. */
export function fieldOf(world: World, holder: Subject, name: string, side: Side): Subject | undefined {
  const old = fieldSchema(holder.old, name) ?? (isOpen(holder) ? ANYTHING : undefined);
  const next = fieldSchema(holder.next, name);
  const prunes = holder.prunes && !(holder.old.embeddedResource && name === 'metadata');
  const subject: Subject = {
    key: `${holder.key}.${name}`,
    old: old ?? ANYTHING,
    next,
    prunes,
    fieldOf: [holder.key, name],
  };
  if (holder.fixed !== undefined) {
    const fixed = isObject(holder.fixed) ? own(holder.fixed, name) : undefined;
    return fixed === undefined ? undefined : { ...subject, fixed };
  }
  const [oldDefault, nextDefault] = [holder.old, holder.next].map((schema) => schema?.properties?.get(name)?.default);
  const alwaysSet = oldDefault !== undefined || holder.old.required?.includes(name);
  const states = [...(old ? ['set'] : []), ...(old?.nullable ? ['null'] : []), ...(old && alwaysSet ? [] : ['absent'])];
  const state = world.choose(`has ${subject.key}`, states);
  if (state === 'null' && (side === 'old' || next?.nullable)) return { ...subject, fixed: null };
  if (side === 'old') return state === 'set' ? remember(world, subject) : undefined;
  if (
    !next &&
    holder.next?.properties &&
    !holder.next.preserveUnknownFields &&
    !holder.next.embeddedResource &&
    holder.prunes
  )
    return undefined;
  const mayBeOldDefault = oldDefault !== undefined && !jsonEqual(oldDefault, nextDefault);
  if (state === 'set' && (!mayBeOldDefault || world.choose(`written ${subject.key}`, [true, false])))
    return remember(world, subject);
  return next && nextDefault !== undefined ? { ...subject, fixed: applyDefaults(next, nextDefault).value } : undefined;
}

/** One item of a list that is thereby not empty. `label` tells apart items that need not be the same one. */
export function itemOf(world: World, list: Subject, label: string): Subject {
  world.assume(!world.below(sizeOf(list, 'old'), 0, false));
  const old = list.old.items ?? ANYTHING;
  return remember(world, {
    key: `${list.key}[${label}]`,
    old,
    next: list.next?.items,
    prunes: list.prunes && !isOpen(list),
    itemOf: list.key,
  });
}

export const knownItems = (world: World, list: Subject): Subject[] =>
  [...world.subjects.values()].filter((subject) => subject.itemOf === list.key);

/** Whether both schemas fill in and keep the same things, so that a value reads the same on both sides. */
function storedAlike(old: Schema | undefined, next: Schema | undefined): boolean {
  if (old === next) return true;
  const kept = childrenOf(old).every(([step]) => childOf(next, step) ?? valuesOf(next) ?? next?.preserveUnknownFields);
  return (
    kept &&
    childrenOf(next).every(([step, child]) => {
      const before = childOf(old, step);
      return jsonEqual(before?.default, child.default) && (!before || storedAlike(before, child));
    })
  );
}

const alike = new WeakMap<Schema, [next: Schema | undefined, alike: boolean]>();

/** Names the whole value, such that equal names mean equal values. */
export function wholeKey({ key, old, next, fixed }: Subject, side: Side): string {
  if (side === 'old') return key;
  const known = alike.get(old);
  const same = known && known[0] === next ? known[1] : storedAlike(old, next);
  alike.set(old, [next, same]);
  return same && fixed === undefined ? key : `new ${key}`;
}

export function kindOf(world: World, subject: Subject): Kind {
  const { multipleOf } = subject.old;
  const kinds = kindsOf(subject.old).filter((kind) => kind !== 'fraction' || !Number.isInteger(multipleOf));
  return world.choose(`kind ${subject.key}`, kinds);
}

/** The length of a string with what is known of its text, or the size of a list, map or object. */
export function sizeOf(subject: Subject, side: Side): Term {
  const { old } = subject;
  const sized = (key: string, low = 0, high = Infinity, rest: Partial<Range> = {}): Term => ({
    key: `size ${key}`,
    initial: { low, high, integer: true, ...rest },
  });
  if (old.type === 'array') return sized(subject.key, old.minItems, old.maxItems);
  if (old.type !== 'object') {
    const among = old.enum?.filter((value) => typeof value === 'string');
    return sized(subject.key, old.minLength, old.maxLength, { among, matching: old.pattern ? [old.pattern] : [] });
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
  const among = old.enum?.filter((value) => typeof value !== 'string' && value !== null);
  let range: Range = { low: -Infinity, high: Infinity, integer: !kindsOf(old).includes('fraction'), among };
  if (old.minimum !== undefined) range = narrowed(range, 'low', old.minimum, old.exclusiveMinimum ?? false);
  if (old.maximum !== undefined) range = narrowed(range, 'high', old.maximum, old.exclusiveMaximum ?? false);
  return { key, initial: range };
}
