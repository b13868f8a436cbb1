import { valueAt } from '../admission/admit';
import { isObject, type Json, type JsonObject, jsonEqual, own, toJson } from '../base/json';
import { startsWith, type ValuePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import { type Conversion, convertValue } from '../diff/conversion';
import { type FieldMove, isMechanical } from './lineage';
import { isDue, routeOf } from './moves';
import { declaredAt, placesOf, rebase } from './paths';
import type { Upgrade } from './upgrade';

/** Takes the value at `path` to `to`, which may be the same place or lie under it. */
export interface Edit {
  path: ValuePath;
  to: ValuePath;
  was: Json;
  value: Json;
  conversion?: Conversion;
  /** `path`, or the topmost object above it that holds nothing else and that the target does not know. */
  vacated: ValuePath;
}

/** One manifest's migration. */
export interface Migration {
  upgrade: Upgrade;
  /** The object as its file has it. */
  written: JsonObject;
  /** The API version that was asked for. */
  apiVersion?: string;
}

export const staysInPlace = ({ path, to }: Edit): boolean => path.length === to.length && startsWith(to, path);

export const editKey = ({ path, to }: Edit): string => toJson([path, to]);

const inPlace = (path: ValuePath, was: Json, value: Json): Edit => ({ path, to: path, vacated: path, was, value });

/** A copy with `value` at `path`, or without `path` where `value` is undefined. Missing objects are made. */
function withValue(here: Json | undefined, [step, ...rest]: ValuePath, value: Json | undefined): Json | undefined {
  if (step === undefined) return value;
  if (Array.isArray(here)) return here.with(Number(step), withValue(here[Number(step)], rest, value) ?? null);
  const { [step]: _, ...others } = isObject(here) ? here : {};
  const child = withValue(isObject(here) ? own(here, String(step)) : undefined, rest, value);
  return child === undefined ? others : { ...others, [step]: child };
}

export const withEdit = (object: JsonObject, { vacated, to, value }: Edit): JsonObject =>
  withValue(withValue(object, vacated, undefined), to, value) as JsonObject;

/** Whether `to` is unset once `path` is left, and can be reached by adding keys to objects alone. */
export function isFree(object: JsonObject, path: ValuePath, to: ValuePath): boolean {
  const left = withValue(object, path, undefined);
  const unset = to.findIndex((_, index) => valueAt(left, to.slice(0, index + 1)) === undefined);
  const onlyKeys = to.slice(unset).every((step) => typeof step === 'string');
  return unset >= 0 && onlyKeys && isObject(valueAt(left, to.slice(0, unset)));
}

function vacatedBy(object: JsonObject, path: ValuePath, to: ValuePath, schema: Schema): ValuePath {
  const parent = path.slice(0, -1);
  const emptied = typeof parent.at(-1) === 'string' && Object.keys(valueAt(object, parent) ?? {}).length === 1;
  return emptied && !startsWith(to, parent) && !declaredAt(schema, parent)
    ? vacatedBy(object, parent, to, schema)
    : path;
}

/** The value after each of the moves. Undefined where one of them cannot convert it exactly. */
const carried = (value: Json, moves: readonly FieldMove[]): Json | undefined =>
  moves.reduce<Json | undefined>(
    (here, { conversion }) => (here === undefined ? undefined : convertValue(here, conversion)),
    value,
  );

function* moveEdits(object: JsonObject, moves: readonly FieldMove[], schema: Schema): Generator<Edit> {
  for (const [index, move] of moves.entries())
    for (const path of isMechanical(move) ? placesOf(object, move.from) : []) {
      const was = valueAt(object, path) ?? null;
      const route = isDue(move, was, moves, schema) ? routeOf(path, moves.slice(index), schema) : undefined;
      // One step at a time, so that the moves of later releases find their fields where they expect them.
      const [to, value] = [rebase(path, move.from, move.to), convertValue(was, move.conversion)];
      if (!route || !to || value === undefined || carried(was, route.via) === undefined) continue;
      const edit = { path, to, was, value, conversion: move.conversion, vacated: vacatedBy(object, path, to, schema) };
      const open = staysInPlace(edit)
        ? !jsonEqual(was, value)
        : typeof path.at(-1) === 'string' && isFree(object, path, route.end) && isFree(object, path, to);
      if (open) yield edit;
    }
}

function* caseEdits(object: JsonObject, upgrade: Upgrade, schema: Schema): Generator<Edit> {
  for (const { keyword, path } of upgrade.to.judge(object).violations) {
    const was = valueAt(object, path);
    if (keyword !== 'enum' || typeof was !== 'string') continue;
    const options = declaredAt(schema, path)?.enum?.filter((option) => typeof option === 'string') ?? [];
    const [value, rival] = options.filter((option) => option.toLowerCase() === was.toLowerCase());
    if (value !== undefined && value !== was && rival === undefined) yield inPlace(path, was, value);
  }
}

/** The mechanical edits that are open to an object now. Making one may open or close others. */
export function* openEdits(object: JsonObject, { upgrade, written, apiVersion }: Migration): Generator<Edit> {
  const replacement = upgrade.replacementFor(object, apiVersion);
  if (replacement) {
    // The fields wait for it: where it cannot be written, they stay as their version has them.
    yield inPlace(['apiVersion'], String(object.apiVersion), replacement);
    return;
  }
  const schema = upgrade.to.schemaOf(object);
  if (!schema) return;
  const { verdict } = upgrade.to.judge(object);
  // Only a configured move can be due in a manifest that the target takes whole.
  if (verdict === 'ok' && !upgrade.options.renames?.length) return;
  yield* moveEdits(object, upgrade.lineageOf(object, written).moves(), schema);
  yield* caseEdits(object, upgrade, schema);
}
