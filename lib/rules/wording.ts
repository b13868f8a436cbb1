import { fieldName } from '../crd/path';
import { type Schema, valuesOf } from '../crd/schema';
import type { AlignedNode } from '../diff/align';
import { type Kind, kindsOf } from '../diff/kinds';
import type { Judgement } from '../proof/types';
import type { Ruling } from './rule';

export const KIND_NAMES: Record<Kind, string> = {
  string: 'a string',
  integer: 'an integer',
  fraction: 'a fraction',
  boolean: 'a boolean',
  object: 'an object',
  array: 'a list',
};

/** "a list of strings", "an integer or a string". */
export function typeInWords(schema: Schema): string {
  const inner = schema.items ?? valuesOf(schema);
  const holder = schema.type === 'array' ? 'a list' : 'a map';
  if (inner)
    return inner.type ? `${holder} of ${inner.type === 'array' ? 'list' : inner.type.replace(/\W/g, '')}s` : holder;
  if (schema.type === 'number') return 'a number';
  const kinds = kindsOf(schema);
  if (kinds.length > 3) return 'of any type';
  return (
    kinds
      .map((kind) => KIND_NAMES[kind])
      .sort()
      .reverse()
      .join(' or ') || 'of an unknown type'
  );
}

export const nameOf = (node: AlignedNode): string => fieldName(node.path) ?? '';

export const UNDECIDED = 'crdlog could neither find a manifest that this rejects nor show that there is none.';

const TOO_COSTLY =
  'crdlog reached the limit of its reasoning on this change, so it cannot say whether a manifest is rejected.';

/** The severity and consequence that follow from judging a new constraint. */
export function judged(
  { outcome, proof }: Judgement,
  harm: string,
  harmless = 'Every value that was allowed still is.',
): Pick<Ruling, 'severity' | 'consequence' | 'proof'> {
  if (outcome === 'harmful') return { severity: 'breaking', consequence: harm, proof };
  return outcome === 'harmless'
    ? { severity: 'safe', consequence: harmless }
    : { severity: 'caution', consequence: outcome === 'too-costly' ? TOO_COSTLY : UNDECIDED };
}
