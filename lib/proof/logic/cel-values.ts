import { compilePattern } from '../../admission/pattern';
import { isNumeric, type Json, jsonEqual } from '../../base/json';
import { exactly } from '../strings/find';
import { equalsNumber, isTrue } from './keywords';
import { fieldOf, type Side, type Subject, wholeKey } from './subject';
import { added, atMost, cannotOverflow, type Sum, scaled, sumOf } from './sums';
import { numberOf, sizeOf } from './terms';
import type { Term, World } from './world';

/** What is known, in one world, of the value of a CEL expression. */
export type Value =
  | { kind: 'error' }
  | { kind: 'constant'; value: Json }
  | { kind: 'subject'; subject: Subject }
  | { kind: 'number'; term: Term }
  | { kind: 'sum'; sum: Sum }
  | { kind: 'optional'; value?: Value }
  /** Equal keys mean equal values. It may be an error. */
  | { kind: 'opaque'; key: string; integer?: boolean };

export type Truth = boolean | 'error';

export const ERROR: Value = { kind: 'error' };
export const constant = (value: Json): Value => ({ kind: 'constant', value });
export const fromTruth = (truth: Truth): Value => (truth === 'error' ? ERROR : constant(truth));
export const negate = (truth: Truth): Truth => (truth === 'error' ? truth : !truth);

/** CEL does not read strings of these formats as strings. */
const TYPED_FORMATS: ReadonlySet<unknown> = new Set(['date', 'date-time', 'duration', 'byte']);

export const isText = ({ old, next }: Subject): boolean =>
  old.type === 'string' && !old.nullable && !TYPED_FORMATS.has(old.format) && !TYPED_FORMATS.has(next?.format);

export function subjectValue(subject: Subject): Value {
  const { fixed, next } = subject;
  const plain = fixed !== undefined && typeof fixed !== 'object' && !TYPED_FORMATS.has(next?.format);
  return plain ? constant(fixed) : { kind: 'subject', subject };
}

function asSum(value: Value): Sum | undefined {
  if (value.kind === 'sum') return value.sum;
  if (value.kind === 'number') return sumOf(value.term);
  if (value.kind === 'constant') return Number.isSafeInteger(value.value) ? sumOf(Number(value.value)) : undefined;
  const isWhole = value.kind === 'subject' && value.subject.old.type === 'integer' && value.subject.fixed === undefined;
  return isWhole ? sumOf(numberOf(value.subject)) : undefined;
}

/** Adds, subtracts or scales whole numbers. Undefined for any other arithmetic. */
export function calculate(world: World, operator: string, left: Value, right: Value): Value | undefined {
  if (left.kind === 'error' || right.kind === 'error') return ERROR;
  const [a, b] = [asSum(left), asSum(right)];
  if (!a || !b || (operator === '*' && a.parts.length > 0 && b.parts.length > 0)) return undefined;
  const product = a.parts.length ? scaled(a, b.constant) : scaled(b, a.constant);
  const sum = operator === '*' ? product : added(a, operator === '-' ? scaled(b, -1) : b);
  if (![a, b, sum].every((part) => cannotOverflow(world, part))) return undefined;
  return sum.parts.length ? { kind: 'sum', sum } : constant(sum.constant + 0);
}

/** Compares values in one world. Undefined answers mean that the values are of no kind that it reasons about. */
export class Comparer {
  constructor(
    private readonly world: World,
    private readonly side: Side,
  ) {}

  truthOf(value: Value): Truth | undefined {
    if (value.kind === 'error') return 'error';
    if (value.kind === 'constant') return typeof value.value === 'boolean' ? value.value : 'error';
    if (value.kind === 'opaque') return this.world.choose(`truth ${value.key}`, [true, false, 'error']);
    return value.kind === 'subject' && value.subject.old.type === 'boolean'
      ? isTrue(this.world, value.subject)
      : undefined;
  }

  matches(value: Value, pattern: string, use = 'text'): Truth | undefined {
    if (value.kind === 'error') return 'error';
    if (value.kind === 'constant')
      return typeof value.value === 'string' ? compilePattern(pattern)?.(value.value) : undefined;
    if (value.kind === 'subject' && isText(value.subject))
      return this.world.matches(sizeOf(value.subject, this.side), pattern);
    const key = this.#keyOf(value);
    if (key === undefined || this.#fails(value, use)) return key === undefined ? undefined : 'error';
    return this.world.matches(
      { key: `text ${use} ${key}`, initial: { low: 0, high: Infinity, integer: true } },
      pattern,
    );
  }

  equals(a: Value, b: Value): Truth | undefined {
    if (a.kind === 'error' || b.kind === 'error') return 'error';
    if (a.kind === 'constant' && b.kind === 'constant') return jsonEqual(a.value, b.value);
    if (a.kind === 'constant') return this.equals(b, a);
    const [x, y] = [asSum(a), asSum(b)];
    if (x && y) return atMost(this.world, x, y) && atMost(this.world, y, x);
    if (b.kind !== 'constant') {
      const equal = this.#related(a, b, (order) => order === 0, 'equality');
      if (equal === true && a.kind === 'subject' && b.kind === 'subject') this.#assumeEqualFields(a.subject, b.subject);
      return equal;
    }
    if (typeof b.value === 'string') return this.matches(a, exactly(b.value), 'equality');
    if (typeof b.value === 'boolean') {
      const truth = a.kind === 'subject' ? this.truthOf(a) : undefined;
      return truth === undefined || b.value ? truth : negate(truth);
    }
    const term = isNumeric(b.value) ? this.#termOf(a, 'equality') : undefined;
    return term === undefined || term === 'error' ? term : equalsNumber(this.world, term, Number(b.value));
  }

  /** `a < b` when `strict`, else `a <= b`. */
  below(a: Value, b: Value, strict: boolean): Truth | undefined {
    if (a.kind === 'error' || b.kind === 'error') return 'error';
    const [x, y] = [asSum(a), asSum(b)];
    if (x && y) return atMost(this.world, strict ? added(x, sumOf(1)) : x, y);
    if (a.kind !== 'constant' && b.kind !== 'constant')
      return this.#related(a, b, (order) => order < (strict ? 0 : 1), 'order');
    if (b.kind !== 'constant') {
      const reverse = this.below(b, a, !strict);
      return reverse === undefined ? undefined : negate(reverse);
    }
    if (!isNumeric(b.value)) return undefined;
    if (a.kind === 'constant')
      return isNumeric(a.value) ? (strict ? a.value < b.value : a.value <= b.value) : undefined;
    const term = this.#termOf(a, 'order');
    return term === undefined || term === 'error' ? term : this.world.below(term, Number(b.value), strict);
  }

  #assumeEqualFields(a: Subject, b: Subject): void {
    const known = [...this.world.subjects.values()].flatMap(({ fieldOf: place }) =>
      place && (place[0] === a.key || place[0] === b.key) ? place[1] : [],
    );
    for (const name of new Set(known)) {
      const [x, y] = [a, b].map((holder) => fieldOf(this.world, holder, name, this.side));
      if (x?.fixed !== undefined || y?.fixed !== undefined) continue;
      this.world.assume(x && y ? this.equals(subjectValue(x), subjectValue(y)) !== false : x === y);
    }
  }

  #keyOf(value: Value): string | undefined {
    if (value.kind === 'subject') return wholeKey(value.subject, this.side);
    return value.kind === 'number' ? value.term.key : value.kind === 'opaque' ? value.key : undefined;
  }

  /** A value of unknown type may suit one use and fail another, so each use is decided apart. */
  #fails(value: Value, use: string): boolean {
    const typed =
      value.kind === 'number' ||
      (value.kind === 'subject' && (use === 'equality' || value.subject.old.type !== undefined));
    return !typed && this.world.choose(`fails ${use} ${this.#keyOf(value)}`, [false, true]);
  }

  #termOf(value: Value, use: string): Term | 'error' | undefined {
    if (value.kind === 'number') return value.term;
    if (value.kind === 'subject' && ['integer', 'number'].includes(value.subject.old.type ?? ''))
      return numberOf(value.subject);
    const key = this.#keyOf(value);
    if (key === undefined || this.#fails(value, use)) return key === undefined ? undefined : 'error';
    const integer = value.kind === 'opaque' && value.integer === true;
    return { key: `number ${key}`, initial: { low: integer ? 0 : -Infinity, high: Infinity, integer } };
  }

  #related(a: Value, b: Value, test: (order: number) => boolean, use: string): Truth | undefined {
    const [left, right] = [this.#keyOf(a), this.#keyOf(b)];
    if (left === undefined || right === undefined) return undefined;
    if (this.#fails(a, use) || this.#fails(b, use)) return 'error';
    if (left === right) return test(0);
    const order = this.world.choose(`order ${[left, right].sort().join(' and ')}`, [-1, 0, 1]);
    return test(left < right ? order : -order);
  }
}
