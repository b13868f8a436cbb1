import type { Shape } from './shape';

/**
 * A type as CEL's checker sees it. `name` is what its errors print. An object of a schema is named after its path,
 * so two objects of the same shape still have different types.
 */
export interface CelType {
  kind: 'plain' | 'object' | 'opaque' | 'variable';
  name: string;
  params: readonly CelType[];
  /** The fields of an object of a schema. */
  shape?: Shape;
}

export const plain = (name: string, ...params: CelType[]): CelType => ({ kind: 'plain', name, params });
export const variable = (name: string): CelType => ({ kind: 'variable', name, params: [] });
export const optionalOf = (content: CelType): CelType => ({ kind: 'opaque', name: 'optional_type', params: [content] });

export const DYN = plain('dyn');
export const BOOL = plain('bool');
export const INT = plain('int');
export const STRING = plain('string');

export const isOptional = ({ name }: CelType): boolean => name === 'optional_type';
export const paramOf = ({ params }: CelType, index = 0): CelType => params[index] ?? DYN;

export const showType = ({ name, params }: CelType): string =>
  params.length ? `${name}(${params.map(showType).join(', ')})` : name;

export const sameType = (a: CelType, b: CelType): boolean =>
  a === b || (a.name === b.name && a.params.every((param, index) => sameType(param, paramOf(b, index))));

const isOpen = (type: CelType): boolean => type.name === 'dyn' || type.kind === 'variable';

/** Whether `a` says no more about a value than `b` does. */
function isAsGeneral(a: CelType, b: CelType): boolean {
  if (isOpen(a)) return true;
  if (isOpen(b) || a.name !== b.name) return false;
  return a.name === 'type' || a.params.every((param, index) => isAsGeneral(param, paramOf(b, index)));
}

export const moreGeneral = (a: CelType, b: CelType): CelType => (isAsGeneral(a, b) ? a : b);

const takesNull = ({ kind, name }: CelType): boolean =>
  kind === 'object' || kind === 'opaque' || name === 'null' || name === 'duration' || name === 'timestamp';

/** What the type variables of one expression stand for so far. */
export class Bindings {
  readonly #bound = new Map<string, CelType>();
  #undo: [string, CelType | undefined][] = [];
  #count = 0;

  fresh(): CelType {
    return variable(`_var${this.#count++}`);
  }

  /** Whether each value fits its place. Variables are bound only if all do. */
  fit(values: readonly CelType[], places: readonly CelType[]): boolean {
    this.#undo = [];
    if (this.#allFit(values, places)) return true;
    for (const [name, before] of this.#undo.reverse()) {
      if (before) this.#bound.set(name, before);
      else this.#bound.delete(name);
    }
    return false;
  }

  /** The type with its variables filled in. One that is unbound becomes `unbound`, if that is given. */
  resolve(type: CelType, unbound?: CelType): CelType {
    if (type.kind === 'variable') {
      const bound = this.#bound.get(type.name);
      return bound ? this.resolve(bound, unbound) : (unbound ?? type);
    }
    return type.params.length ? { ...type, params: type.params.map((param) => this.resolve(param, unbound)) } : type;
  }

  #allFit(values: readonly CelType[], places: readonly CelType[]): boolean {
    return values.length === places.length && values.every((value, index) => this.#fits(value, places[index] ?? DYN));
  }

  #fits(value: CelType, place: CelType): boolean {
    if (place.kind === 'variable') {
      const wasBound = this.#bound.has(place.name);
      if (this.#bind(place, value)) return true;
      if (wasBound) return false;
    }
    if (value.kind === 'variable') return this.#bind(value, place);
    if (value.name === 'dyn' || place.name === 'dyn') return true;
    if (value.name === 'null') return takesNull(place);
    if (place.name === 'null') return takesNull(value);
    return value.name === place.name && (value.name === 'type' || this.#allFit(value.params, place.params));
  }

  #bind(open: CelType, type: CelType): boolean {
    const before = this.#bound.get(open.name);
    if (sameType(open, type) || (before && sameType(before, type))) return true;
    if (before && !this.#fits(type, before)) return false;
    const after = before ? moreGeneral(type, before) : type;
    if (this.#occurs(open, after)) return before !== undefined;
    this.#undo.push([open.name, before]);
    this.#bound.set(open.name, after);
    return true;
  }

  #occurs(open: CelType, type: CelType): boolean {
    if (type.name === open.name) return true;
    const bound = this.#bound.get(type.name);
    return bound ? this.#occurs(open, bound) : type.params.some((param) => this.#occurs(open, param));
  }
}
