import type { DefinitionEntry } from '../../report/overview';
import { worstOf } from '../../rules/finding';

export const isChanged = ({ counts, migration }: DefinitionEntry): boolean => Boolean(worstOf(counts) || migration);

/** Gathers definitions by API group. A group ranks as its worst definition does. */
export function byGroup(entries: DefinitionEntry[]): DefinitionEntry[] {
  const ranks = new Map(Array.from(new Set(entries.map(({ group }) => group)), (group, rank) => [group, rank]));
  return entries.toSorted((a, b) => (ranks.get(a.group) ?? 0) - (ranks.get(b.group) ?? 0));
}

/** The navigator's order: the changed definitions by API group, then the others. */
export const inGroups = (entries: DefinitionEntry[]): DefinitionEntry[] => [
  ...byGroup(entries.filter(isChanged)),
  ...byGroup(entries.filter((entry) => !isChanged(entry))),
];
