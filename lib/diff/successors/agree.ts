import { isWithin } from '../../crd/path';
import type { AlignedNode } from '../align';
import { nodeAt } from './tree';
import type { Match } from './types';

function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()].filter((group) => group.length > 1);
}

/** The removed fields that are copies of each other: one field, of objects that have the same fields before and after. */
function copiesAmong(removed: readonly AlignedNode[]): AlignedNode[][] {
  const parents = new Set(removed.flatMap(({ parent }) => parent ?? []));
  const typeOf = ({ children }: AlignedNode): string =>
    children.map(({ step, old, next }) => `${String(step)} ${old?.type} ${next?.type}`).join();
  const isRemoved = new Set(removed);
  return groupsOf(parents, typeOf).flatMap((copies) =>
    groupsOf(
      copies.flatMap(({ children }) => children.filter((child) => isRemoved.has(child))),
      ({ step, old }) => `${String(step)} ${old?.description}`,
    ),
  );
}

/** Gives the copies of a shared type one answer, whatever happens to stand near each of them. */
export function agreeOnSharedTypes(removed: readonly AlignedNode[], matches: Map<AlignedNode, Match[]>): void {
  for (const copies of copiesAmong(removed)) {
    const open = copies.filter((copy) => matches.get(copy)?.[0]?.basis !== 'configured');
    const answers = open.flatMap((copy) => matches.get(copy)?.[0] ?? []);
    const inside = answers.filter(({ source, to, crd }) => !crd && isWithin(to, source.parent?.id ?? ''));
    const [best] = inside.sort((a, b) => b.score - a.score);
    // A type cannot point outside itself, so what only a few copies found out there is chance.
    if (!best && answers.length * 2 <= open.length)
      for (const { source, certain, basis } of answers) if (!certain && basis !== 'note') matches.delete(source);
    if (!best?.target) continue;
    const way = best.target.path.slice(best.source.path.length - 1);
    for (const source of open) {
      const target = source.parent && nodeAt(source.parent, way);
      if (target?.next && matches.get(source)?.[0]?.target !== target)
        matches.set(source, [{ ...best, source, target, to: target.id }]);
    }
  }
}
