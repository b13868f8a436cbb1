import type { Expr } from '../../admission/cel/ast';
import { unescapeField } from '../../admission/cel/names';
import { parseCel } from '../../admission/cel/parse';
import type { CelRule } from '../../crd/schema';

const MACROS = new Set(['all', 'exists', 'exists_one', 'existsOne', 'map', 'filter']);
const MIRRORED: Record<string, string> = { '>': '<', '>=': '<=' };

/** The operands of a chain of one operator: `a && (b && c)` has three. */
export const operandsOf = (expr: Expr, operator: '&&' | '||'): Expr[] =>
  expr.kind === 'binary' && expr.operator === operator
    ? [...operandsOf(expr.left, operator), ...operandsOf(expr.right, operator)]
    : [expr];

/** A text that is the same for expressions that differ only in layout, operand order or variable names. */
export function canonical(expr: Expr, names: ReadonlyMap<string, string> = new Map(), depth = 0): string {
  const of = (part: Expr): string => canonical(part, names, depth);
  const mark = (optional: boolean): string => (optional ? '?' : '');
  switch (expr.kind) {
    case 'literal':
      return typeof expr.value === 'string'
        ? JSON.stringify(expr.value)
        : `${typeof expr.value}${expr.unsigned ? 'u' : ''}(${expr.value})`;
    case 'ident':
      return names.get(expr.name) ?? expr.name;
    case 'select':
      return `${of(expr.operand)}.${mark(expr.optional)}${unescapeField(expr.field)}`;
    case 'index':
      return `${of(expr.operand)}[${mark(expr.optional)}${of(expr.index)}]`;
    case 'unary':
      return `${expr.operator}(${of(expr.operand)})`;
    case 'conditional':
      return `(${of(expr.condition)} ? ${of(expr.whenTrue)} : ${of(expr.whenFalse)})`;
    case 'list':
      return `[${expr.items.map(({ value, optional }) => mark(optional) + of(value))}]`;
    case 'map':
      return `{${expr.entries.map(({ key, value, optional }) => `${mark(optional)}${of(key)}:${of(value)}`)}}`;
    case 'binary': {
      const { operator, left, right } = expr;
      if (operator === '&&' || operator === '||')
        return `(${operandsOf(expr, operator).map(of).sort().join(operator)})`;
      if (operator === '==' || operator === '!=') return `(${[of(left), of(right)].sort().join(operator)})`;
      const mirrored = MIRRORED[operator];
      return mirrored ? `(${of(right)} ${mirrored} ${of(left)})` : `(${of(left)} ${operator} ${of(right)})`;
    }
    case 'call': {
      const [first, ...rest] = expr.args;
      const target = expr.target ? [of(expr.target)] : [];
      if (!expr.target || first?.kind !== 'ident' || !MACROS.has(expr.name))
        return `${expr.name}(${[...target, ...expr.args.map(of)]})`;
      const inner = new Map(names).set(first.name, `#${depth}`);
      return `${expr.name}(${[...target, ...rest.map((part) => canonical(part, inner, depth + 1))]})`;
    }
  }
}

/** Equal for rules that accept the same objects for reasons of spelling alone. */
export function ruleKey({ rule, optionalOldSelf }: CelRule): string {
  const expr = parseCel(rule);
  return (optionalOldSelf ? 'optionalOldSelf ' : '') + (expr ? canonical(expr) : rule.trim());
}
