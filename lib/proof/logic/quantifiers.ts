import type { Truth } from './cel-values';
import { itemOf, knownItems } from './items';
import type { Subject } from './subject';
import { sizeOf } from './terms';
import type { World } from './world';

/** Each macro's outcome for an empty list. */
export const WHEN_EMPTY: ReadonlyMap<string, boolean> = new Map([
  ['all', true],
  ['exists', false],
  ['exists_one', false],
]);

/**
 * The outcome of a macro over a list or map, where `key` names the whole expression. `all` that is true, or `exists`
 * that is false, holds for every known item. Their other outcomes, and `exists_one` that is true, have an item to blame.
 */
export function quantify(
  world: World,
  macro: string,
  key: string,
  holder: Subject,
  test: (item: Subject) => Truth,
): Truth {
  const ordinary = WHEN_EMPTY.get(macro) ?? false;
  // The outcome that needs no further item comes first, which keeps the worlds that become proofs small.
  const outcome = world.choose(`truth ${key}`, [ordinary, !ordinary, 'error']);
  if (macro === 'exists_one' && outcome === false) return outcome;
  const size = sizeOf(holder, 'old');
  const hasUnknownItem = (world.rangeOf(size) ?? size.initial).low > 0 && knownItems(world, holder).length === 0;
  const items = outcome !== ordinary || hasUnknownItem ? [itemOf(world, holder, key)] : knownItems(world, holder);
  for (const item of items) world.assume(test(item) === outcome);
  return outcome;
}
