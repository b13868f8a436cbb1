import { memo, memoiseText } from '../../../base/memo';
import type { ValuePath } from '../../../crd/path';
import { readCel } from '../parse';
import { Checker } from './check';
import { Estimator } from './estimate';
import { expand } from './expand';
import { checkLiterals } from './literals';
import { type BoundKeyword, boundKeyword, follow, largestSize, outlineOf, type Shape, typeOf } from './shape';
import { type Complaint, type Term, Uncompilable, type Use } from './tree';
import { optionalOf } from './types';

/** An expression, checked against a schema node. With neither `term` nor `complaint`, the model cannot tell. */
export interface Compiled {
  term?: Term;
  /** Why no server compiles it. */
  complaint?: Complaint;
  /** What keeps older servers from compiling it. */
  uses: Use[];
  usesOldSelf: boolean;
}

function compileAnew(text: string, self: Shape, optionalOldSelf: boolean): Compiled {
  const { expr, offsets, error } = readCel(text);
  const uses: Use[] = [];
  const failed = (complaint?: Complaint): Compiled => ({ complaint, uses, usesOldSelf: false });
  if (!expr || !offsets) return failed(error && { offset: error.offset, message: `Syntax error: ${error.message}` });
  try {
    const term = expand(expr, offsets, uses);
    const checker = new Checker(uses);
    const type = typeOf(self, 'selfType');
    checker.run(term, type, optionalOldSelf ? optionalOf(type) : type);
    checkLiterals(term);
    return { term, uses, usesOldSelf: checker.usesOldSelf };
  } catch (thrown) {
    if (thrown instanceof Uncompilable) return failed(thrown.complaint);
    throw thrown;
  }
}

const wordsOf = memoiseText((text: string): string[] => [...new Set(text.match(/\w+/g))]);
const compiled = memo<Compiled>();

/** Most rules recur, in each version, release and copy of a type, on nodes that differ only in what they do not read. */
export function compile(text: string, self: Shape, optionalOldSelf: boolean): Compiled {
  const anew = (): Compiled => compileAnew(text, self, optionalOldSelf);
  const known = compiled(`${optionalOldSelf} ${outlineOf(self, wordsOf(text))} ${text}`, anew);
  // A complaint names the other fields of its own node.
  return known.complaint?.missing ? anew() : known;
}

/** A complaint as the server prints it, less the copy of the line that it adds. */
export function showComplaint(text: string, { offset, message }: Complaint): string {
  if (offset === undefined) return message;
  const lines = text.slice(0, offset).split('\n');
  return `compilation failed: ERROR: <input>:${lines.length}:${[...(lines.at(-1) ?? '')].length + 1}: ${message}`;
}

/** A keyword that would limit a size, and the keys that lead to its schema node. */
export interface BoundPlace {
  at: ValuePath;
  keyword: BoundKeyword;
}

/** The most that one run costs. The bounds that the estimate rests on are added to `read`. */
export function estimate(term: Term, self: Shape, minor: number, read?: BoundPlace[]): number {
  return new Estimator(minor, (steps) => {
    const found = follow(self, steps);
    const keyword = read && found && boundKeyword(found.shape);
    if (keyword) read.push({ at: found.at, keyword });
    return found && largestSize(found.shape, minor);
  }).costOf(term);
}
