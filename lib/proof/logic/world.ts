import { compilePattern } from '../../admission/pattern';
import { giveUp, spendEffort } from '../../base/effort';
import type { Json } from '../../base/json';
import { exactlyOneOf, findString } from '../strings/find';
import type { Subject } from './subject';

/** What is assumed so far of one number, or of one string and its length. */
export interface Range {
  low: number;
  high: number;
  lowOpen?: boolean;
  highOpen?: boolean;
  integer: boolean;
  /** The only values that it may have. */
  among?: readonly Json[];
  matching?: readonly string[];
  notMatching?: readonly string[];
}

/** A quantity that can be compared with constants. For a string, the range is that of its length. */
export interface Term {
  key: string;
  initial: Range;
}

/** Thrown, and never an Error, because a contradiction is routine and a stack trace is slow. */
const CONTRADICTION = Symbol('contradiction');

const STEPS_FOR_A_CHOICE = 10;

export function within(range: Range, value: number): boolean {
  const above = range.lowOpen ? value > range.low : value >= range.low;
  return above && (range.highOpen ? value < range.high : value <= range.high);
}

function isPossible(range: Range): boolean {
  const { low, high, among, matching = [], notMatching = [] } = range;
  if (low > high || (low === high && !within(range, low))) return false;
  spendEffort(among?.length ?? 1);
  if (among)
    return among.some((value) => {
      if (typeof value !== 'string') return within(range, Number(value));
      const test = (pattern: string): boolean | undefined => compilePattern(pattern)?.(value);
      const fits = matching.every((pattern) => test(pattern) !== false) && !notMatching.some(test);
      return fits && within(range, [...value].length);
    });
  if (!matching.length && !notMatching.length) return true;
  return findString({ matching, notMatching, minLength: low, maxLength: high }) !== 'none';
}

export function narrowed(range: Range, side: 'low' | 'high', bound: number, open: boolean): Range {
  if (range.integer) {
    const low = open ? Math.floor(bound) + 1 : Math.ceil(bound);
    const high = open ? Math.ceil(bound) - 1 : Math.floor(bound);
    return side === 'low'
      ? { ...range, low: Math.max(range.low, low) }
      : { ...range, high: Math.min(range.high, high) };
  }
  const tighter = side === 'low' ? bound > range.low : bound < range.high;
  return tighter || (bound === range[side] && open) ? { ...range, [side]: bound, [`${side}Open`]: open } : range;
}

/**
 * One way that an object could be, decided only as far as it has been asked about. Every real object agrees with some
 * world, so what holds in all worlds holds for all objects. The reverse is not needed.
 */
export class World {
  readonly subjects: Map<string, Subject>;
  readonly #choices: Map<string, unknown>;
  readonly #ranges: Map<string, Range>;
  readonly #pick: (count: number) => number;

  constructor(pick: (count: number) => number, base?: World) {
    spendEffort(STEPS_FOR_A_CHOICE * (1 + (base ? base.#choices.size + base.#ranges.size : 0)));
    this.#pick = pick;
    this.subjects = new Map(base?.subjects);
    this.#choices = new Map(base ? base.#choices : []);
    this.#ranges = new Map(base ? base.#ranges : []);
  }

  choose<const T>(key: string, options: readonly T[]): T {
    spendEffort(STEPS_FOR_A_CHOICE);
    this.assume(options.length > 0);
    if (!this.#choices.has(key)) this.#choices.set(key, options[options.length > 1 ? this.#pick(options.length) : 0]);
    return this.#choices.get(key) as T;
  }

  chosen(key: string): unknown {
    return this.#choices.get(key);
  }

  rangeOf(term: Pick<Term, 'key'>): Range | undefined {
    return this.#ranges.get(term.key);
  }

  assume(condition: boolean): void {
    if (!condition) throw CONTRADICTION;
  }

  /** Whether the term is at most `bound`, or below it when `strict`. */
  below(term: Term, bound: number, strict: boolean): boolean {
    const range = this.#ranges.get(term.key) ?? term.initial;
    return this.#split(term, narrowed(range, 'high', bound, strict), narrowed(range, 'low', bound, !strict));
  }

  matches(term: Term, pattern: string): boolean {
    const range = this.#ranges.get(term.key) ?? term.initial;
    const { matching = [], notMatching = [] } = range;
    return this.#split(
      term,
      { ...range, matching: [...matching, pattern] },
      { ...range, notMatching: [...notMatching, pattern] },
    );
  }

  /** Whether a string is one of `texts`, decided in one split however many they are. */
  isAmong(term: Term, texts: readonly string[]): boolean {
    const range = this.#ranges.get(term.key) ?? term.initial;
    if (!range.among) return texts.length > 0 && this.matches(term, exactlyOneOf(texts));
    const listed = new Set<Json>(texts);
    spendEffort(texts.length);
    return this.#split(
      term,
      { ...range, among: range.among.filter((value) => listed.has(value)) },
      { ...range, among: range.among.filter((value) => !listed.has(value)) },
    );
  }

  #split(term: Term, yes: Range, no: Range): boolean {
    const options = [yes, no].filter(isPossible);
    const chosen = options[options.length > 1 ? this.#pick(2) : 0];
    this.assume(chosen !== undefined);
    this.#ranges.set(term.key, chosen ?? no);
    return chosen === yes;
  }
}

export interface Budget {
  worlds: number;
}

/** Whether `holds` is true in some refinement of `base`. Once the budget is spent it gives up. */
export function inSomeWorld(holds: (world: World) => boolean, budget: Budget, base?: World): boolean {
  const trail: { taken: number; count: number }[] = [];
  for (;;) {
    if (budget.worlds-- <= 0) giveUp();
    let depth = 0;
    const pick = (count: number): number => {
      const choice = trail[depth] ?? { taken: 0, count };
      trail[depth++] = choice;
      return choice.taken;
    };
    try {
      if (holds(new World(pick, base))) return true;
    } catch (thrown) {
      if (thrown !== CONTRADICTION) throw thrown;
    }
    trail.length = trail.findLastIndex(({ taken, count }) => taken + 1 < count) + 1;
    const last = trail.at(-1);
    if (!last) return false;
    last.taken++;
  }
}
