import { schemaOfKey } from '../admission/prune';
import { isObject, type Json } from '../base/json';
import type { FieldPath, PathStep, ValuePath } from '../crd/path';
import { childOf, type Schema } from '../crd/schema';

export type Step = PathStep | number;
type AnyPath = readonly Step[];

function stepMatches(pattern: PathStep, step: Step | undefined): boolean {
  if (typeof pattern === 'string' || typeof step === 'object') return pattern === step;
  return typeof step === (pattern.each === 'item' ? 'number' : 'string');
}

/** How many leading steps of a place in a schema fit `path`. */
export function sharedSteps(pattern: FieldPath, path: AnyPath): number {
  const first = pattern.findIndex((step, index) => !stepMatches(step, path[index]));
  return first < 0 ? pattern.length : first;
}

/** Whether `path` is at or under a place in a schema. */
export const isUnder = (path: AnyPath, pattern: FieldPath): boolean => sharedSteps(pattern, path) === pattern.length;

/** The schema that declares the value at `path`. */
export const declaredAt = (root: Schema | undefined, path: AnyPath): Schema | undefined =>
  path.reduce<Schema | undefined>((schema, step) => {
    if (typeof step === 'string') return schemaOfKey(schema, step);
    return typeof step === 'number' ? schema?.items : childOf(schema, step);
  }, root);

/** Every place in `value` that a place in its schema stands for. */
export function placesOf(value: Json | undefined, pattern: FieldPath, at: ValuePath = []): ValuePath[] {
  const step = pattern[at.length];
  if (value === undefined) return [];
  if (step === undefined) return [at];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(isObject(value) ? value : {});
  return entries.flatMap(([key, child]) => (stepMatches(step, key) ? placesOf(child, pattern, [...at, key]) : []));
}

/** Where `path`, which lies under `from`, ends up when `from` becomes `to`. Indexes and map keys carry over in order. */
export function rebase<S extends Step>(path: readonly S[], from: FieldPath, to: FieldPath): (S | string)[] | undefined {
  const carried = path.slice(0, from.length).filter((_, index) => typeof from[index] !== 'string');
  if (carried.length !== to.filter((step) => typeof step !== 'string').length) return undefined;
  return [...to.map((step) => (typeof step === 'string' ? step : (carried.shift() as S))), ...path.slice(from.length)];
}
