import type { Address, Subnet } from '../syntax/address';
import type { NameCheck } from '../syntax/names';
import type { RequestUri } from '../syntax/url';
import { fail, NO_OVERLOAD } from './failure';

export interface Semver {
  core: [major: bigint, minor: bigint, patch: bigint];
  prerelease: string[];
}

/** The types that JavaScript has no value for, and what each one holds. */
export interface Contents {
  uint: bigint;
  /** Nanoseconds. */
  duration: bigint;
  /** Nanoseconds since 1970. */
  timestamp: bigint;
  optional: Value | undefined;
  type: string;
  url: RequestUri;
  ip: Address;
  cidr: Subnet;
  /** In billionths. `whole` is whether the server holds it as an int64 that it need not scale down. */
  quantity: { nanos: bigint; whole: boolean };
  semver: Semver;
  format: NameCheck;
}

export class Boxed<K extends keyof Contents = keyof Contents> {
  constructor(
    readonly type: K,
    readonly content: Contents[K],
  ) {}
}

/** A list. One that comes from a set or a map list has an `identity`, and ignores order when it is compared. */
export type List = Value[] & { identity?: (item: Value) => string };

/** A map, or an object with fields. */
export interface Mapping {
  /** Its keys. */
  members(): Value[];
  get(key: Value): Value | undefined;
  /** The entry as it is stored, even where a rule could not name or read it. Equality looks at these. */
  stored(key: Value): Value | undefined;
}

export type Value = null | boolean | bigint | number | string | Uint8Array | List | Mapping | Boxed;

interface Natives {
  null_type: null;
  bool: boolean;
  int: bigint;
  double: number;
  string: string;
  bytes: Uint8Array;
  list: List;
  map: Mapping;
}

export type TypeName = keyof Natives | keyof Contents;
export type ValueOf<K extends TypeName> = K extends keyof Natives ? Natives[K] : Boxed<K & keyof Contents>;
export type Unboxed = Natives & Contents & { any: Value };

export function typeOf(value: Value): TypeName {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'number') return 'double';
  if (value === null) return 'null_type';
  if (value instanceof Boxed) return value.type;
  if (value instanceof Uint8Array) return 'bytes';
  return Array.isArray(value) ? 'list' : 'map';
}

export const is = <K extends TypeName>(type: K, value: Value): value is Value & ValueOf<K> => typeOf(value) === type;

export const asBool = (value: Value): boolean => (typeof value === 'boolean' ? value : fail(NO_OVERLOAD));

export const optional = (content: Value | undefined): Boxed<'optional'> => new Boxed('optional', content);

/** Numbers of different types are the same key. */
function keyText(key: Value): string {
  if (typeof key === 'string') return `"${key}`;
  if (is('uint', key)) return String(key.content);
  return typeof key === 'object' ? fail('unsupported key type') : String(key);
}

export function mappingOf(entries: Iterable<[Value, Value]>): Mapping {
  const byKey = new Map(Array.from(entries, (entry) => [keyText(entry[0]), entry]));
  const get = (key: Value): Value | undefined => byKey.get(keyText(key))?.[1];
  return { members: () => Array.from(byKey.values(), ([key]) => key), get, stored: get };
}
