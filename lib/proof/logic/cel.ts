import type { Expr } from '../../admission/cel/ast';
import { unescapeField } from '../../admission/cel/names';
import { canonicalJson, isNumeric } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { valuesOf } from '../../crd/schema';
import { quote } from '../strings/find';
import { canonical } from './canonical';
import {
  Comparer,
  calculate,
  constant,
  ERROR,
  fromTruth,
  isText,
  negate,
  subjectValue,
  type Truth,
  type Value,
} from './cel-values';
import { ofOneValue, typeCalled } from './functions';
import { isMap, itemOf, valueUnder } from './items';
import { quantify, WHEN_EMPTY } from './quantifiers';
import { fieldOf, type Side, type Subject, wholeKey } from './subject';
import { sizeOf } from './terms';
import type { World } from './world';

type Of<Kind extends Expr['kind']> = Extract<Expr, { kind: Kind }>;

const AS_PATTERN = new Map<string, (text: string) => string>([
  ['matches', (text) => text],
  ['contains', quote],
  ['startsWith', (text) => `^${quote(text)}`],
  ['endsWith', (text) => `${quote(text)}$`],
]);

const BY_COUNT = new Map<string, (count: number, total: number) => boolean>([
  ['all', (count, total) => count === total],
  ['exists', (count) => count > 0],
  ['exists_one', (count) => count === 1],
]);

const ARITHMETIC: ReadonlySet<string> = new Set(['+', '-', '*']);

/** The same expression is named again in every world. */
const keysOf = memoiseObject((_: Expr) => new Map<string, string>());

/** CEL's `||`, where a true operand outweighs an error on either side. */
function either(operands: (() => Truth)[]): Truth {
  let result: Truth = false;
  for (const operand of operands) {
    const truth = operand();
    if (truth === true) return true;
    if (truth === 'error') result = truth;
  }
  return result;
}

/** Evaluates CEL in one world. What it does not reason about stays opaque: anything, but the same each time. */
export class CelJudge {
  readonly #compare: Comparer;

  constructor(
    private readonly world: World,
    private readonly side: Side,
    private readonly variables: ReadonlyMap<string, Subject>,
  ) {
    this.#compare = new Comparer(world, side);
  }

  truth(expr: Expr): Truth {
    return this.#compare.truthOf(this.#value(expr)) ?? this.#unknownTruth(expr);
  }

  #key(expr: Expr): string {
    const names = [...this.variables].map(([name, subject]): [string, string] => [name, wholeKey(subject, this.side)]);
    const known = keysOf(expr);
    const key = known.get(names.join()) ?? canonical(expr, new Map(names));
    known.set(names.join(), key);
    return key;
  }

  #unknownTruth(expr: Expr): Truth {
    return this.world.choose(`truth ${this.#key(expr)}`, [true, false, 'error']);
  }

  #value(expr: Expr): Value {
    return (
      this.#known(expr) ?? {
        kind: 'opaque',
        key: this.#key(expr),
        integer: expr.kind === 'call' && expr.name === 'size',
      }
    );
  }

  #known(expr: Expr): Value | undefined {
    switch (expr.kind) {
      case 'literal':
        if (expr.value instanceof Uint8Array || expr.value === null) return undefined;
        return constant(isNumeric(expr.value) ? Number(expr.value) : expr.value);
      case 'ident': {
        const subject = this.variables.get(expr.name);
        if (!subject) return typeCalled(expr.name);
        const value = subject.old.nullable ? undefined : subjectValue(subject);
        if (!value || !subject.optional) return value;
        return { kind: 'optional', value: subject.optional === 'some' ? value : undefined };
      }
      case 'select':
        return this.#select(this.#value(expr.operand), unescapeField(expr.field), expr.optional);
      case 'index':
        return this.#index(expr);
      case 'unary':
        return expr.operator === '!' ? fromTruth(negate(this.truth(expr.operand))) : undefined;
      case 'conditional': {
        const condition = this.truth(expr.condition);
        return condition === 'error' ? ERROR : this.#value(condition ? expr.whenTrue : expr.whenFalse);
      }
      case 'binary':
        if (!ARITHMETIC.has(expr.operator)) return maybe(this.#binary(expr));
        return calculate(this.world, expr.operator, this.#value(expr.left), this.#value(expr.right));
      case 'call':
        return this.#call(expr);
      default:
        return undefined;
    }
  }

  #select(holder: Value, name: string, optional: boolean): Value | undefined {
    if (holder.kind === 'error') return holder;
    if (holder.kind === 'optional') return holder.value ? this.#select(holder.value, name, true) : holder;
    if (holder.kind !== 'subject' || holder.subject.old.type !== 'object') return undefined;
    const field = fieldOf(this.world, holder.subject, name, this.side);
    if (field?.fixed === null && valuesOf(holder.subject.old)) return undefined;
    const value = field && field.fixed !== null ? subjectValue(field) : undefined;
    return optional ? { kind: 'optional', value } : (value ?? ERROR);
  }

  #index({ operand, index, optional }: Of<'index'>): Value | undefined {
    const holder = this.#value(operand);
    if (index.kind === 'literal' && typeof index.value === 'string') return this.#select(holder, index.value, optional);
    if (optional || holder.kind !== 'subject' || holder.subject.fixed !== undefined) return undefined;
    const { subject } = holder;
    const at = this.#value(index);
    let item: Subject | undefined;
    if (isMap(subject) && at.kind === 'subject' && at.subject.itemOf === subject.key)
      item = valueUnder(this.world, subject, at.subject);
    if (subject.old.type === 'array' && at.kind === 'constant' && isNumeric(at.value) && at.value >= 0) {
      if (this.world.below(sizeOf(subject, this.side), Number(at.value), false)) return ERROR;
      item = itemOf(this.world, subject, `at ${at.value}`);
    }
    return item && !item.old.nullable ? subjectValue(item) : undefined;
  }

  #binary({ operator, left, right }: Of<'binary'>): Truth | undefined {
    if (operator === '||') return either([() => this.truth(left), () => this.truth(right)]);
    if (operator === '&&') return negate(either([() => negate(this.truth(left)), () => negate(this.truth(right))]));
    if (operator === 'in') return this.#isIn(left, right);
    const operands = comparedWithZero(left, right) ?? [left, right];
    const [a, b] = [this.#value(operands[0]), this.#value(operands[1])];
    if (a.kind === 'error' || b.kind === 'error') return 'error';
    if (operator === '<' || operator === '<=') return this.#compare.below(a, b, operator === '<');
    if (operator === '>' || operator === '>=') return this.#compare.below(b, a, operator === '>');
    const equal = operator === '==' || operator === '!=' ? this.#compare.equals(a, b) : undefined;
    return equal !== undefined && operator === '!=' ? negate(equal) : equal;
  }

  /** How many items of a written list pass a macro's test, as in `[has(self.a), has(self.b)].filter(x, x)`. */
  #count({ target, args: [variable, test, extra] }: Of<'call'>): number | undefined {
    if (target?.kind !== 'list' || variable?.kind !== 'ident' || !test || extra) return undefined;
    const outcomes = target.items.map(({ value, optional }) => {
      const item = optional ? ERROR : this.#value(value);
      if (item.kind !== 'constant') return 'error';
      const subject: Subject = { key: canonicalJson(item.value), old: {}, prunes: true, fixed: item.value };
      return this.#binding(variable.name, subject).truth(test);
    });
    return outcomes.includes('error') ? undefined : outcomes.filter(Boolean).length;
  }

  #binding(name: string, subject: Subject): CelJudge {
    return new CelJudge(this.world, this.side, new Map(this.variables).set(name, subject));
  }

  #isIn(left: Expr, right: Expr): Truth | undefined {
    if (right.kind === 'list' && right.items.length && right.items.every(({ value }) => value.kind === 'literal'))
      return either(
        right.items.map(
          ({ value }) =>
            () =>
              this.truth({ kind: 'binary', operator: '==', left, right: value }),
        ),
      );
    const [member, holder] = [this.#value(left), this.#value(right)];
    if (holder.kind === 'subject' && holder.subject.old.type === 'array') {
      const item: Expr = { kind: 'ident', name: '#item' };
      const test: Expr = { kind: 'binary', operator: '==', left: item, right: left };
      const cannotFail = member.kind === 'constant' || member.kind === 'subject';
      return cannotFail
        ? this.#quantified({ kind: 'call', name: 'exists', target: right, args: [item, test] })
        : undefined;
    }
    if (left.kind !== 'literal' || typeof left.value !== 'string') return undefined;
    return isPresent(this.#select(holder, left.value, true));
  }

  #call(expr: Of<'call'>): Value | undefined {
    const { name, target, args } = expr;
    const [first] = args;
    const text = first?.kind === 'literal' && typeof first.value === 'string' ? first.value : undefined;
    if (name === 'has' && first?.kind === 'select')
      return maybe(isPresent(this.#select(this.#value(first.operand), unescapeField(first.field), true)));
    const operand = target ?? first;
    if (name === 'size' && operand) return this.#size(operand);
    if (!target) return first && ofOneValue(this.world, name, this.#value(first));
    const test = BY_COUNT.get(name);
    const count = test && this.#count(expr);
    if (test && count !== undefined && target.kind === 'list') return constant(test(count, target.items.length));
    const asPattern = AS_PATTERN.get(name);
    if (asPattern && text !== undefined) return maybe(this.#compare.matches(this.#value(target), asPattern(text)));
    if (WHEN_EMPTY.has(name)) return maybe(this.#quantified(expr));
    if (first && (name === 'isLessThan' || name === 'isGreaterThan'))
      return maybe(
        this.#binary({ kind: 'binary', operator: name === 'isLessThan' ? '<' : '>', left: target, right: first }),
      );
    const holder = ['hasValue', 'value', 'orValue'].includes(name) ? this.#value(target) : undefined;
    if (holder?.kind !== 'optional') return holder?.kind === 'error' ? holder : undefined;
    return name === 'hasValue'
      ? constant(holder.value !== undefined)
      : (holder.value ?? (first ? this.#value(first) : ERROR));
  }

  #size(expr: Expr): Value | undefined {
    if (expr.kind === 'call' && expr.name === 'filter') {
      const count = this.#count(expr);
      if (count !== undefined) return constant(count);
      return this.#quantified({ ...expr, name: 'exists' }) === false ? constant(0) : undefined;
    }
    const value = this.#value(expr);
    if (value.kind === 'constant' && typeof value.value === 'string') return constant([...value.value].length);
    if (value.kind !== 'subject' || value.subject.fixed !== undefined)
      return value.kind === 'error' ? value : undefined;
    const sized = isText(value.subject) || ['array', 'object'].includes(value.subject.old.type ?? '');
    return sized ? { kind: 'number', term: sizeOf(value.subject, this.side) } : undefined;
  }

  #quantified(expr: Of<'call'>): Truth | undefined {
    const [variable, test, extra] = expr.args;
    if (!expr.target || variable?.kind !== 'ident' || !test || extra) return undefined;
    const holder = this.#value(expr.target);
    if (holder.kind === 'error') return 'error';
    if (holder.kind !== 'subject' || holder.subject.fixed !== undefined) return undefined;
    if (holder.subject.old.type !== 'array' && !isMap(holder.subject)) return undefined;
    const outcomeFor = (item: Subject): Truth => this.#binding(variable.name, item).truth(test);
    return quantify(this.world, expr.name, this.#key(expr), holder.subject, outcomeFor);
  }
}

/** `a.compareTo(b)` stands to 0 as `a` stands to `b`. */
function comparedWithZero(left: Expr, right: Expr): [Expr, Expr] | undefined {
  if (left.kind !== 'call' || left.name !== 'compareTo' || right.kind !== 'literal' || right.value !== 0n)
    return undefined;
  return left.target && left.args[0] && [left.target, left.args[0]];
}

const maybe = (truth: Truth | undefined): Value | undefined => (truth === undefined ? undefined : fromTruth(truth));

const isPresent = (value: Value | undefined): Truth | undefined =>
  value?.kind === 'optional' ? value.value !== undefined : value?.kind === 'error' ? 'error' : undefined;
