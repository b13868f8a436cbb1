import { dig, type Json, jsonEqual } from '../base/json';
import { code, listOf } from '../base/prose';
import { installedDefinition, type SnapshotDefinition } from '../crd/snapshot';
import { snapshotOfFiles } from '../snapshot/read-snapshot';
import type { Side } from './side';

type Copies = Map<string, SnapshotDefinition>;

const byName = (definitions: readonly SnapshotDefinition[]): Copies =>
  new Map(definitions.map((one) => [one.name, one]));

const versionsOf = (definition?: SnapshotDefinition): Json | undefined => dig(definition?.manifest, 'spec', 'versions');

const copiesIn = async (side: Side, file: string): Promise<Copies> =>
  byName(snapshotOfFiles([{ file, text: (await side.readFile(file)) ?? '' }]).definitions);

function withCopies(side: Side, copies: Copies): Side {
  const definitions = side.snapshot.definitions.map((chosen) => {
    const copy = copies.get(chosen.name);
    // Generator output lacks the webhook that rendering the bundle patches in.
    const webhookPatch = installedDefinition(chosen).conversionWebhook ? chosen.file : undefined;
    return copy ? { ...copy, webhookPatch } : chosen;
  });
  return { ...side, snapshot: { ...side.snapshot, definitions } };
}

/**
 * Many projects render their bundle only when they release, so a pull request edits another copy. Where the chosen copy
 * is untouched and one of `changedFiles` holds an edited one, both sides take that instead.
 */
export async function preferEditedCopies(
  old: Side,
  next: Side,
  changedFiles: ReadonlySet<string>,
): Promise<{ old: Side; next: Side; notices: string[] }> {
  const [released, current] = [byName(old.snapshot.definitions), byName(next.snapshot.definitions)];
  const differ = (a?: SnapshotDefinition, b?: SnapshotDefinition): boolean =>
    !jsonEqual(a?.manifest.spec, b?.manifest.spec);
  const edited: { old: Copies; next: Copies } = { old: new Map(), next: new Map() };
  for (const { file } of next.snapshot.skipped.filter(({ file, spare }) => spare && changedFiles.has(file))) {
    const [before, after] = await Promise.all([copiesIn(old, file), copiesIn(next, file)]);
    for (const [name, copy] of after) {
      const earlier = before.get(name);
      const untouched = current.has(name) && !differ(released.get(name), current.get(name));
      const caughtUp = jsonEqual(versionsOf(copy), versionsOf(current.get(name)));
      if (!earlier || !untouched || caughtUp || !differ(earlier, copy) || edited.next.has(name)) continue;
      edited.old.set(name, earlier);
      edited.next.set(name, copy);
    }
  }
  const files = (copies: Copies): string =>
    listOf([...new Set([...edited.next.keys()].map((name) => code(copies.get(name)?.file ?? '')))], 3);
  const notices = edited.next.size
    ? [`The edits in ${files(edited.next)} have yet to reach ${files(current)}, so the edited copies are compared.`]
    : [];
  return { old: withCopies(old, edited.old), next: withCopies(next, edited.next), notices };
}
