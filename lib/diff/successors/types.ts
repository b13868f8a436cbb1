import type { Schema } from '../../crd/schema';
import type { AlignedNode } from '../align';
import type { Conversion } from '../conversion';

/** Where the values of a field go. */
export interface Successor {
  /** The finding's own path, or a field under it. */
  from: string;
  /** Equal to `from` where only the value changes form. */
  to: string;
  /** The definition that has `to`, when that is another one. */
  crd?: string;
  /** False for a suggestion, which is worded as one, and which `check --fix` never acts on. */
  certain: boolean;
  /** Absent where the value is carried over as it is. */
  conversion?: Conversion;
}

/** A field whose values need a new place. */
export interface Orphan {
  /** Its old side describes it. */
  node: AlignedNode;
  /** The object that it would be in had it stayed: its parent, or what its nearest surviving ancestor became. */
  home: AlignedNode;
  /** The names of the objects between `home` and the field, which went with it. */
  lostParents: string[];
  /** False inside an object whose own move is only a suggestion. */
  trusted: boolean;
}

/** A successor, with what is behind it. */
export interface Match extends Omit<Successor, 'from' | 'to'> {
  source: AlignedNode;
  to: string;
  /** The node at `to`, unless that is in another definition. */
  target?: AlignedNode;
  basis: 'configured' | 'note' | 'likeness';
  /** From 0 to 1. It ranks the matches of one field, and the fields that want one place. */
  score: number;
}

/** Another kind of the new release, which a field may have left for. */
export interface OtherKind {
  crd: string;
  kind: string;
  /** Absent where the kind is new. */
  old?: Schema;
  next: Schema;
}

/** A rename that a maintainer vouches for. */
export type GivenSuccessor = Omit<Successor, 'certain'>;
