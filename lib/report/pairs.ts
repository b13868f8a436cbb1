import { jsonEqual } from '../base/json';
import { installedDefinition, type Snapshot, type SnapshotDefinition } from '../crd/snapshot';
import { findRenames } from '../diff/renames';
import { type Split, split } from '../diff/split';
import type { KnownRename } from './types';

/** Pairs the definitions of two snapshots by name, then by configured and recognised renames. */
export function pairDefinitions(
  old: Snapshot,
  next: Snapshot,
  renames: readonly KnownRename[],
): Split<SnapshotDefinition> {
  const { shared, ...alone } = split(old.definitions, next.definitions, ({ name }) => name);
  const byName = (definitions: SnapshotDefinition[]): Map<string, SnapshotDefinition> =>
    new Map(definitions.map((definition) => [definition.name, definition]));
  const [removed, added] = [byName(alone.removed), byName(alone.added)];
  const pair = (from: string, to: string): void => {
    const [before, after] = [removed.get(from), added.get(to)];
    if (!before || !after) return;
    shared.push([before, after]);
    removed.delete(from);
    added.delete(to);
  };
  for (const { crd, from, to } of renames) if (!crd) pair(from, to);
  for (const [before, after] of findRenames(
    Array.from(removed.values(), installedDefinition),
    Array.from(added.values(), installedDefinition),
  ))
    pair(before.name, after.name);
  return { shared, removed: [...removed.values()], added: [...added.values()] };
}

/** Whether a definition is installed alike on both sides, wherever its file is. */
export const isUnchanged = ([old, next]: readonly [SnapshotDefinition, SnapshotDefinition]): boolean =>
  Boolean(old.webhookPatch) === Boolean(next.webhookPatch) &&
  old.unsettled?.length === next.unsettled?.length &&
  jsonEqual(old.manifest, next.manifest);
