import { isObject, type Json, type JsonObject, own, setOwn } from '../../../base/json';

/** What a template computes with. Go's nil is null, and a missing value is undefined. */
export type Value = Json | undefined;

export type TemplateFunction = (...args: Value[]) => Value;

/** The key under which an object such as `.Files` keeps its methods, where no `range` or `toYaml` meets them. */
export const METHODS = Symbol('methods');

export const withMethods = (object: JsonObject, methods: Record<string, TemplateFunction>): JsonObject =>
  Object.assign(object, { [METHODS]: new Map(Object.entries(methods)) });

export const methodOf = (value: Value, name: string): TemplateFunction | undefined =>
  isObject(value) ? (value as { [METHODS]?: Map<string, TemplateFunction> })[METHODS]?.get(name) : undefined;

/**
 * Stands for what only the cluster or the person who installs knows. It is a plain word, so that it passes through text
 * functions and YAML unharmed. As a key, it says that a map may have further keys.
 */
export const UNKNOWN = 'crdlogunknown';

/** Whether some of a text is unknown. */
export const hasUnknown = (value: Value): value is string => typeof value === 'string' && value.includes(UNKNOWN);

/** Whether nothing of a value is known, not even its type. */
export const isUnknown = (value: Value): boolean =>
  typeof value === 'string' && value.length < 200 && value.trim() === UNKNOWN;

/** Whether a map is unknown, or may have keys that are. */
export const isOpen = (map: Value): boolean => isUnknown(map) || (isObject(map) && Object.hasOwn(map, UNKNOWN));

export function entryOf(map: Value, key: string): Value {
  const entry = isObject(map) ? own(map, key) : undefined;
  return entry === undefined && (isOpen(map) || hasUnknown(key)) ? UNKNOWN : entry;
}

/** Go's truth, or undefined where it is not known. */
export function truthOf(value: Value): boolean | undefined {
  if (isUnknown(value)) return undefined;
  if (Array.isArray(value)) return value.length > 0;
  if (!isObject(value)) return Boolean(value);
  return Object.keys(value).some((key) => key !== UNKNOWN) || (isOpen(value) ? undefined : false);
}

/** The template asks for more work or memory than any real chart does. */
export class OverBudget extends Error {}

/** Helm itself would stop here, and refuse the install or the upgrade. */
export class RenderFailure extends Error {}

export const MAX_LENGTH = 2 ** 26;
const MAX_NODES = 2_000_000;

export function bounded(length: number, limit = MAX_LENGTH): number {
  if (length > limit) throw new OverBudget();
  return Math.max(0, length);
}

/** A deep copy with sorted keys. It is bounded, since a template can build a map that holds itself, or another twice. */
export function copyOf(root: Value): Json {
  let [nodes, length] = [0, 0];
  const copy = (value: Value): Json => {
    bounded(++nodes, MAX_NODES);
    if (typeof value === 'string') length = bounded(length + value.length);
    if (Array.isArray(value)) return value.map(copy);
    if (!isObject(value)) return value ?? null;
    const result: JsonObject = {};
    for (const key of Object.keys(value).sort()) setOwn(result, key, copy(value[key]));
    return result;
  };
  return copy(root);
}

function printed(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(printed).join(' ')}]`;
  if (!isObject(value)) return String(value ?? '<nil>');
  const entries = Object.entries(value).map(([key, entry]) => `${key}:${printed(entry)}`);
  return `map[${entries.join(' ')}]`;
}

/** As Go's `%v` prints it. */
export const print = (value: Value): string => printed(typeof value === 'object' ? copyOf(value) : value);

/** As an action writes it, or a function takes it for a string: nil is nothing. */
export const textOf = (value: Value): string => (value === undefined || value === null ? '' : print(value));

export const numberOf = (value: Value): number => Number(typeof value === 'object' ? 0 : value) || 0;

/** Makes functions give an unknown result for an argument that is unknown in any part. */
export const needingKnown = (functions: Record<string, TemplateFunction>): Record<string, TemplateFunction> =>
  Object.fromEntries(
    Object.entries(functions).map(([name, call]): [string, TemplateFunction] => [
      name,
      (...args) => (args.some(hasUnknown) ? UNKNOWN : call(...args)),
    ]),
  );
