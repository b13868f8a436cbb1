import { byGroup, isChanged } from '@/lib/formats/page/order';
import type { ChangeSection, DefinitionReport, OwnChange } from '@/lib/report/definition-report';
import type { DefinitionEntry } from '@/lib/report/overview';
import type { ListItem } from './windowed-list';

export type DefinitionItem = ListItem &
  (
    | { type: 'group'; group: string }
    | { type: 'definition'; entry: DefinitionEntry }
    | { type: 'unchanged'; open: boolean }
  );

export type ChangeItem = ListItem &
  (
    | { type: 'section'; section: ChangeSection; open: boolean }
    | { type: 'change'; section: ChangeSection; change: OwnChange }
  );

/** The fold of the unchanged definitions, among the `toggle` parameter's values. */
export const UNCHANGED = 'unchanged';

function underHeadings(entries: DefinitionEntry[]): DefinitionItem[] {
  return byGroup(entries).flatMap((entry, index, all): DefinitionItem[] => {
    const item: DefinitionItem = { type: 'definition', key: entry.name, height: 28, entry };
    if (all[index - 1]?.group === entry.group) return [item];
    return [{ type: 'group', key: `group of ${entry.name}`, height: 26, group: entry.group }, item];
  });
}

interface DefinitionChoices {
  chosen?: string;
  filter?: string;
  toggle?: string[];
}

/** Each word of the filter has to be in the kind or the name, which ends with the group. */
export function definitionItems(
  entries: DefinitionEntry[],
  { chosen, filter, toggle }: DefinitionChoices,
): DefinitionItem[] {
  if (filter) {
    const words = filter.toLowerCase().split(/\s+/);
    return underHeadings(
      entries.filter(({ kind, name }) => words.every((word) => `${kind} ${name}`.toLowerCase().includes(word))),
    );
  }
  const [changed, unchanged] = [entries.filter(isChanged), entries.filter((entry) => !isChanged(entry))];
  if (changed.length === 0 || unchanged.length === 0) return underHeadings(entries);
  const open = Boolean(toggle?.includes(UNCHANGED));
  return [
    ...underHeadings(changed),
    { type: 'unchanged', key: UNCHANGED, height: 28, open },
    ...underHeadings(unchanged.filter(({ name }) => open || name === chosen)),
  ];
}

/** What is harmless or unlikely starts folded, unless there is nothing else. A closed fold still shows the open change. */
export function changeItems(
  { sections }: DefinitionReport,
  current: OwnChange | undefined,
  toggle: string[] = [],
): ChangeItem[] {
  return sections.flatMap((section, index): ChangeItem[] => {
    const startsOpen = index === 0 || Boolean(section.migration) || (section.impact ?? 'low') !== 'low';
    const open = startsOpen !== toggle.includes(section.id);
    const changes = section.changes.filter((change) => open || change === current);
    return [
      { type: 'section', key: section.id, height: 30, section, open },
      ...changes.map(
        (change): ChangeItem => ({ type: 'change', key: `${section.id} ${change.id}`, height: 44, section, change }),
      ),
    ];
  });
}
