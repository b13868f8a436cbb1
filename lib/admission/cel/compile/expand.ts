import type { Feature } from '../../features';
import { fitsInt64 } from '../../syntax/time';
import type { Expr, Literal } from '../ast';
import { RESERVED } from '../names';
import { type Call, complain, type Term, type Use, undeclared } from './tree';
import { DYN } from './types';

/** The running result of a macro. */
export const TOTAL = '__result__';

/** Makes the terms that one macro is written out in. Errors about them point at the macro. */
class Builder {
  constructor(readonly offset: number) {}

  call(name: string, args: Term[], target?: Term): Call {
    return { kind: 'call', name, target, args, signatures: [], offset: this.offset, type: DYN };
  }

  literal(value: Literal['value']): Term {
    return { kind: 'literal', value, offset: this.offset, type: DYN };
  }

  ident(name = TOTAL): Term {
    return { kind: 'ident', name, offset: this.offset, type: DYN };
  }

  collection(kind: 'list' | 'map', ...values: Term[]): Term {
    return { kind, entries: values.map((value) => ({ value, optional: false })), offset: this.offset, type: DYN };
  }

  loop(
    range: Term,
    variables: string[],
    start: Term,
    step: Term,
    condition = this.literal(true),
    result = this.ident(),
    total = TOTAL,
  ): Term {
    return { kind: 'loop', range, variables, total, start, condition, step, result, offset: this.offset, type: DYN };
  }

  /** `step` where `filter` holds or there is none, and else the total as it was. */
  only(filter: Term | undefined, step: Term): Term {
    return filter ? this.call('_?_:_', [filter, step, this.ident()]) : step;
  }

  /** `body` with a name for the content of an optional, or no value where it has none. */
  withContent(target: () => Term, name: string, body: Term, wrap: (bound: Term) => Term): Term {
    const content = this.call('value', [], target());
    const bound = this.loop(
      this.collection('list'),
      ['#unused'],
      content,
      this.ident(name),
      this.literal(false),
      body,
      name,
    );
    return this.call('_?_:_', [this.call('hasValue', [], target()), wrap(bound), this.call('optional.none', [])]);
  }
}

/** `target` gives a new copy each time, since the checker writes on terms. */
type Macro = (make: Builder, target: () => Term, variables: [string, ...string[]], body: Term, filter?: Term) => Term;

const all: Macro = (make, target, variables, test) =>
  make.loop(
    target(),
    variables,
    make.literal(true),
    make.call('_&&_', [make.ident(), test]),
    make.call('@not_strictly_false', [make.ident()]),
  );

const exists: Macro = (make, target, variables, test) => {
  const undecided = make.call('@not_strictly_false', [make.call('!_', [make.ident()])]);
  return make.loop(target(), variables, make.literal(false), make.call('_||_', [make.ident(), test]), undecided);
};

const existsOne: Macro = (make, target, variables, test) => {
  const count = make.only(test, make.call('_+_', [make.ident(), make.literal(1n)]));
  return make.loop(
    target(),
    variables,
    make.literal(0n),
    count,
    undefined,
    make.call('_==_', [make.ident(), make.literal(1n)]),
  );
};

const toList: Macro = (make, target, variables, item, filter) =>
  make.loop(
    target(),
    variables,
    make.collection('list'),
    make.only(filter, make.call('_+_', [make.ident(), make.collection('list', item)])),
  );

const toMap =
  (keyed: boolean): Macro =>
  (make, target, variables, value, filter) => {
    const entry = keyed ? [make.ident(variables[0]), value] : [value];
    return make.loop(
      target(),
      variables,
      make.collection('map'),
      make.only(filter, make.call('cel.@mapInsert', [make.ident(), ...entry])),
    );
  };

const filter: Macro = (make, target, variables, test) =>
  toList(make, target, variables, make.ident(variables[0]), test);
const optMap: Macro = (make, target, [name], body) =>
  make.withContent(target, name, body, (bound) => make.call('optional.of', [bound]));
const optFlatMap: Macro = (make, target, [name], body) => make.withContent(target, name, body, (bound) => bound);
const sortBy: Macro = (make, target, variables, key) =>
  make.call('@sortByAssociatedKeys', [toList(make, target, variables, key)], target());

/** By name and number of arguments. */
const MACROS = new Map<string, [Macro, Feature?]>([
  ['all/2', [all]],
  ['exists/2', [exists]],
  ['exists_one/2', [existsOne]],
  ['filter/2', [filter]],
  ['map/2', [toList]],
  ['map/3', [toList]],
  ['optMap/2', [optMap, 'optionals']],
  ['optFlatMap/2', [optFlatMap, 'optionals']],
  ['sortBy/2', [sortBy, 'lists']],
  ['all/3', [all, 'twoVariables']],
  ['exists/3', [exists, 'twoVariables']],
  ['exists_one/3', [existsOne, 'twoVariables']],
  ['existsOne/3', [existsOne, 'twoVariables']],
  ['transformList/3', [toList, 'twoVariables']],
  ['transformList/4', [toList, 'twoVariables']],
  ['transformMap/3', [toMap(true), 'twoVariables']],
  ['transformMap/4', [toMap(true), 'twoVariables']],
  ['transformMapEntry/3', [toMap(false), 'twoVariables']],
  ['transformMapEntry/4', [toMap(false), 'twoVariables']],
]);

/** Writes out the macros and operators of an expression, and adds the features that its syntax needs to `uses`. */
export function expand(root: Expr, offsets: ReadonlyMap<Expr, number>, uses: Use[]): Term {
  const offsetOf = (expr: Expr): number => offsets.get(expr) ?? 0;

  function nameOf(expr: Expr): string {
    if (expr.kind !== 'ident') complain(offsetOf(expr), 'argument must be a simple name');
    if (RESERVED.has(expr.name)) complain(offsetOf(expr), `reserved identifier: ${expr.name}`);
    return expr.name;
  }

  function call({ name, target, args }: Expr & { kind: 'call' }, make: Builder): Term {
    const [first, second] = args;
    if (name === 'has' && !target && first && !second) {
      const field = term(first);
      if (field.kind === 'select' && field.mode !== 'optional') return { ...field, mode: 'test', offset: make.offset };
      complain(field.offset, 'invalid argument to has() macro');
    }
    const [macro, feature] = MACROS.get(`${name}/${args.length}`) ?? [];
    if (!macro || !target || !first || !second) return make.call(name, args.map(term), target && term(target));
    if (feature) uses.push({ feature, offset: make.offset, message: undeclared(name) });
    const variables: [string, ...string[]] =
      feature === 'twoVariables' ? [nameOf(first), nameOf(second)] : [nameOf(first)];
    if (variables[0] === variables[1]) complain(offsetOf(second), `duplicate variable name: ${variables[0]}`);
    const bodies = args.slice(variables.length).map(term);
    return macro(make, () => term(target), variables, bodies.pop() as Term, bodies[0]);
  }

  function term(expr: Expr): Term {
    const offset = offsetOf(expr);
    const make = new Builder(offset);
    const optional = (used: boolean, syntax: string): boolean => {
      if (used) uses.push({ feature: 'optionals', offset, message: `unsupported syntax '${syntax}'` });
      return used;
    };
    switch (expr.kind) {
      case 'literal':
        if (typeof expr.value === 'bigint' && !expr.unsigned && !fitsInt64(expr.value))
          complain(offset, 'invalid int literal');
        return { ...expr, offset, type: DYN };
      case 'ident':
        return make.ident(nameOf(expr));
      case 'select': {
        const mode = optional(expr.optional, '.?') ? 'optional' : 'read';
        return { kind: 'select', operand: term(expr.operand), field: expr.field, mode, offset, type: DYN };
      }
      case 'index':
        return make.call(optional(expr.optional, '[?') ? '_[?_]' : '_[_]', [term(expr.operand), term(expr.index)]);
      case 'call':
        return call(expr, make);
      case 'unary': {
        const { operand, operator } = expr;
        const doubled = operand.kind === 'unary' && operand.operator === operator && offsetOf(operand) === offset + 1;
        return doubled ? term(operand.operand) : make.call(`${operator}_`, [term(operand)]);
      }
      case 'binary':
        return make.call(expr.operator === 'in' ? '@in' : `_${expr.operator}_`, [term(expr.left), term(expr.right)]);
      case 'conditional':
        return make.call('_?_:_', [expr.condition, expr.whenTrue, expr.whenFalse].map(term));
      default: {
        const written: { key?: Expr; value: Expr; optional: boolean }[] =
          expr.kind === 'list' ? expr.items : expr.entries;
        const entries = written.map((entry) => ({
          key: entry.key && term(entry.key),
          value: term(entry.value),
          optional: optional(entry.optional, '?'),
        }));
        return { kind: expr.kind, entries, offset, type: DYN };
      }
    }
  }

  return term(root);
}
