import { type FieldPath, ITEM, parsePath } from '../crd/path';
import type { Successor } from '../rules/finding';
import { isUnder } from './paths';
import type { KnownChange } from './types';

export interface PlacedChange extends KnownChange {
  place?: FieldPath;
  /** Whether it lies between `from` and `to`, not further back. */
  inUpgrade: boolean;
}

export interface FieldMove extends Omit<Successor, 'from' | 'to'> {
  from: FieldPath;
  to: FieldPath;
  since?: string;
  configured?: boolean;
}

/** What is known of one definition's past, under all the names that it has had. Oldest first. */
export interface Lineage {
  changes: PlacedChange[];
  /** Worked out on first use, since it takes matching the definition's API versions with each other. */
  moves(): FieldMove[];
}

/** Whether `--fix` may follow it. */
export const isMechanical = ({ certain, crd, conversion }: FieldMove): boolean =>
  certain && !crd && conversion?.kind !== 'manual';

export function toMove({ from, to, conversion, ...rest }: Successor & Pick<FieldMove, 'since'>): FieldMove {
  const move = { ...rest, from: parsePath(from), to: parsePath(to), conversion };
  // The text of a map that is put under a key stays as it is, comments and all.
  return conversion?.kind === 'map-to-match-labels'
    ? { ...move, to: [...move.to, 'matchLabels'], conversion: undefined }
    : move;
}

/** Where a place inside a field is once that field has moved, and perhaps entered or left a list. */
function carriedBy({ from, to, conversion }: FieldMove, path: FieldPath): FieldPath {
  const rest = path.slice(from.length + Number(conversion?.kind === 'list-to-item'));
  return conversion?.kind === 'scalar-to-list' ? [...to, ITEM, ...rest] : [...to, ...rest];
}

/**
 * The successors of one comparison all start from the old schema. This orders them so that they can be made one after
 * another: a field inside an object that has already moved starts from where that object is by then.
 */
export function inSequence(successors: readonly (Successor & Pick<FieldMove, 'since'>)[]): FieldMove[] {
  const carriers: FieldMove[] = [];
  return successors
    .map(toMove)
    .sort((a, b) => a.from.length - b.from.length || a.to.length - b.to.length)
    .map((move) => {
      const carrier = carriers.findLast(({ from }) => from.length < move.from.length && isUnder(move.from, from));
      if (isMechanical(move)) carriers.push(move);
      return carrier ? { ...move, from: carriedBy(carrier, move.from) } : move;
    });
}

/** The moves that the changes tell of, one comparison after another. */
export function movesOf(changes: readonly PlacedChange[]): FieldMove[] {
  const comparisons = new Map<string, Parameters<typeof inSequence>[0][number][]>();
  for (const { path, movedTo, successors, since, version, inUpgrade } of changes) {
    // What an older crdlog stored or exported has only `movedTo`.
    const told = successors ?? (path && movedTo ? [{ from: path, to: movedTo, certain: true }] : []);
    const key = `${inUpgrade || since} ${version}`;
    const known = comparisons.get(key) ?? [];
    known.push(...told.map((successor) => ({ ...successor, since })));
    comparisons.set(key, known);
  }
  return [...comparisons.values()].flatMap(inSequence);
}
