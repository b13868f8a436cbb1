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
  const result = split(old.definitions, next.definitions, ({ name }) => name);
  const pair = (from: string, to: string): void => {
    const before = result.removed.find(({ name }) => name === from);
    const after = result.added.find(({ name }) => name === to);
    if (!before || !after) return;
    result.shared.push([before, after]);
    result.removed = result.removed.filter((other) => other !== before);
    result.added = result.added.filter((other) => other !== after);
  };
  for (const { crd, from, to } of renames) if (!crd) pair(from, to);
  for (const [before, after] of findRenames(
    result.removed.map(installedDefinition),
    result.added.map(installedDefinition),
  ))
    pair(before.name, after.name);
  return result;
}
