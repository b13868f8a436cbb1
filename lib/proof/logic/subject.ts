import { applyDefaults } from '../../admission/defaults';
import { isObject, type Json, jsonEqual, own } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { childOf, childrenOf, type Schema, valuesOf } from '../../crd/schema';
import { ANYTHING } from '../../diff/fields';
import { type Kind, kindsOf } from '../../diff/kinds';
import type { World } from './world';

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
  /** Set where CEL reads it as an optional. */
  optional?: 'some' | 'none';
  /** The key of the list that it is an item of, or of the map that it is a key of. */
  itemOf?: string;
  /** The key of the object that it is a field of, and its name there. */
  fieldOf?: [holder: string, name: string];
}

export function remember(world: World, subject: Subject): Subject {
  if (subject.fixed === undefined) world.subjects.set(subject.key, subject);
  return subject;
}

export const isOpen = ({ old, prunes }: Subject): boolean =>
  !prunes || Boolean(old.preserveUnknownFields || old.embeddedResource) || old.additionalProperties === true;

const fieldSchema = (schema: Schema | undefined, name: string): Schema | undefined =>
  schema?.properties?.get(name) ?? valuesOf(schema);

/** A field of an object or a key of a map, or undefined in the worlds where it is absent. */
export function fieldOf(world: World, holder: Subject, name: string, side: Side): Subject | undefined {
  // The server itself demands these of every resource.
  const namesType = holder.old.embeddedResource && (name === 'apiVersion' || name === 'kind');
  const declared = fieldSchema(holder.old, name) ?? (isOpen(holder) ? ANYTHING : undefined);
  const old = namesType ? { minLength: 1, ...declared, type: 'string' } : declared;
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
  const alwaysSet = namesType || oldDefault !== undefined || holder.old.required?.includes(name);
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

const NO_SCHEMA: Schema = {};
const alikeWith = memoiseObject((old: Schema) => memoiseObject((next: Schema) => storedAlike(old, next)));

/** Names the whole value, such that equal names mean equal values. */
export function wholeKey({ key, old, next, fixed }: Subject, side: Side): string {
  if (side === 'old') return key;
  return fixed === undefined && alikeWith(old)(next ?? NO_SCHEMA) ? key : `new ${key}`;
}

export function kindOf(world: World, subject: Subject): Kind {
  const { multipleOf } = subject.old;
  const kinds = kindsOf(subject.old).filter((kind) => kind !== 'fraction' || !Number.isInteger(multipleOf));
  return world.choose(`kind ${subject.key}`, kinds);
}
