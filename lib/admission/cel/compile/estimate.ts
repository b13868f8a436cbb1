import { TOTAL } from './expand';
import { literalSize, priceOf } from './prices';
import { capped, either, exactly, PESSIMIST, type Size, Trail, UNBOUNDED, UNKNOWN } from './size';
import type { Call, Loop, Term, TermOf } from './tree';
import { type CelType, isOptional, paramOf } from './types';

/** The sizes of what a list or map that a rule builds holds. */
interface Contents {
  container: string;
  keys: Size;
  values: Size;
}

/** What is known of a value. */
interface Known {
  trail: Trail;
  size?: Size;
  contents?: Contents;
  /** For a variable: its size if neither the schema nor its type gives one. */
  fallback?: Size;
}

interface Priced extends Known {
  term: Term;
  cost: number;
}

type Variables = ReadonlyMap<string, () => Known>;

const SCALAR = /^(bool|double|duration|int|timestamp|uint)$/;
const NOTHING: Size = { min: UNBOUNDED, max: 0 };

const sum = (parts: readonly Priced[]): number => parts.reduce((total, { cost }) => total + cost, 0);

const bothContents = (a?: Contents, b?: Contents): Contents | undefined =>
  a && b && { container: a.container, keys: either(a.keys, b.keys), values: either(a.values, b.values) };

/** Estimates the most that one run of a checked expression costs, as the server of one minor version does. */
export class Estimator {
  /** From 1.33 the server follows sizes through variables and through the lists and maps that a rule builds. */
  readonly #tracks: boolean;

  constructor(
    readonly minor: number,
    /** The largest size of what lies at these steps from `self`, if anything does. */
    readonly sizeAt: (steps: string[]) => number | undefined,
  ) {
    this.#tracks = minor >= 33;
  }

  costOf(term: Term): number {
    return capped(this.#price(term, new Map()).cost);
  }

  #schemaSize(trail: Trail): Size | undefined {
    const max = trail.length ? this.sizeAt(trail.steps) : undefined;
    return max === undefined ? undefined : { min: 0, max };
  }

  #isScalar(type: CelType): boolean {
    return this.#tracks && isOptional(type) ? this.#isScalar(paramOf(type)) : SCALAR.test(type.name);
  }

  #knownSize(value: Priced): Size | undefined {
    const size = value.size ?? literalSize(value.term) ?? this.#schemaSize(value.trail);
    if (this.#tracks) value.size = size;
    return size ?? (this.#isScalar(value.term.type) ? exactly(1) : value.fallback);
  }

  #size(value: Priced | undefined): Size {
    return (value && this.#knownSize(value)) ?? UNKNOWN;
  }

  /** Prices an operand, whose size is settled before the next one can overwrite its trail. */
  #operand(term: Term, variables: Variables): Priced {
    const priced = this.#price(term, variables);
    if (this.#tracks) this.#knownSize(priced);
    return priced;
  }

  #price(term: Term, variables: Variables): Priced {
    switch (term.kind) {
      case 'literal':
        return { term, cost: 0, trail: Trail.NONE };
      case 'ident':
        return { term, cost: 1, ...(variables.get(term.name)?.() ?? { trail: Trail.NONE.followedBy(term.name) }) };
      case 'select':
        return this.#select(term, variables);
      case 'call':
        return this.#call(term, variables);
      case 'loop':
        return this.#loop(term, variables);
      default:
        return this.#collection(term, variables);
    }
  }

  #select(term: TermOf<'select'>, variables: Variables): Priced {
    if (term.mode === 'test' && this.minor < 29 && this.minor !== PESSIMIST)
      return { term, cost: 0, trail: Trail.NONE };
    const { cost, trail } = this.#price(term.operand, variables);
    if (term.mode !== 'read') return { term, cost: cost + (term.mode === 'test' ? 0 : 1), trail: Trail.NONE };
    const { kind, name } = term.operand.type;
    return { term, cost: cost + (kind === 'object' || name === 'map' ? 1 : 0), trail: trail.followedBy(term.field) };
  }

  #collection(term: TermOf<'list' | 'map'>, variables: Variables): Priced {
    const none = term.entries.length ? NOTHING : exactly(0);
    const contents = { container: term.kind, keys: term.kind === 'list' ? exactly(1) : none, values: none };
    let cost = term.kind === 'list' ? 10 : 30;
    for (const entry of term.entries) {
      const key = entry.key && this.#price(entry.key, variables);
      const value = this.#price(entry.value, variables);
      cost += (key?.cost ?? 0) + value.cost;
      if (key) contents.keys = either(contents.keys, this.#size(key));
      contents.values = either(contents.values, this.#size(value));
    }
    return { term, cost, trail: Trail.NONE, contents: this.#tracks ? contents : undefined };
  }

  #call(call: Call, variables: Variables): Priced {
    const operands = call.args.map((arg) => this.#operand(arg, variables));
    if (call.target) operands.unshift(this.#operand(call.target, variables));
    const [first, second, third] = operands;
    const result: Priced = { term: call, cost: 0, trail: Trail.NONE };
    if (call.name === 'dyn' && first && this.#tracks)
      return { ...result, cost: first.cost + 1, size: this.#knownSize(first), contents: first.contents };

    const size = (operand: number): Size => this.#size(operands[operand]);
    const itemSize = (): Size => {
      const max = first?.trail.length ? this.sizeAt([...first.trail.steps, '@items']) : undefined;
      return max === undefined ? UNKNOWN : { min: 0, max };
    };
    for (const signature of call.signatures) {
      const price = priceOf({ call, signature, minor: this.minor, size, itemSize });
      const container = signature.params[0]?.name;
      result.cost = Math.max(result.cost, price.cost);
      if (price.size) result.size = either(result.size ?? price.size, price.size);
      if (call.name === '_[_]' && first && !signature.feature) {
        result.size = first.contents?.values;
        result.trail = first.trail.followedBy(container === 'list' ? '@items' : '@values');
      }
      if (this.#tracks) result.size ??= this.#knownSize(result);
    }
    if (call.name === '_+_') result.contents = bothContents(first?.contents, second?.contents);
    if (call.name !== '_?_:_' || !first || !second || !third)
      return { ...result, cost: capped(result.cost + sum(operands)) };
    return {
      ...result,
      cost: first.cost + Math.max(second.cost, third.cost),
      contents: bothContents(second.contents, third.contents),
    };
  }

  /** What each variable of a loop stands for. */
  #elements({ variables }: Loop, range: Priced): [string, () => Known][] {
    const container = range.contents?.container ?? range.term.type.name;
    const isList = container === 'list';
    return variables.map((name, index) => {
      const isValue = variables.length === 2 ? index === 1 : isList;
      const step = isValue ? (isList ? '@items' : '@values') : isList ? '@indices' : '@keys';
      if (!this.#tracks)
        return [name, () => ({ trail: container === 'dyn' ? Trail.NONE : range.trail.followedBy(step) })];
      const known = { trail: range.trail.followedBy(step), fallback: range.contents?.[isValue ? 'values' : 'keys'] };
      return [name, () => known];
    });
  }

  #loop(loop: Loop, outer: Variables): Priced {
    const range = this.#price(loop.range, outer);
    const start = this.#price(loop.start, outer);
    const total: Known = this.#tracks
      ? { trail: start.trail, contents: start.contents, fallback: this.#knownSize(start) }
      : { trail: loop.total === TOTAL ? Trail.NONE : Trail.NONE.followedBy(loop.total) };
    const withTotal = new Map(outer).set(loop.total, () => total);
    const inner = new Map([...withTotal, ...this.#elements(loop, range)]);
    const condition = this.#price(loop.condition, inner);
    const step = this.#price(loop.step, inner);
    const result = this.#price(loop.result, withTotal);
    const turns = this.#size(range);
    const cost = capped(sum([range, start, result]) + turns.max * (condition.cost + step.cost));
    const priced = { term: loop, cost, trail: Trail.NONE };
    if (!this.#tracks) return { ...priced, size: this.minor < 30 ? undefined : turns };
    if (loop.total !== TOTAL) return { ...priced, size: this.#knownSize(result), contents: result.contents };
    return loop.start.kind === 'literal'
      ? { ...priced, size: exactly(1) }
      : { ...priced, size: turns, contents: step.contents };
  }
}
