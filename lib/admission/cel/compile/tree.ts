import type { Feature } from '../../features';
import type { Literal } from '../ast';
import type { Signature } from './signatures';
import type { CelType } from './types';

interface Placed {
  /** Where an error about it points in the rule's text. */
  offset: number;
  /** The checker sets it. */
  type: CelType;
}

export interface Call extends Placed {
  kind: 'call';
  /** An operator is a function too, such as `_+_`. */
  name: string;
  target?: Term;
  args: Term[];
  /** The signatures that fit its arguments. The checker sets them. */
  signatures: Signature[];
}

/** What every macro comes down to: `total` starts as `start`, and becomes `step` for each element while `condition` holds. */
export interface Loop extends Placed {
  kind: 'loop';
  range: Term;
  variables: string[];
  total: string;
  start: Term;
  condition: Term;
  step: Term;
  result: Term;
}

export interface Entry {
  key?: Term;
  value: Term;
  optional: boolean;
}

/** An expression in the form that the server checks and prices: with its macros written out. */
export type Term =
  | (Placed & Literal)
  | (Placed & { kind: 'ident'; name: string })
  | (Placed & { kind: 'select'; operand: Term; field: string; mode: 'read' | 'test' | 'optional' })
  | (Placed & { kind: 'list' | 'map'; entries: Entry[] })
  | Call
  | Loop;

export type TermOf<Kind extends Term['kind']> = Term & { kind: Kind };

/** Why the server does not compile an expression. */
export interface Complaint {
  /** In the server's words. */
  message: string;
  offset?: number;
  /** The field that an object lacks, and those that it has. */
  missing?: { field: string; among: string[] };
}

/** A feature that an expression uses, and what a server without it says. */
export interface Use extends Complaint {
  feature: Feature;
}

/** Ends a compilation. It is no `Error`, as it needs no stack. */
export class Uncompilable {
  constructor(readonly complaint: Complaint) {}
}

export function complain(offset: number, message: string, missing?: Complaint['missing']): never {
  throw new Uncompilable({ offset, message, missing });
}

export const undeclared = (name: string): string => `undeclared reference to '${name}' (in container '')`;

export function partsOf(term: Term): Term[] {
  switch (term.kind) {
    case 'select':
      return [term.operand];
    case 'call':
      return term.target ? [term.target, ...term.args] : term.args;
    case 'list':
    case 'map':
      return term.entries.flatMap(({ key, value }) => (key ? [key, value] : [value]));
    case 'loop':
      return [term.range, term.start, term.condition, term.step, term.result];
    default:
      return [];
  }
}

/** `a.b.c` as one name, where the term is nothing but names and may be that of a type or a library. */
export function dottedName(term: Term): string | undefined {
  if (term.kind === 'ident') return term.name === 'self' || term.name === 'oldSelf' ? undefined : term.name;
  const above = term.kind === 'select' && term.mode === 'read' && dottedName(term.operand);
  return above ? `${above}.${term.field}` : undefined;
}
