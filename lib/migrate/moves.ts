import type { ValuePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import { declaredAt, isUnder, rebase } from './paths';
import type { FieldMove } from './upgrade';

/** Where a value ends up: at the first stop on its way through `moves` that `schema` declares. */
export function destinationOf(path: ValuePath, moves: readonly FieldMove[], schema: Schema): ValuePath | undefined {
  let here = path;
  for (const { from, to } of moves) {
    if (!isUnder(here, from)) continue;
    here = rebase(here, from, to) ?? here;
    if (here !== path && declaredAt(schema, here)) return here;
  }
  return undefined;
}

/**
 * Whether values should leave the source of a move. A field that the target still declares stays put, unless a
 * maintainer says otherwise and nothing moves into it.
 */
export function isDue(move: FieldMove, moves: readonly FieldMove[], schema: Schema): boolean {
  if (!declaredAt(schema, move.from)) return true;
  return move.configured && !moves.some(({ to }) => isUnder(to, move.from) || isUnder(move.from, to));
}
