export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | '+' | '-' | '*' | '/' | '%';

/** An int is a `bigint` and a double a `number`. A minus sign in front of a number is part of it. */
export interface Literal {
  kind: 'literal';
  value: null | boolean | bigint | number | string | Uint8Array;
  unsigned?: true;
}

/**
 * A CEL expression as written, less its parentheses. Macros are calls: `has(a.b)` has one argument, and
 * `a.all(x, p)` has the target `a`. So are qualified functions: `sets.contains(a, b)` has the target `sets`.
 */
export type Expr =
  | Literal
  | { kind: 'ident'; name: string }
  /** `operand.field`, or `operand.?field`. The name is still escaped. */
  | { kind: 'select'; operand: Expr; field: string; optional: boolean }
  /** `operand[index]`, or `operand[?index]`. */
  | { kind: 'index'; operand: Expr; index: Expr; optional: boolean }
  | { kind: 'call'; name: string; target?: Expr; args: Expr[] }
  | { kind: 'unary'; operator: '!' | '-'; operand: Expr }
  | { kind: 'binary'; operator: BinaryOperator; left: Expr; right: Expr }
  | { kind: 'conditional'; condition: Expr; whenTrue: Expr; whenFalse: Expr }
  | { kind: 'list'; items: { value: Expr; optional: boolean }[] }
  | { kind: 'map'; entries: { key: Expr; value: Expr; optional: boolean }[] };

export function subexpressions(expr: Expr): Expr[] {
  switch (expr.kind) {
    case 'literal':
    case 'ident':
      return [];
    case 'select':
    case 'unary':
      return [expr.operand];
    case 'index':
      return [expr.operand, expr.index];
    case 'call':
      return expr.target ? [expr.target, ...expr.args] : expr.args;
    case 'binary':
      return [expr.left, expr.right];
    case 'conditional':
      return [expr.condition, expr.whenTrue, expr.whenFalse];
    case 'list':
      return expr.items.map(({ value }) => value);
    case 'map':
      return expr.entries.flatMap(({ key, value }) => [key, value]);
  }
}

/** Visits an expression and all inside it, parents first. */
export function walkExpr(expr: Expr, visit: (node: Expr) => void): void {
  visit(expr);
  for (const child of subexpressions(expr)) walkExpr(child, visit);
}

export const mentions = (expr: Expr, name: string): boolean =>
  expr.kind === 'ident' ? expr.name === name : subexpressions(expr).some((child) => mentions(child, name));
