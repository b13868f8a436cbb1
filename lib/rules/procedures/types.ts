import type { Json } from '../../base/json';

export interface Step {
  /** Prose: one short sentence that says what to do. */
  title: string;
  /** Prose: what the reader has to know before doing it. */
  detail?: string;
  /** For `bash -euo pipefail`. Each stands alone, and may span lines. With none, the reader takes the step by other means. */
  commands: string[];
}

export interface Instructions {
  /** Prose: what the steps achieve, as one short sentence. */
  title: string;
  steps: Step[];
  /** Undoes the steps. It is never run with them. */
  wayBack?: Step;
}

/** Steps that have been rehearsed on a real API server. */
export interface Procedure extends Instructions {
  /** Its key in the registry. */
  id: string;
  /** What it was built from. `crds` names the definitions that it works on. */
  input: { crds: string[]; [key: string]: Json | undefined };
  /** The release to stop at, where the steps cannot be taken at the one that the upgrade starts from. */
  stop?: string;
}

/** A stretch of a procedure as it is shown: prose, then the block to paste, if it has one. */
export interface Passage {
  text: string;
  script?: string;
}
