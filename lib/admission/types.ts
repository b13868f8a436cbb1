import type { Json, JsonObject } from '../base/json';
import type { ValuePath } from '../crd/path';
import type { Schema } from '../crd/schema';
import type { Kubernetes } from './kubernetes';

export interface Violation {
  /** The value that the server names. For a missing field it ends in that field's name. */
  path: ValuePath;
  /** The `Schema` key that is violated (`validations` for CEL), or `metadata` for the object's own metadata. */
  keyword: keyof Schema | 'metadata';
  /** With CEL: the text of the rule. */
  rule?: string;
  /** As the server words it, with the path in front. */
  message: string;
}

/** A check that the model could not carry out. It never counts as passed. */
export interface Unevaluated {
  path: ValuePath;
  rule: string;
  reason: string;
}

export interface Validation {
  violations: Violation[];
  unevaluated: Unevaluated[];
}

export interface Admission extends Validation {
  /** Rejected outranks unchecked, which outranks pruned. */
  verdict: 'ok' | 'pruned' | 'rejected' | 'unchecked';
  /** The topmost keys that were sent and are not kept. Dropped nulls are not among them. */
  pruned: ValuePath[];
  /** The values that defaulting put in. */
  defaulted: { path: ValuePath; value: Json }[];
  /** The object as it reads back in the version in which it was sent. */
  stored: JsonObject;
}

export interface AdmitOptions {
  /** The stored object that this request replaces. Transition rules and ratcheting apply. */
  previous?: JsonObject;
  /** Judge `status` as a write through the status subresource would, where a create would leave it out. */
  withStatus?: boolean;
  /** The server's version. Without it, the newest. */
  kubernetes?: Kubernetes;
}
