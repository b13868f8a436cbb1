import type { JsonObject } from '../base/json';
import type { Definition } from '../crd/definition';
import type { ValuePath } from '../crd/path';
import type { AlignedNode } from '../diff/align';

export interface Proof {
  /** What the API server does under the whole new CRD. */
  effect: 'pruned' | 'rejected' | 'update-refused';
  /** Complete, and accepted by the old CRD. */
  manifest: JsonObject;
  /** With `update-refused`: the edit that used to be allowed. */
  update?: JsonObject;
  /** The offending value, in `update` if there is one. For a missing field it is the object that lacks it. */
  at: ValuePath;
  /** What the server says: its error, or its warning about the dropped field. */
  error: string;
}

/** A place in one API version of two definitions. */
export interface EditedField {
  old: Definition;
  next: Definition;
  oldVersion: { name: string };
  nextVersion: { name: string };
  node: AlignedNode;
  /** Whether to build the proofs that no severity depends on. */
  proofs: boolean;
}

export interface Judgement {
  /** The last two are neither proven harmful nor shown harmless. With `too-costly`, the budget ran out first. */
  outcome: 'harmless' | 'harmful' | 'undecided' | 'too-costly';
  proof?: Proof;
}
