import { spendEffort } from '../base/effort';
import { canonicalJson, isNumeric, isObject, type Json, type JsonObject, jsonEqual } from '../base/json';
import { memoiseObject } from '../base/memo';
import type { Schema } from '../crd/schema';
import { formatCheck } from './formats';
import { compilePattern } from './pattern';
import { below, pathOf, type ValidatedValue } from './site';
import { codePointCount } from './syntax/text';
import { fitsInt64 } from './syntax/time';
import type { Validation } from './types';
import { goNumber, invalid, serverPath, showValue, violation } from './wording';

/** The server reads a JSON number as an int64 where it can, and as a double otherwise. */
export const isInt64 = (value: Json): boolean =>
  typeof value === 'bigint' ? fitsInt64(value) : Number.isInteger(value) && Math.abs(value as number) < 2 ** 63;

export function jsonType(value: Json): string {
  if (isNumeric(value)) return isInt64(value) ? 'integer' : 'number';
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

const optionsOf = memoiseObject((options: Json[]) => ({
  texts: new Set(options.filter((option) => typeof option === 'string')),
  others: options.filter((option) => typeof option !== 'string'),
}));

const listedOptions = memoiseObject((options: Json[]): string =>
  options.map((option) => showValue(typeof option === 'string' ? option : canonicalJson(option))).join(', '),
);

/** The server's test of a double, which forgives an excess of about a billionth. */
const isNearlyWhole = (value: number): boolean =>
  Number.isSafeInteger(value) || (value >= 1 && value < 2 ** 53 && (value % 1) / (2 * value) < 1e-9);

const NUMBER_FORMATS: Record<string, string> = { integer: 'int64', number: 'float64' };

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Checks one value against the keywords of its own node, in the words of the server. */
export class KeywordCheck {
  constructor(
    readonly site: ValidatedValue,
    readonly found: Validation,
  ) {}

  run(): void {
    const { value } = this.site;
    this.#type();
    if (typeof value === 'string') this.#string(value);
    else if (isNumeric(value)) this.#number(value);
    else if (Array.isArray(value)) this.#list(value);
    else if (isObject(value)) this.#object(value);
    this.#enum();
  }

  #report(keyword: keyof Schema, detail: string): void {
    this.found.violations.push(violation(this.site, keyword, detail, serverPath(this.site, true)));
  }

  #demand(keyword: keyof Schema, demand: string, shown: Json = this.site.value): void {
    this.#report(keyword, invalid(shown, `${serverPath(this.site, true)} in body ${demand}`));
  }

  #type(): void {
    const { schema, value } = this.site;
    const wanted = schema.intOrString ? 'integer,string' : schema.type;
    const actual = jsonType(value);
    const hasFormat = value !== null && schema.format && formatCheck(schema.format);
    // A format with no type beside it, as in a branch of `anyOf`, asks for a string.
    if (wanted ? wanted === actual : !hasFormat || actual === 'string') return;
    if (value === null && schema.nullable) return;
    if (actual === 'integer' && wanted === 'number') return;
    if (schema.intOrString && (actual === 'integer' || actual === 'string')) return;
    if ((wanted ?? 'string') === 'string' && hasFormat) {
      // Where the server knows a string's format, it takes a list for the string's bytes.
      const format = NUMBER_FORMATS[actual] ?? '';
      if (actual !== 'array') this.#demand('type', `must be of type ${schema.format}: "${format}"`, format);
      return;
    }
    this.#demand(schema.intOrString ? 'intOrString' : 'type', `must be of type ${wanted}: "${actual}"`, actual);
  }

  #enum(): void {
    const { schema, value } = this.site;
    if (!schema.enum) return;
    const { texts, others } = optionsOf(schema.enum);
    // A value is converted to the type of each option first, so 1.5 passes for 1. Null matches nothing, not even null.
    const matches = (option: Json): boolean =>
      jsonEqual(option, typeof value === 'number' && isInt64(option) ? Math.trunc(value) : value);
    spendEffort(others.length);
    if (typeof value === 'string' ? texts.has(value) : value !== null && others.some(matches)) return;
    this.#report('enum', `Unsupported value: ${showValue(value)}: supported values: ${listedOptions(schema.enum)}`);
  }

  #string(text: string): void {
    const { minLength, maxLength, pattern, format } = this.site.schema;
    if (maxLength !== undefined && codePointCount(text) > maxLength)
      this.#report('maxLength', `Too long: may not be more than ${plural(maxLength, 'byte')}`);
    else if (minLength !== undefined && codePointCount(text) < minLength)
      this.#demand('minLength', `should be at least ${minLength} chars long`);
    else if (pattern) this.#pattern(pattern, text);
    if (format && formatCheck(format)?.(text) === false)
      this.#demand('format', `must be of type ${format}: ${showValue(text)}`);
  }

  #pattern(pattern: string, text: string): void {
    const test = compilePattern(pattern);
    if (!test) this.found.unevaluated.push({ path: pathOf(this.site), rule: pattern, reason: 'it is not valid RE2' });
    else if (!test(text)) this.#demand('pattern', `should match '${pattern}'`);
  }

  #number(value: number | bigint): void {
    const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = this.site.schema;
    if (multipleOf !== undefined) this.#multiple(value, this.#operand('multipleOf', multipleOf));
    if (minimum !== undefined) {
      const bound = this.#operand('minimum', minimum);
      if (exclusiveMinimum ? value <= bound : value < bound)
        this.#demand('minimum', `should be greater than ${exclusiveMinimum ? '' : 'or equal to '}${this.#show(bound)}`);
    }
    if (maximum !== undefined) {
      const bound = this.#operand('maximum', maximum);
      if (exclusiveMaximum ? value >= bound : value > bound)
        this.#demand('maximum', `should be less than ${exclusiveMaximum ? '' : 'or equal to '}${this.#show(bound)}`);
    }
  }

  /** A whole value meets the whole part of a bound: 0 passes `minimum: 0.5`. */
  #operand(keyword: 'minimum' | 'maximum' | 'multipleOf', bound: number): number {
    const { schema, value } = this.site;
    if (schema.type !== 'integer' || isInt64(bound))
      return isInt64(value) && Math.abs(bound) < 2 ** 63 ? Math.trunc(bound) : bound;
    const subject = { minimum: 'Minimum boundary', maximum: 'Maximum boundary', multipleOf: 'MultipleOf' }[keyword];
    const reason = `${subject} value must be of type integer (default format) in ${serverPath(this.site, true)}`;
    this.found.violations.push(violation(this.site, keyword, invalid('', reason), ''));
    return bound;
  }

  #show(bound: number): string {
    return isInt64(this.site.value) ? String(bound) : goNumber(bound);
  }

  #multiple(value: number | bigint, factor: number): void {
    if (factor <= 0) {
      const reason = `factor MultipleOf declared for ${serverPath(this.site, true)} must be positive: ${factor}`;
      this.#report('multipleOf', invalid(factor, reason));
      return;
    }
    const divides =
      isInt64(value) && Number.isInteger(factor)
        ? BigInt(value) % BigInt(factor) === 0n
        : isNearlyWhole(factor < 1 ? (1 / factor) * Number(value) : Number(value) / factor);
    if (!divides) this.#demand('multipleOf', `should be a multiple of ${this.#show(factor)}`);
  }

  #list(items: Json[]): void {
    const { minItems = 0, maxItems = items.length, uniqueItems } = this.site.schema;
    if (items.length < minItems) this.#demand('minItems', `should have at least ${minItems} items`, items.length);
    if (items.length > maxItems) this.#tooMany('maxItems', items.length, maxItems);
    if (uniqueItems && new Set(items.map(canonicalJson)).size < items.length)
      this.#demand('uniqueItems', "shouldn't contain duplicates");
  }

  #tooMany(keyword: keyof Schema, count: number, limit: number): void {
    this.#report(keyword, `Too many: ${count}: must have at most ${plural(limit, 'item')}`);
  }

  #object(object: JsonObject): void {
    const { site, found } = this;
    const keys = Object.keys(object);
    const { minProperties = 0, maxProperties = keys.length, required = [], properties } = site.schema;
    if (keys.length < minProperties)
      this.#demand('minProperties', `should have at least ${minProperties} properties`, keys.length);
    if (keys.length > maxProperties) this.#tooMany('maxProperties', keys.length, maxProperties);
    if (site.schema.additionalProperties === false)
      for (const key of keys.filter((name) => !properties?.has(name))) {
        const reason = `${serverPath(site, true)}.${key} in body is a forbidden property`;
        this.#report('additionalProperties', invalid(key, reason));
      }
    for (const key of required) {
      if (Object.hasOwn(object, key)) continue;
      const missing = below(site, key);
      found.violations.push(violation(missing, 'required', 'Required value', serverPath(missing, true)));
    }
  }
}
