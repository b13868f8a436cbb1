import { isObject, type Json, jsonEqual } from '../base/json';
import type { ValuePath } from '../crd/path';
import { type Schema, valuesOf } from '../crd/schema';
import { convertValue } from '../diff/conversion';
import { type Kind, kindsOf } from '../diff/kinds';
import { type FieldMove, isMechanical } from './lineage';
import { declaredAt, isUnder, rebase } from './paths';

/** Where a value ends up, and the moves that take it there. */
export interface Route {
  end: ValuePath;
  via: FieldMove[];
}

/** Follows `moves` to the first stop that `schema` declares. */
export function routeOf(path: ValuePath, moves: readonly FieldMove[], schema: Schema): Route | undefined {
  let end = path;
  const via: FieldMove[] = [];
  for (const move of moves) {
    // A move that stays in place or goes one level down ends a route, and would otherwise be repeated along it.
    const follows = isMechanical(move) && isUnder(end, move.from) && (via.length === 0 || !isUnder(move.to, move.from));
    const next = follows ? rebase(end, move.from, move.to) : undefined;
    if (!next) continue;
    end = next;
    via.push(move);
    if (declaredAt(schema, end)) return { end, via };
  }
  return undefined;
}

function kindOf(value: Json): Kind {
  if (typeof value === 'object') return Array.isArray(value) ? 'array' : 'object';
  if (typeof value === 'string' || typeof value === 'boolean') return typeof value as Kind;
  return typeof value === 'bigint' || Number.isInteger(value) ? 'integer' : 'fraction';
}

/** Whether a value has the form that a schema asks for, whatever else may be wrong with it. */
function hasForm(value: Json, schema: Schema): boolean {
  if (!kindsOf(schema).includes(kindOf(value))) return false;
  if (schema.enum) return schema.enum.some((option) => jsonEqual(option, value));
  const keys = isObject(value) && !valuesOf(schema) && !schema.preserveUnknownFields ? Object.keys(value) : [];
  return keys.length === 0 || keys.some((key) => schema.properties?.has(key));
}

/**
 * Whether a value should leave the source of a move. One that the target takes where it is stays put, unless a
 * maintainer says otherwise and making the move twice would do no harm.
 */
export function isDue(move: FieldMove, value: Json, moves: readonly FieldMove[], schema: Schema): boolean {
  const declared = declaredAt(schema, move.from);
  if (!declared) return true;
  if (!isUnder(move.to, move.from))
    return Boolean(move.configured) && !moves.some(({ to }) => isUnder(to, move.from) || isUnder(move.from, to));
  if (value === null) return false;
  if (!hasForm(value, declared)) return true;
  const once = move.configured && move.conversion?.kind === 'values' ? convertValue(value, move.conversion) : undefined;
  return once !== undefined && jsonEqual(convertValue(once, move.conversion), once);
}
