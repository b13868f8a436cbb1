import { isNumeric, isObject, type Json, type JsonObject, own } from '../../base/json';
import type { Schema } from '../../crd/schema';
import { isInt64, jsonType } from '../keywords';
import { RESOURCE_FIELDS, schemaOfKey } from '../prune';
import { identityOf } from '../site';
import { parseDate, parseDuration, parseTimestamp } from '../syntax/time';
import { spend } from './budget';
import { Failure, fail, giveUp } from './failure';
import { unescapeField } from './names';
import { Boxed, type List, type Mapping, type Value } from './value';

/** Converts its fields as they are read: a rule on the root should not pay for the whole object. */
class ObjectView implements Mapping {
  #fields?: Map<string, Value>;

  constructor(
    readonly schema: Schema | undefined,
    readonly object: JsonObject,
    readonly resource: boolean,
  ) {}

  members(): string[] {
    return Object.keys(this.object);
  }

  get(key: Value): Value | undefined {
    if (typeof key !== 'string') return undefined;
    if (!this.schema?.properties && !this.resource) return this.#readable(key);
    const name = unescapeField(key);
    // A null field is an absent field. A null in a map is a value.
    return own(this.object, name) === null ? undefined : this.#readable(name);
  }

  #readable(name: string): Value | undefined {
    const declared =
      !this.schema?.type || schemaOfKey(this.schema, name) || (this.resource && RESOURCE_FIELDS.has(name));
    return declared ? this.stored(name) : undefined;
  }

  stored(key: Value): Value | undefined {
    if (typeof key !== 'string') return undefined;
    const known = this.#fields?.get(key);
    const field = own(this.object, key);
    if (known !== undefined || field === undefined) return known;
    const value = fromJson(this.resource && key === 'metadata' ? undefined : schemaOfKey(this.schema, key), field);
    this.#fields ??= new Map();
    this.#fields.set(key, value);
    return value;
  }
}

const unreadable = (format: string, text: string): never => fail(`Invalid ${format} formatted string ${text}`);

function fromString(format: string | undefined, text: string): Value {
  switch (format) {
    case 'duration':
      return new Boxed(
        'duration',
        parseDuration(text) ?? fail(`Invalid duration ${text}: unable to parse ${text} as duration`),
      );
    case 'date':
      return new Boxed('timestamp', parseDate(text) ?? unreadable(format, text));
    case 'date-time':
      // A value stored before the format was declared may be empty or lack its zone, and is still read.
      if (text === '') return new Boxed('timestamp', 0n);
      return new Boxed('timestamp', parseTimestamp(text) ?? parseTimestamp(`${text}Z`) ?? unreadable(format, text));
    case 'byte':
      // The format admits standard base64 and rules decode the URL alphabet, so `+` and `/` fail.
      if (!/^[a-z\d]*={0,2}$/i.test(text) || text.length % 4) unreadable(format, text);
      return Uint8Array.from(atob(text), (unit) => unit.charCodeAt(0));
    default:
      return text;
  }
}

/** The JSON that a list's item came from, or would. */
function toJsonItem(item: Value): Json {
  if (item instanceof ObjectView) return item.object;
  if (item instanceof Boxed && typeof item.content === 'bigint') return item.content;
  if (item instanceof Uint8Array) return [...item];
  if (Array.isArray(item)) return item.map(toJsonItem);
  return typeof item === 'object' && item ? giveUp('it mixes a keyed list with items of its own making') : item;
}

function fromList(schema: Schema | undefined, items: Json[]): List {
  spend(items.length);
  const list: List = [];
  for (const [index, item] of items.entries()) {
    try {
      list[index] = fromJson(schema?.items, item);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      // A bad item fails only the rules that read it.
      Object.defineProperty(list, index, { enumerable: true, get: () => fail(error.message) });
    }
  }
  if (schema?.listType) list.identity = (item) => identityOf(schema, toJsonItem(item));
  return list;
}

const GO_TYPES: Record<string, [expected: string, actual: string]> = {
  string: ['string', 'string'],
  integer: ['int', 'int64'],
  number: ['float', 'float64'],
  boolean: ['bool', 'bool'],
  object: ['a map', 'map[string]interface {}'],
  array: ['an array', '[]interface {}'],
};

/** Rules meet values of the wrong type in `oldSelf`, and where ratcheting has spared them. */
function checkType({ type, intOrString, nullable }: Schema, value: Json): void {
  const actual = jsonType(value);
  if (actual === type || (actual === 'integer' && type === 'number')) return;
  if (value === null) {
    if (!nullable) fail('invalid data, got null for schema with nullable=false');
  } else if (intOrString) {
    if (actual !== 'string' && actual !== 'integer')
      fail('invalid data, expected XIntOrString value to be either a string or integer');
  } else if (type) {
    const isContainer = type === 'object' || type === 'array';
    const rest = isContainer ? ` for the provided schema with type=${type}` : `, got ${GO_TYPES[actual]?.[1]}`;
    fail(`invalid data, expected ${GO_TYPES[type]?.[0]}${rest}`);
  }
}

/** A value as rules see it. Its schema decides between int and double, and which strings are times or bytes. */
export function fromJson(schema: Schema | undefined, value: Json, resource = schema?.embeddedResource === true): Value {
  if (schema) checkType(schema, value);
  if (typeof value === 'string') return fromString(schema?.intOrString ? undefined : schema?.format, value);
  if (isNumeric(value)) return schema?.type !== 'number' && isInt64(value) ? BigInt(value) : Number(value);
  if (isObject(value)) return new ObjectView(schema, value, resource);
  return Array.isArray(value) ? fromList(schema, value) : value;
}
