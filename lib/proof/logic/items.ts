import { type Schema, valuesOf } from '../../crd/schema';
import { ANYTHING } from '../../diff/fields';
import { isOpen, remember, type Subject } from './subject';
import { sizeOf } from './terms';
import type { World } from './world';

export const MAP_KEY: Schema = { type: 'string' };

/** Whether it is a map on both sides, and so has the same keys on both. */
export const isMap = ({ old, next }: Subject): boolean => Boolean(valuesOf(old) && valuesOf(next));

/**
 * One item of a list, or one key of a map, which is thereby not empty. `label` tells apart items that need not be the
 * same one.
 */
export function itemOf(world: World, holder: Subject, label: string): Subject {
  world.assume(!world.below(sizeOf(holder, 'old'), 0, false));
  const [old, next] = isMap(holder) ? [MAP_KEY, MAP_KEY] : [holder.old.items ?? ANYTHING, holder.next?.items];
  const prunes = holder.prunes && !isOpen(holder);
  return remember(world, { key: `${holder.key}[${label}]`, old, next, prunes, itemOf: holder.key });
}

export const knownItems = (world: World, holder: Subject): Subject[] =>
  [...world.subjects.values()].filter((subject) => subject.itemOf === holder.key);

/** The value of a map under one of the keys that `itemOf` gave. */
export const valueUnder = (world: World, map: Subject, key: Subject): Subject =>
  remember(world, {
    key: `${key.key}.*`,
    old: valuesOf(map.old) ?? ANYTHING,
    next: valuesOf(map.next),
    prunes: map.prunes,
  });
