import { valueAt } from '../admission/admit';
import { isObject, type Json, type JsonObject, own } from '../base/json';
import { code } from '../base/prose';
import { formatPath, type ValuePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import { destinationOf, isDue } from './moves';
import { declaredAt, placesOf, rebase } from './paths';
import type { Upgrade } from './upgrade';

export type Edit =
  | { action: 'set'; path: ValuePath; was: string; value: string }
  /** `vacated` is `path`, or the topmost object above it that holds nothing else and that the target does not know. */
  | { action: 'move'; path: ValuePath; to: ValuePath; vacated: ValuePath };

export const describeEdit = (edit: Edit): string =>
  edit.action === 'set'
    ? `${code(formatPath(edit.path))} from ${code(edit.was)} to ${code(edit.value)}`
    : `${code(formatPath(edit.path))} to ${code(formatPath(edit.to))}`;

/** A copy with `value` at `path`, or without `path` where `value` is undefined. Missing objects are made. */
function withValue(here: Json | undefined, [step, ...rest]: ValuePath, value: Json | undefined): Json | undefined {
  if (step === undefined) return value;
  if (Array.isArray(here)) return here.with(Number(step), withValue(here[Number(step)], rest, value) ?? null);
  const { [step]: _, ...others } = isObject(here) ? here : {};
  const child = withValue(isObject(here) ? own(here, String(step)) : undefined, rest, value);
  return child === undefined ? others : { ...others, [step]: child };
}

export function withEdit(object: JsonObject, edit: Edit): JsonObject {
  if (edit.action === 'set') return withValue(object, edit.path, edit.value) as JsonObject;
  return withValue(withValue(object, edit.vacated, undefined), edit.to, valueAt(object, edit.path)) as JsonObject;
}

/** Whether `path` is unset, and can be reached by adding keys to objects alone. */
function isFree(object: JsonObject, path: ValuePath): boolean {
  const unset = path.findIndex((_, index) => valueAt(object, path.slice(0, index + 1)) === undefined);
  const onlyKeys = path.slice(unset).every((step) => typeof step === 'string');
  return unset >= 0 && onlyKeys && isObject(valueAt(object, path.slice(0, unset)));
}

function vacatedBy(object: JsonObject, path: ValuePath, to: ValuePath, schema: Schema): ValuePath {
  const parent = path.slice(0, -1);
  const holdsDestination = parent.every((step, index) => step === to[index]);
  const emptied = typeof parent.at(-1) === 'string' && Object.keys(valueAt(object, parent) ?? {}).length === 1;
  return emptied && !holdsDestination && !declaredAt(schema, parent) ? vacatedBy(object, parent, to, schema) : path;
}

function* moveEdits(object: JsonObject, upgrade: Upgrade, name: string, schema: Schema): Generator<Edit> {
  const { moves } = upgrade.lineageOf(name);
  for (const [index, move] of moves.entries()) {
    if (typeof move.from.at(-1) !== 'string' || !isDue(move, moves, schema)) continue;
    for (const path of placesOf(object, move.from)) {
      const end = destinationOf(path, moves.slice(index), schema);
      // One step at a time, so that the moves of later releases find their fields where they expect them.
      const to = rebase(path, move.from, move.to);
      if (end && to && isFree(object, end) && isFree(object, to))
        yield { action: 'move', path, to, vacated: vacatedBy(object, path, to, schema) };
    }
  }
}

function* caseEdits(object: JsonObject, upgrade: Upgrade, schema: Schema): Generator<Edit> {
  for (const { keyword, path } of upgrade.to.judge(object).violations) {
    const was = valueAt(object, path);
    if (keyword !== 'enum' || typeof was !== 'string') continue;
    const options = declaredAt(schema, path)?.enum?.filter((option) => typeof option === 'string') ?? [];
    const [value, rival] = options.filter((option) => option.toLowerCase() === was.toLowerCase());
    if (value !== undefined && value !== was && rival === undefined) yield { action: 'set', path, was, value };
  }
}

/** The mechanical edits that are open to an object now. Making one may open or close others. */
export function* openEdits(object: JsonObject, upgrade: Upgrade, name: string): Generator<Edit> {
  const schema = upgrade.to.schemaOf(object);
  if (schema) {
    yield* moveEdits(object, upgrade, name, schema);
    yield* caseEdits(object, upgrade, schema);
    return;
  }
  const value = upgrade.replacementFor(object);
  if (value) yield { action: 'set', path: ['apiVersion'], was: String(object.apiVersion), value };
}
