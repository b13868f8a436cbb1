import { memoiseText } from '../../base/memo';
import type { BinaryOperator, Expr } from './ast';
import { type Token, tokenise } from './tokens';

/** Loosest first. */
const PRECEDENCE: BinaryOperator[][] = [
  ['||'],
  ['&&'],
  ['==', '!=', '<', '<=', '>', '>=', 'in'],
  ['+', '-'],
  ['*', '/', '%'],
];

/** The server's own limits on an expression. */
const MAX_LENGTH = 100_000;
const MAX_NESTING = 250;
/** Keeps a long chain of operators within the stack of whatever walks the tree. */
const MAX_OPERATORS = 2000;

class Parser {
  #position = 0;
  #nesting = 0;
  #operators = 0;

  constructor(readonly tokens: Token[]) {}

  whole(): Expr {
    const expr = this.#expression();
    if (this.#position < this.tokens.length) throw new SyntaxError('unexpected token');
    return expr;
  }

  #take(text: string): boolean {
    const token = this.tokens[this.#position];
    if (!token || token.kind === 'literal' || token.text !== text) return false;
    this.#position++;
    return true;
  }

  #takeOperator(text: string): boolean {
    if (!this.#take(text)) return false;
    if (++this.#operators > MAX_OPERATORS) throw new SyntaxError('too many operators');
    return true;
  }

  #expect(text: string): void {
    if (!this.#take(text)) throw new SyntaxError(`expected ${text}`);
  }

  #word(): string {
    const token = this.tokens[this.#position++];
    if (token?.kind !== 'word') throw new SyntaxError('expected a name');
    return token.text;
  }

  #expression(closer?: string): Expr {
    if (++this.#nesting > MAX_NESTING) throw new SyntaxError('nested too deeply');
    let expr = this.#binary(0);
    if (this.#take('?'))
      expr = { kind: 'conditional', condition: expr, whenTrue: this.#expression(':'), whenFalse: this.#expression() };
    if (closer) this.#expect(closer);
    this.#nesting--;
    return expr;
  }

  #binary(level: number): Expr {
    const operators = PRECEDENCE[level];
    if (!operators) return this.#unary();
    let left = this.#binary(level + 1);
    for (;;) {
      const operator = operators.find((candidate) => this.#takeOperator(candidate));
      if (!operator) return left;
      left = { kind: 'binary', operator, left, right: this.#binary(level + 1) };
    }
  }

  #unary(): Expr {
    if (this.#takeOperator('!')) return { kind: 'unary', operator: '!', operand: this.#unary() };
    if (!this.#takeOperator('-')) return this.#member();
    const operand = this.#unary();
    return operand.kind === 'literal' && (typeof operand.value === 'bigint' || typeof operand.value === 'number')
      ? { ...operand, value: -operand.value }
      : { kind: 'unary', operator: '-', operand };
  }

  #member(): Expr {
    let operand = this.#primary();
    for (;;) {
      if (this.#takeOperator('[')) {
        const optional = this.#take('?');
        operand = { kind: 'index', operand, index: this.#expression(']'), optional };
      } else if (this.#takeOperator('.')) {
        const optional = this.#take('?');
        const name = this.#word();
        operand =
          !optional && this.#take('(')
            ? { kind: 'call', name, target: operand, args: this.#separated(')', () => this.#expression()) }
            : { kind: 'select', operand, field: name, optional };
      } else return operand;
    }
  }

  #primary(): Expr {
    const token = this.tokens[this.#position];
    if (token?.kind === 'literal') {
      this.#position++;
      return token;
    }
    if (this.#take('(')) return this.#expression(')');
    if (this.#take('[')) {
      const items = this.#separated(']', () => ({ optional: this.#take('?'), value: this.#expression() }));
      return { kind: 'list', items };
    }
    if (this.#take('{')) {
      const entries = this.#separated('}', () => ({
        optional: this.#take('?'),
        key: this.#expression(':'),
        value: this.#expression(),
      }));
      return { kind: 'map', entries };
    }
    this.#take('.');
    const name = this.#word();
    return this.#take('(')
      ? { kind: 'call', name, args: this.#separated(')', () => this.#expression()) }
      : { kind: 'ident', name };
  }

  #separated<T>(closer: string, read: () => T): T[] {
    const items: T[] = [];
    while (!this.#take(closer)) {
      items.push(read());
      if (this.#take(closer)) break;
      this.#expect(',');
    }
    return items;
  }
}

/** Undefined when the text is not CEL. The tree is shared between callers, so it must not be changed. */
export const parseCel = memoiseText((text: string): Expr | undefined => {
  try {
    return text.length > MAX_LENGTH ? undefined : new Parser(tokenise(text)).whole();
  } catch (error) {
    // A RangeError is an escape beyond the last code point.
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
});
