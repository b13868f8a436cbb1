import type { Expr } from './ast';
import { spend } from './budget';
import { equal } from './compare';
import { fail, giveUp, NO_OVERLOAD } from './failure';
import { callFunction, isFunction } from './library/call';
import { decide, MACROS, type Turn } from './macros';
import { asBool, Boxed, is, mappingOf, optional, type Value } from './value';

type Node<K extends Expr['kind']> = Extract<Expr, { kind: K }>;

/** The variables in reach, innermost first. */
export interface Scope {
  name: string;
  value: Value;
  outer?: Scope;
}

const TYPE_NAMES = new Set(['null_type', 'bool', 'int', 'uint', 'double', 'string', 'bytes', 'list', 'map', 'type']);

function variable(name: string, scope: Scope): Value {
  for (let here: Scope | undefined = scope; here; here = here.outer) if (here.name === name) return here.value;
  return TYPE_NAMES.has(name) ? new Boxed('type', name) : giveUp(`it names ${name}, which crdlog does not know`);
}

function entry(container: Value, key: Value): Value | undefined {
  if (is('map', container)) return container.get(key);
  const index = is('uint', key) ? key.content : key;
  if (is('list', container) && (typeof index === 'bigint' || typeof index === 'number'))
    return container[Number(index)];
  return typeof key === 'string' ? undefined : fail(NO_OVERLOAD);
}

/** Once a step is optional, so is every step after it. */
function access(container: Value, key: Value, isOptional: boolean): Value {
  if (is('optional', container))
    return container.content === undefined ? container : optional(entry(container.content, key));
  const value = entry(container, key);
  if (isOptional) return optional(value);
  if (value !== undefined) return value;
  return fail(`${is('list', container) ? 'index out of bounds' : 'no such key'}: ${key}`);
}

function has({ operand, field }: Node<'select'>, scope: Scope): boolean {
  const found = access(evaluate(operand, scope), field, true);
  return is('optional', found) && found.content !== undefined;
}

function macro({ name, args }: Node<'call'>, target: Value, scope: Scope): Value | undefined {
  const [count, run] = MACROS.get(`${name}/${args.length}`) ?? [];
  if (!run) return undefined;
  const [first = '', second] = args
    .slice(0, count)
    .map((arg) => (arg.kind === 'ident' ? arg.name : giveUp(`${name}() lacks its variable`)));
  const bind = ({ key, value, element }: Turn): Scope =>
    second === undefined
      ? { name: first, value: element, outer: scope }
      : { name: second, value, outer: { name: first, value: key, outer: scope } };
  return run(target, ...args.slice(count).map((body) => (turn: Turn) => evaluate(body, bind(turn))));
}

function call(node: Node<'call'>, scope: Scope): Value {
  const { name, target, args } = node;
  const [first] = args;
  const values = (): Value[] => args.map((arg) => evaluate(arg, scope));
  if (!target) return name === 'has' && first?.kind === 'select' ? has(first, scope) : callFunction(name, values());
  if (target.kind === 'ident' && isFunction(`${target.name}.${name}`))
    return callFunction(`${target.name}.${name}`, values());
  const receiver = evaluate(target, scope);
  if ((name === 'or' || name === 'orValue') && first) {
    if (!is('optional', receiver)) return fail(NO_OVERLOAD);
    if (receiver.content === undefined) return evaluate(first, scope);
    return name === 'or' ? receiver : receiver.content;
  }
  return macro(node, receiver, scope) ?? callFunction(name, [receiver, ...values()]);
}

function binary({ operator, left, right }: Node<'binary'>, scope: Scope): Value {
  if (operator === '&&' || operator === '||')
    return decide(operator === '||', [left, right], (operand) => evaluate(operand, scope));
  const a = evaluate(left, scope);
  const b = evaluate(right, scope);
  return operator === '==' || operator === '!=' ? equal(a, b) === (operator === '==') : callFunction(operator, [a, b]);
}

/** The value of a list item or a map entry, or nothing where it is marked `?` and absent. */
function present(item: { value: Expr; optional: boolean }, scope: Scope): Value[] {
  const value = evaluate(item.value, scope);
  if (!item.optional) return [value];
  if (!is('optional', value)) return fail(NO_OVERLOAD);
  return value.content === undefined ? [] : [value.content];
}

/** Throws a `Failure` where the server would fail, and an `Undecided` where the model cannot follow it. */
export function evaluate(expr: Expr, scope: Scope): Value {
  spend(1);
  switch (expr.kind) {
    case 'literal':
      return expr.unsigned && typeof expr.value === 'bigint' ? new Boxed('uint', expr.value) : expr.value;
    case 'ident':
      return variable(expr.name, scope);
    case 'select':
      return access(evaluate(expr.operand, scope), expr.field, expr.optional);
    case 'index':
      return access(evaluate(expr.operand, scope), evaluate(expr.index, scope), expr.optional);
    case 'call':
      return call(expr, scope);
    case 'unary':
      return callFunction(expr.operator, [evaluate(expr.operand, scope)]);
    case 'binary':
      return binary(expr, scope);
    case 'conditional':
      return evaluate(asBool(evaluate(expr.condition, scope)) ? expr.whenTrue : expr.whenFalse, scope);
    case 'list':
      return expr.items.flatMap((item) => present(item, scope));
    case 'map':
      return mappingOf(
        expr.entries.flatMap((item) =>
          present(item, scope).map((value): [Value, Value] => [evaluate(item.key, scope), value]),
        ),
      );
  }
}
