import type { Json } from '../../base/json';
import { code, listOf } from '../../base/prose';
import type { ValuePath } from '../../crd/path';
import type { BoundPlace } from '../cel/compile/compile';
import type { Violation } from '../types';
import { invalid, serverPathOf, showValue } from '../wording';

/**
 * The step of the server's validation that finds a fault. A fault in one step keeps some later ones from running.
 * `unknown` is no refusal: the server drops the key, unless the client asks for strictness.
 */
export type Stage =
  'unknown' | 'decoding' | 'unsupported' | 'structure' | 'default' | 'keyword' | 'rule' | 'cost' | 'update';

/** What the server asks of a schema only if the CRD that is being replaced met it too, or the request is in v1. */
export type Demand = 'knownTypes' | 'atomicSets' | 'mapKeys' | 'prunedDefaults';

export interface Fault {
  stage: Stage;
  /** The keys that lead to it, from whatever was being validated. */
  at: ValuePath;
  /** The server's path for it, from the same place, where that is not the plain spelling of `at`. */
  field?: string;
  /** As the server words it, without the path. A value too long to read is written `…`. */
  detail: string;
  /** Prose. */
  remedy: string;
  demand?: Demand;
  /** The server names it only where it finds nothing else. */
  lastResort?: true;
  /** For an unknown key: it lies where even a strict server does not look for one. */
  silent?: true;
  /** The first and the last minor version that refuse it. */
  minors?: [number, number];
  /** For a cost: how many times its limit it is. */
  factor?: number;
}

export interface Bound extends BoundPlace {
  value: number;
}

export const fault = (stage: Stage, at: ValuePath, detail: string, remedy: string): Fault => ({
  stage,
  at,
  detail,
  remedy,
});

/** Faults as seen from further up. */
export const under = <T extends { at: ValuePath }>(above: ValuePath, found: readonly T[]): T[] =>
  found.map((one) => ({ ...one, at: [...above, ...one.at] }));

export { invalid };
export const required = (reason?: string): string => (reason ? `Required value: ${reason}` : 'Required value');
export const forbidden = (reason: string): string => `Forbidden: ${reason}`;
export const invalidWhole = (reason: string): string => `Invalid value: …: ${reason}`;

export const unsupported = (value: Json, choices: readonly string[]): string =>
  `Unsupported value: ${showValue(value)}: supported values: ${choices.map(showValue).join(', ')}`;

export const chooseFrom = (choices: readonly string[]): string => `Use ${listOf(choices.map(code), 8, 'or')}.`;
export const remove = (key: string): string => `Remove ${code(key)}.`;

/** Keys as the server writes them: `properties[spec].items.allOf[0]`. */
export function serverField(at: ValuePath): string {
  let written = '';
  let isName = false;
  for (const step of at) {
    written += isName || typeof step === 'number' ? `[${step}]` : `${written && '.'}${step}`;
    isName = !isName && step === 'properties';
  }
  return written;
}

/** A fault as the server prints it. */
export function serverMessage({ stage, at, field = serverField(at), detail }: Fault): string {
  if (stage === 'unknown') return `strict decoding error: unknown field ${JSON.stringify(serverPathOf(at))}`;
  return stage === 'decoding' ? detail : `${field}: ${detail}`;
}

/** The two halves of what the server says of a value. */
export function splitMessage({ message }: Violation): { field: string; detail: string } {
  const end = message.search(/: (Invalid|Required|Unsupported|Forbidden|Too|Duplicate|json)/);
  return { field: message.slice(0, end).replace('<nil>', ''), detail: message.slice(end + 2) };
}
