import { distinct, groupBy } from '../base/group';
import { type Definition, storageVersion } from '../crd/definition';
import { overlap, shapeOf, wordsOf } from './likeness';

/** The words of a group that say whose it is. */
const ownerWords = (group: string): string[] =>
  wordsOf(group).filter((word) => !['io', 'com', 'org', 'net', 'dev', 'k', '8', 's', 'x', 'sigs'].includes(word));

function schemaLikeness(old: Definition, next: Definition): number | undefined {
  const [before, after] = [old, next].map((definition) => {
    const fields = [...shapeOf(storageVersion(definition)?.schema ?? {})];
    return new Set(fields.filter((field) => /^(?!(apiversion|kind|metadata|spec|status) |metadata\.)/.test(field)));
  });
  return before?.size && after?.size ? overlap(before, after) : undefined;
}

function isRenamed(old: Definition, next: Definition): boolean {
  if (old.kind !== next.kind) return old.plural === next.plural && (schemaLikeness(old, next) ?? 0) >= 0.8;
  if (old.group === next.group) return true;
  const [before, after] = [ownerWords(old.group).join(''), ownerWords(next.group).join('')];
  const relatedGroup =
    before === after || ownerWords(old.group).some((word) => word.length > 3 && after.includes(word));
  const likeness = schemaLikeness(old, next);
  return likeness === undefined ? relatedGroup : likeness >= (relatedGroup ? 0.15 : 0.5);
}

/** Pairs removed and added definitions that are one API under another group or plural. Ambiguous ones stay apart. */
export function findRenames(removed: readonly Definition[], added: readonly Definition[]): [Definition, Definition][] {
  const [byKind, byPlural] = [groupBy(added, ({ kind }) => kind), groupBy(added, ({ plural }) => plural)];
  const pairs = removed.flatMap((old) =>
    distinct([...(byKind.get(old.kind) ?? []), ...(byPlural.get(old.plural) ?? [])])
      .filter((next) => isRenamed(old, next))
      .map((next): [Definition, Definition] => [old, next]),
  );
  const [sources, targets] = [groupBy(pairs, ([old]) => old), groupBy(pairs, ([, next]) => next)];
  return pairs.filter(([old, next]) => sources.get(old)?.length === 1 && targets.get(next)?.length === 1);
}
