import { memoiseText } from '../../base/memo';
import type { BinaryOperator, Expr } from './ast';
import { CelSyntaxError, type Token, tokenise } from './tokens';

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

/** Text that may be CEL but that this parser does not read, such as a protobuf message. */
class Unread extends Error {}

export interface Reading {
  /** Undefined when the text is not CEL, or is not read. The tree is shared between callers, so it must not be changed. */
  expr?: Expr;
  /** Where the server's errors point for each node: at its operator, or else its start. */
  offsets?: ReadonlyMap<Expr, number>;
  /** Set when the text is certainly not CEL. */
  error?: CelSyntaxError;
}

class Parser {
  readonly #offsets = new Map<Expr, number>();
  #position = 0;
  #nesting = 0;
  #operators = 0;

  constructor(
    readonly text: string,
    readonly tokens: Token[],
    readonly starts: number[],
  ) {}

  whole(): Reading {
    const expr = this.#expression();
    if (this.#position < this.tokens.length) this.#fail();
    return { expr, offsets: this.#offsets };
  }

  #fail(): never {
    const start = this.starts[this.#position] ?? this.text.length;
    const found = this.text.slice(start, this.starts[this.#position + 1]).trim() || '<EOF>';
    throw new CelSyntaxError(`mismatched input '${found}'`, start);
  }

  #placed(position: number, expr: Expr): Expr {
    if (!this.#offsets.has(expr)) this.#offsets.set(expr, this.starts[position] ?? 0);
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
    if (++this.#operators > MAX_OPERATORS) throw new Unread();
    return true;
  }

  #expect(text: string): void {
    if (!this.#take(text)) this.#fail();
  }

  #word(): string {
    const token = this.tokens[this.#position];
    if (token?.kind !== 'word' || token.text === 'in') this.#fail();
    this.#position++;
    return token.text;
  }

  #expression(closer?: string): Expr {
    if (++this.#nesting > MAX_NESTING) throw new Unread();
    let expr = this.#binary(0);
    const at = this.#position;
    if (this.#take('?')) {
      const whenTrue = this.#binary(0);
      this.#expect(':');
      expr = this.#placed(at, { kind: 'conditional', condition: expr, whenTrue, whenFalse: this.#expression() });
    }
    if (closer) this.#expect(closer);
    this.#nesting--;
    return expr;
  }

  #binary(level: number): Expr {
    const operators = PRECEDENCE[level];
    if (!operators) return this.#unary();
    let left = this.#binary(level + 1);
    for (;;) {
      const at = this.#position;
      const operator = operators.find((candidate) => this.#takeOperator(candidate));
      if (!operator) return left;
      left = this.#placed(at, { kind: 'binary', operator, left, right: this.#binary(level + 1) });
    }
  }

  #unary(): Expr {
    const at = this.#position;
    if (this.#takeOperator('!')) return this.#placed(at, { kind: 'unary', operator: '!', operand: this.#unary() });
    if (!this.#takeOperator('-')) return this.#member();
    const isLiteral = this.tokens[this.#position]?.kind === 'literal';
    const operand = this.#unary();
    return this.#placed(
      at,
      isLiteral &&
        operand.kind === 'literal' &&
        (typeof operand.value === 'bigint' || typeof operand.value === 'number')
        ? { ...operand, value: -operand.value }
        : { kind: 'unary', operator: '-', operand },
    );
  }

  #member(): Expr {
    const start = this.#position;
    let operand = this.#take('(') ? this.#expression(')') : this.#placed(start, this.#primary());
    for (;;) {
      const at = this.#position;
      if (this.#takeOperator('[')) {
        const optional = this.#take('?');
        operand = this.#placed(at, { kind: 'index', operand, index: this.#expression(']'), optional });
      } else if (this.#takeOperator('.')) {
        const optional = this.#take('?');
        const field = this.#word();
        operand =
          (!optional && this.#call(field, operand)) || this.#placed(at, { kind: 'select', operand, field, optional });
      } else if (this.text.startsWith('google.protobuf.', this.starts[start]) && this.#take('{')) throw new Unread();
      else return operand;
    }
  }

  #call(name: string, target?: Expr): Expr | undefined {
    const at = this.#position;
    if (!this.#take('(')) return undefined;
    const args: Expr[] = [];
    while (!this.#take(')')) {
      if (args.length) this.#expect(',');
      args.push(this.#expression());
    }
    return this.#placed(at, { kind: 'call', name, ...(target && { target }), args });
  }

  #primary(): Expr {
    const token = this.tokens[this.#position];
    if (token?.kind === 'literal') {
      this.#position++;
      return token;
    }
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
    return this.#call(name) ?? { kind: 'ident', name };
  }

  #separated<T>(closer: string, read: () => T): T[] {
    const items: T[] = [];
    if (this.#take(',')) throw new Unread();
    while (!this.#take(closer)) {
      items.push(read());
      if (this.#take(closer)) break;
      this.#expect(',');
    }
    return items;
  }
}

export const readCel = memoiseText((text: string): Reading => {
  if (text.length > MAX_LENGTH) return {};
  try {
    const { tokens, starts } = tokenise(text);
    return new Parser(text, tokens, starts).whole();
  } catch (error) {
    if (error instanceof CelSyntaxError) return { error };
    // A RangeError is an escape beyond the last code point.
    if (error instanceof Unread || error instanceof RangeError) return {};
    throw error;
  }
});

export const parseCel = (text: string): Expr | undefined => readCel(text).expr;
