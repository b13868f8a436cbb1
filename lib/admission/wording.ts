import { canonicalJson, type Json } from '../base/json';
import type { ValuePath } from '../crd/path';
import { pathOf, type ValuePosition } from './site';
import type { Violation } from './types';

/** A double as Go's `%v` prints it. */
export function goNumber(value: number): string {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-4 && size < 1e6) || !Number.isFinite(value);
  return plain ? String(value) : value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
}

export const showValue = (value: Json): string =>
  typeof value === 'number' && !Number.isInteger(value) ? goNumber(value) : canonicalJson(value);

/** Keyword errors write a map's key as a field, `labels.tier`. All other errors write `labels[tier]`. */
export function serverPath({ parent, step, inMap }: ValuePosition, keysAsFields = false): string {
  if (!parent) return '';
  const above = serverPath(parent, keysAsFields);
  if (typeof step === 'number' || (inMap && !keysAsFields)) return `${above}[${step}]`;
  return above ? `${above}.${step}` : `${step}`;
}

export const invalid = (value: Json, reason: string): string => `Invalid value: ${showValue(value)}: ${reason}`;

export const violation = (
  place: ValuePosition,
  keyword: Violation['keyword'],
  detail: string,
  named: string = serverPath(place),
): Violation => ({ path: pathOf(place), keyword, message: `${named || '<nil>'}: ${detail}` });

/** A path as the server writes it in a warning about an unknown field. */
export const serverPathOf = (path: ValuePath): string =>
  serverPath(path.reduce<ValuePosition>((parent, step) => ({ parent, step }), {}));
