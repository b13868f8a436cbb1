import type { FindingBrief } from './types';

/** Answers, for any name that a definition has had, one name that stands for them all. Changes come oldest first. */
export function nameFamilies(changes: readonly FindingBrief[]): (name: string) => string {
  const firstNames = new Map<string, string>();
  const familyOf = (name: string): string => firstNames.get(name) ?? name;
  for (const { rule, crd, movedTo } of changes)
    if (rule === 'crd-renamed' && movedTo) firstNames.set(movedTo, familyOf(crd));
  return familyOf;
}
