import type { Json, JsonObject } from '../base/json';
import type { Conversion } from '../diff/conversion';
import type { Successor } from '../diff/successors/types';
import type { Proof } from '../proof/types';
import type { CrdFault } from './crd-fault';
import type { Harm } from './harm';
import type { Procedure } from './procedures/types';
import type { Action } from './remedies';

/** Worst first. */
export const SEVERITIES = ['breaking', 'caution', 'safe', 'docs'] as const;
export type Severity = (typeof SEVERITIES)[number];
export type Summary = Record<Severity, number>;

export type { Conversion, Proof, Successor };

export interface Move {
  /** From 0 to 1. */
  confidence: number;
  /** Whether a configured rename, not a guess, is behind it. */
  configured?: true;
  /** What still differs inside the moved field, as prose. */
  differences: { path: string; rule: string; severity: Severity; message: string }[];
}

/** A place in one of the project's sample manifests. */
export interface SampleLine {
  file: string;
  line: number;
}

/** What to write: a manifest cut down to the fields of a change, before and after it. */
export interface Rewrite {
  before: JsonObject;
  /** A whole manifest that holds it passes the new CRD. Absent where crdlog does not know what to write. */
  after?: JsonObject;
  /** Set where `after` belongs in an object of another kind. */
  kinds?: [before: string, after: string];
  beforeSample?: SampleLine;
  afterSample?: SampleLine;
  /** `after` shows the form, with a value that does not follow from `before`. */
  illustrative?: true;
  /** Why there is no `after`: the new schema takes any keys and names none, and no sample sets the field. */
  namesNoKeys?: true;
}

/** One rule's verdict on one logical edit. Prose fields are written as lib/base/prose.ts describes. */
export interface Finding extends CrdFault {
  /** From the rule and the place, never from wording. */
  id: string;
  rule: string;
  severity: Severity;
  /** Prose. It names the field, the old and new value, and the consequence. */
  message: string;
  /** Prose: the parts of the message after its subject, for text that names the subject in its own way. */
  predicate?: string;
  consequence?: string;
  /** What the schema says of a new field or definition, cut to its first sentence. It is text, not prose. */
  description?: string;
  /** The definition's name; the old one if it was renamed. */
  crd: string;
  /** Null when it concerns the whole definition. */
  version: string | null;
  /** Null when it concerns no field, or the root of the object. */
  path: string | null;
  /** Who is affected: people's manifests, the controllers and readers of `status`, or whoever installs the CRD. */
  affects: 'manifests' | 'status' | 'cluster';
  alpha?: true;
  /** Equal for one change that repeats across paths, versions or definitions. */
  group: string;
  /** How it reaches people, which gives its impact. Every breaking finding and caution has one. */
  harm?: Harm;
  /** The project's own samples, as they were at the old release, that it rejects or prunes. */
  samples?: SampleLine[];
  /** The release that brought the change. */
  since?: string;
  /** The new path of a field, the new name of a definition, or the API version that replaces one. */
  movedTo?: string;
  move?: Move;
  /** Where this field's values go, or those of fields under it. Best first. */
  successors?: Successor[];
  /** Prose: a plausible successor that crdlog does not vouch for. */
  hint?: string;
  /** Prose: what to do about this very finding. Every breaking finding and caution has one. */
  remedy?: string;
  /** The remedy as data, where it is about the field. */
  action?: Action;
  /** The error that people will see, for hazards outside the schema. */
  error?: string;
  /** The steps that carry out the remedy. */
  procedures?: Procedure[];
  /** The blocks of `procedures`, each to be pasted into a shell. */
  commands?: string[];
  proof?: Proof;
  /** Small values at `path` that the old and the new schema accept. Without `before`, the field was left out. */
  example?: { before?: Json; after?: Json };
  /** For a high-impact change, on its first finding in each definition. */
  rewrite?: Rewrite;
  /** The reason for which a maintainer accepted it. */
  accepted?: string;
}

export const isLoud = ({ severity }: { severity: Severity }): boolean =>
  severity === 'breaking' || severity === 'caution';

export function summarise(findings: readonly { severity: Severity }[]): Summary {
  const summary: Summary = { breaking: 0, caution: 0, safe: 0, docs: 0 };
  for (const { severity } of findings) summary[severity]++;
  return summary;
}

export const worstOf = (summary: Summary): Severity | undefined => SEVERITIES.find((severity) => summary[severity] > 0);
