import type { Json } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import type { CelRule, Schema } from '../../crd/schema';
import { schemaOfKey } from '../prune';
import { below, pathOf, type ValidatedValue, type ValuePosition } from '../site';
import type { Validation } from '../types';
import { invalid, showValue, violation } from '../wording';
import { type Expr, mentions } from './ast';
import { Budget } from './budget';
import { evaluate, type Scope } from './evaluate';
import { Failure, NO_OVERLOAD, Undecided } from './failure';
import { fromJson } from './from-json';
import { parseCel } from './parse';
import { optional, type Value } from './value';

export interface RuleOutcome {
  /** `error` rejects the object as `fail` does. `unknown` means that the model cannot tell. */
  result: 'pass' | 'fail' | 'error' | 'skipped' | 'unknown';
  message?: string;
}

interface Circumstances {
  budget: Budget;
  /** Whether the value is a resource, whose `apiVersion`, `kind` and name can be read without being declared. */
  resource: boolean;
  /** Whether ratcheting spares the value. */
  spared: boolean;
}

const MAX_MESSAGE_LENGTH = 5120;

const usesOldSelf = memoiseObject((expr: Expr): boolean => mentions(expr, 'oldSelf'));

/** The value is converted on first use, so that a bad one fails only the rules that read it. */
class LazyVariable implements Scope {
  #value?: Value;

  constructor(
    readonly name: string,
    readonly convert: () => Value,
    readonly outer?: Scope,
  ) {}

  get value(): Value {
    this.#value ??= this.convert();
    return this.#value;
  }
}

/** An optional holds a value that cannot be read, too. Null stands in for it, and fails the operations on it. */
function orNull(convert: () => Value): Value {
  try {
    return convert();
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  }
}

function scopeOf(rule: CelRule, { schema, value, previous = null }: ValidatedValue, resource: boolean): Scope {
  const convert = (json: Json): Value => fromJson(schema, json, resource || schema.embeddedResource === true);
  const self = new LazyVariable('self', () => convert(value));
  if (!rule.optionalOldSelf) return new LazyVariable('oldSelf', () => convert(previous), self);
  return new LazyVariable(
    'oldSelf',
    () => optional(previous === null ? undefined : orNull(() => convert(previous))),
    self,
  );
}

function attempt(
  expr: Expr,
  rule: CelRule,
  site: ValidatedValue,
  { budget, resource }: Circumstances,
): Value | Failure | Undecided {
  try {
    return budget.allow(() => evaluate(expr, scopeOf(rule, site, resource)));
  } catch (error) {
    if (error instanceof Failure || error instanceof Undecided) return error;
    throw error;
  }
}

/** A `messageExpression` that gives no single line of text falls back to the fixed message. */
function failureMessage(rule: CelRule, site: ValidatedValue, circumstances: Circumstances): string {
  const expr = rule.messageExpression && parseCel(rule.messageExpression);
  const computed = expr && attempt(expr, rule, site, circumstances);
  const text = typeof computed === 'string' ? computed.trim() : '';
  if (text && text.length <= MAX_MESSAGE_LENGTH && !text.includes('\n')) return text;
  return rule.message?.trim() || `failed rule: ${rule.rule.trim()}`;
}

function errorMessage(rule: CelRule, { message }: Failure): string {
  const name = (rule.message ?? rule.rule).trim();
  return message === NO_OVERLOAD
    ? `'${message}': call arguments did not match a supported operator, function or macro signature for rule: ${name}`
    : `${message} evaluating rule: ${name}`;
}

function outcomeOf(rule: CelRule, site: ValidatedValue, circumstances: Circumstances): RuleOutcome {
  const expr = parseCel(rule.rule);
  if (!expr) return { result: 'unknown', message: 'it is not valid CEL' };
  const transition = usesOldSelf(expr);
  if (site.value === null || (transition && !rule.optionalOldSelf && (site.previous ?? null) === null))
    return { result: 'skipped' };
  const value = attempt(expr, rule, site, circumstances);
  if (value === true) return { result: 'pass' };
  if (value instanceof Undecided) return { result: 'unknown', message: value.reason };
  if (value instanceof Failure) return { result: 'error', message: errorMessage(rule, value) };
  if (circumstances.spared && !transition) return { result: 'skipped' };
  return { result: 'fail', message: failureMessage(rule, site, circumstances) };
}

/** Runs one rule on a value that fits `schema`. A transition rule is skipped without `oldSelf`, unless that is optional. */
export function evaluateRule(rule: CelRule, schema: Schema, self: Json, oldSelf?: Json): RuleOutcome {
  const resource = schema.properties?.has('metadata') === true && schema.properties.has('kind');
  return outcomeOf(rule, { schema, value: self, previous: oldSelf }, { budget: new Budget(), resource, spared: false });
}

/** The place that a rule's `fieldPath`, such as `.limits['a.b']`, blames. */
function blamedPlace(site: ValidatedValue, fieldPath = ''): ValuePosition {
  let place: ValuePosition = site;
  let schema: Schema | undefined = site.schema;
  for (const [, dotted, quoted = ''] of fieldPath.matchAll(/\.([^.[]+)|\['((?:[^'\\]|\\.)*)'\]/g)) {
    const key = dotted ?? quoted.replace(/\\(.)/g, '$1');
    place = below(place, key, !schema?.properties);
    schema = schemaOfKey(schema, key);
  }
  return place;
}

function refusal({ reason }: CelRule, { schema }: ValidatedValue, message: string): string {
  if (reason === 'FieldValueForbidden') return `Forbidden: ${message}`;
  if (reason === 'FieldValueRequired') return `Required value: ${message}`;
  const type = schema.type ?? '';
  return reason === 'FieldValueDuplicate' ? `Duplicate value: ${showValue(type)}` : invalid(type, message);
}

/** Runs the rules of one node, and adds what they find. */
export function checkRules(site: ValidatedValue, circumstances: Circumstances, found: Validation): void {
  for (const rule of site.schema.validations ?? []) {
    const { result, message = '' } = outcomeOf(rule, site, circumstances);
    if (result === 'unknown') found.unevaluated.push({ path: pathOf(site), rule: rule.rule, reason: message });
    if (result !== 'fail' && result !== 'error') continue;
    const place = result === 'fail' ? blamedPlace(site, rule.fieldPath) : site;
    const detail = result === 'fail' ? refusal(rule, site, message) : invalid(site.schema.type ?? '', message);
    found.violations.push({ ...violation(place, 'validations', detail), rule: rule.rule });
  }
}
