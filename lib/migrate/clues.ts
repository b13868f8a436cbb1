import { closest, distance } from 'fastest-levenshtein';
import { valueAt } from '../admission/admit';
import { OBJECT_META } from '../admission/metadata';
import type { JsonObject } from '../base/json';
import { formatPath, startsWith, type ValuePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import { convertValue } from '../diff/conversion';
import type { Successor } from '../rules/finding';
import { isFree } from './edits';
import { type Fault, isUnserved } from './explain';
import type { FieldMove, Lineage, PlacedChange } from './lineage';
import { isDue, routeOf } from './moves';
import { declaredAt, isUnder, placesOf, rebase } from './paths';
import type { Clue } from './types';
import type { Upgrade } from './upgrade';
import { maturity } from './versions';

/** The name that `typed` could be a slip for. */
function nearest(typed: string, names: readonly string[]): string | undefined {
  const [best] = names
    .filter((name) => Math.abs(name.length - typed.length) < 8)
    .map((name) => ({ name, edits: distance(name.toLowerCase(), typed.toLowerCase()) }))
    .filter(({ name, edits }) => edits <= Math.max(name.length > 3 ? 2 : 1, name.length / 4) && edits < name.length)
    .sort((a, b) => a.edits - b.edits);
  return best?.name;
}

function nearestField(object: JsonObject, path: ValuePath, schema: Schema): string | undefined {
  const parentPath = path.slice(0, -1);
  const parent = path[0] === 'metadata' ? declaredAt(OBJECT_META, parentPath.slice(1)) : declaredAt(schema, parentPath);
  const names = [...(parent?.properties?.keys() ?? [])];
  return nearest(
    String(path.at(-1)),
    names.filter((name) => valueAt(object, [...parentPath, name]) === undefined),
  );
}

/** Where one move takes the values that the object has at or under `path`. */
function placesBy(move: FieldMove, object: JsonObject, path: ValuePath, schema: Schema): Successor[] {
  const { crd, certain, conversion } = move;
  const sources = isUnder(path, move.from) ? [path] : placesOf(object, move.from).filter((at) => startsWith(at, path));
  return sources.flatMap((source) => {
    const to = rebase(source, move.from, move.to) ?? [...move.to, ...source.slice(move.from.length)];
    const place = { from: formatPath(source), to: formatPath(to as ValuePath), crd, certain, conversion };
    return crd || declaredAt(schema, to) ? place : [];
  });
}

function movedClue(object: JsonObject, path: ValuePath, schema: Schema, moves: readonly FieldMove[]): Clue | undefined {
  const route = routeOf(path, moves, schema);
  if (route) {
    const { conversion } = route.via.findLast((move) => move.conversion) ?? {};
    const places = [{ from: formatPath(path), to: formatPath(route.end), certain: true, conversion }];
    return { kind: 'moved', places, since: route.via[0]?.since, taken: !isFree(object, path, route.end) || undefined };
  }
  const found = moves.flatMap((move) => placesBy(move, object, path, schema).map((place) => ({ place, move })));
  const places = [...new Map(found.map(({ place }) => [`${place.from} ${place.to}`, place])).values()];
  return places.length ? { kind: 'moved', places, since: found[0]?.move.since } : undefined;
}

/** For a value that is in the right place and in its old form. */
function reshapedClue(object: JsonObject, path: ValuePath, schema: Schema, lineage: Lineage): Clue | undefined {
  const moves = lineage.moves();
  const reshaping = moves.filter((move) => {
    const value = valueAt(object, path.slice(0, move.from.length));
    if (!isUnder(move.to, move.from) || !isUnder(path, move.from) || value === undefined) return false;
    const respells = move.conversion?.kind !== 'values' || convertValue(value, move.conversion) !== value;
    return path.length - move.from.length <= 1 && respells && isDue(move, value, moves, schema);
  });
  const places = reshaping.flatMap((move) => placesBy(move, object, path.slice(0, move.from.length), schema));
  return places.length ? { kind: 'moved', places: places.slice(0, 3), since: reshaping[0]?.since } : undefined;
}

function prunedClue(
  object: JsonObject,
  path: ValuePath,
  upgrade: Upgrade,
  lineage: Lineage,
  change?: PlacedChange,
): Clue | undefined {
  const schema = upgrade.to.schemaOf(object) ?? {};
  if (declaredAt(schema, path)) return { kind: 'not-stored' };
  const leaving = lineage.moves().filter((move) => move.crd || !isUnder(move.to, move.from));
  const moved = reshapedClue(object, path, schema, lineage) ?? movedClue(object, path, schema, leaving);
  if (moved) return moved;
  // In a list where none belongs, the list is the fault.
  if (path.some((step, end) => typeof step === 'number' && !declaredAt(schema, path.slice(0, end + 1))))
    return undefined;
  const name = nearestField(object, path, schema);
  if (change?.rule === 'field-removed') return { kind: 'removed', since: change.since, nearest: name };
  const other = upgrade.to
    .definitionOf(object)
    ?.versions.toSorted((a, b) => maturity(b.name) - maturity(a.name))
    .find((version) => declaredAt(version.schema, path));
  if (other) return { kind: 'other-version', version: other.name };
  return name === undefined ? undefined : { kind: 'misspelt', nearest: name };
}

function unservedClue(object: JsonObject, upgrade: Upgrade, change?: PlacedChange): Clue {
  const apiVersion = upgrade.replacementFor(object);
  if (apiVersion) return { kind: 'replaced', apiVersion };
  const served = upgrade.to.definitionOf(object)?.versions.filter((version) => version.served);
  if (served?.length) return { kind: 'unserved', served: served.map(({ name }) => name) };
  if (upgrade.definitionName(object) !== undefined) return { kind: 'retired', since: change?.since };
  const [typed, kinds] = [String(object.kind).trim(), upgrade.to.kindsBeside(object)];
  const meant = nearest(typed, kinds);
  return meant ? { kind: 'misspelt', nearest: meant } : { kind: 'unknown-kind', nearest: closest(typed, kinds) };
}

/** `change` is the one behind the fault. */
export function clueFor(
  fault: Fault,
  object: JsonObject,
  upgrade: Upgrade,
  lineage: Lineage,
  change?: PlacedChange,
): Clue | undefined {
  if (isUnserved(fault)) return unservedClue(object, upgrade, change);
  if (fault.effect === 'pruned') return prunedClue(object, fault.path, upgrade, lineage, change);
  const misshapen = fault.keyword === 'type' || fault.keyword === 'intOrString' || fault.keyword === 'enum';
  const schema = misshapen ? upgrade.to.schemaOf(object) : undefined;
  return schema && reshapedClue(object, fault.path, schema, lineage);
}
