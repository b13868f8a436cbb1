import type { RE2JS } from 're2js';

/** The part of re2js's compiled program that is read here. Using it keeps every RE2 feature exact, `(?i)` and `\b` too. */
interface Instruction {
  op: number;
  out: number;
  arg: number;
  runes: ArrayLike<number>;
  matchRune(character: number): boolean;
}

const OP = {
  alt: 1,
  altMatch: 2,
  capture: 3,
  emptyWidth: 4,
  match: 6,
  nop: 7,
  rune: 8,
  one: 9,
  any: 10,
  notNewline: 11,
};
const AT = { lineStart: 1, lineEnd: 2, textStart: 4, textEnd: 8, wordEdge: 16, noWordEdge: 32 };
const NEWLINE = 10;
const EDGE = -1;

const isWord = (character: number): boolean =>
  character >= 0 && character < 128 && /\w/.test(String.fromCharCode(character));

function positionBetween(before: number, after: number): number {
  const start = before === EDGE ? AT.textStart | AT.lineStart : before === NEWLINE ? AT.lineStart : 0;
  const end = after === EDGE ? AT.textEnd | AT.lineEnd : after === NEWLINE ? AT.lineEnd : 0;
  return start | end | (isWord(before) === isWord(after) ? AT.noWordEdge : AT.wordEdge);
}

function consumes(instruction: Instruction, character: number): boolean {
  if (instruction.op === OP.any) return true;
  if (instruction.op === OP.notNewline) return character !== NEWLINE;
  return instruction.op === OP.one ? instruction.runes[0] === character : instruction.matchRune(character);
}

interface State {
  threads: number[];
  before: number;
  next: Map<number, number>;
  accepts?: boolean;
  width?: number;
}

/** A deterministic automaton, built as far as it is walked, for the texts in which a pattern matches anywhere. */
export class Automaton {
  /** A match has been seen, whatever follows. */
  static readonly MATCHED = -1;
  static readonly START = 0;

  readonly #program: Instruction[];
  readonly #entry: number;
  readonly #readers: Instruction[];
  readonly #looksBehind: boolean;
  readonly #states: State[] = [{ threads: [], before: EDGE, next: new Map() }];
  readonly #classes = new Map<number, string>();
  readonly #ids = new Map<string, number>();

  constructor(regex: RE2JS) {
    const { prog } = regex.re2() as unknown as { prog: { inst: Instruction[]; start: number } };
    this.#program = prog.inst;
    this.#entry = prog.start;
    const readers = prog.inst.filter(({ op }) => op >= OP.rune && op <= OP.notNewline);
    this.#readers = [...new Map(readers.map((one) => [`${one.op} ${one.arg} ${Array.from(one.runes)}`, one])).values()];
    const behind = AT.lineStart | AT.wordEdge | AT.noWordEdge;
    this.#looksBehind = prog.inst.some(({ op, arg }) => op === OP.emptyWidth && (arg & behind) !== 0);
  }

  /** The characters at which the automaton's behaviour may change. */
  boundaries(): number[] {
    return this.#readers.flatMap(({ runes }) => Array.from(runes).flatMap((rune) => [rune, rune + 1]));
  }

  /** Equal for two characters that the automaton cannot tell apart. */
  classOf(character: number): string {
    const known = this.#classes.get(character);
    if (known !== undefined) return known;
    const context = character === NEWLINE ? 'n' : this.#looksBehind && isWord(character) ? 'w' : '';
    const name = context + this.#readers.map((reader) => (consumes(reader, character) ? 1 : 0)).join('');
    this.#classes.set(character, name);
    return name;
  }

  /** How many different tests of a character the pattern has. */
  get readerCount(): number {
    return this.#readers.length;
  }

  /** About how many instructions one step from a state runs through. */
  width(id: number): number {
    const state = this.#states[id];
    if (!state) return 1;
    state.width ??= 1 + state.threads.length + (this.#waiting(state, EDGE)?.length ?? 0);
    return state.width;
  }

  accepts(id: number): boolean {
    const state = this.#states[id];
    if (!state) return true;
    state.accepts ??= this.#waiting(state, EDGE) === undefined;
    return state.accepts;
  }

  step(id: number, character: number): number {
    const state = this.#states[id];
    if (!state) return Automaton.MATCHED;
    let next = state.next.get(character);
    if (next === undefined) {
      const threads = this.#waiting(state, character)?.filter((reader) => consumes(reader, character));
      next = threads ? this.#idOf(threads, character) : Automaton.MATCHED;
      state.next.set(character, next);
    }
    return next;
  }

  #idOf(readers: Instruction[], character: number): number {
    const threads = [...new Set(readers.map(({ out }) => out))].sort((a, b) => a - b);
    const before = !this.#looksBehind ? 0 : character === NEWLINE ? NEWLINE : isWord(character) ? 'a'.charCodeAt(0) : 0;
    const key = `${before} ${threads}`;
    const id = this.#ids.get(key) ?? this.#states.push({ threads, before, next: new Map() }) - 1;
    this.#ids.set(key, id);
    return id;
  }

  /** The instructions that wait for a character, or undefined when the pattern has matched. */
  #waiting({ threads, before }: State, after: number): Instruction[] | undefined {
    const position = positionBetween(before, after);
    const reached = new Set([...threads, this.#entry]);
    const readers: Instruction[] = [];
    for (const counter of reached) {
      const instruction = this.#program[counter];
      if (!instruction) continue;
      const { op, out, arg } = instruction;
      if (op === OP.match) return undefined;
      if (op === OP.alt || op === OP.altMatch) reached.add(out).add(arg);
      else if (op === OP.capture || op === OP.nop || (op === OP.emptyWidth && (arg & ~position) === 0))
        reached.add(out);
      else if (op >= OP.rune) readers.push(instruction);
    }
    return readers;
  }
}
