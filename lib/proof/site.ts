import { applyDefaults } from '../admission/defaults';
import { validateValue } from '../admission/validate';
import type { Json } from '../crd/json';
import type { Schema } from '../crd/schema';
import type { AlignedNode } from '../diff/align';
import { ANYTHING } from '../diff/fields';
import { withResourceFields } from './search/embed';
import { type Pair, settle } from './search/generator';
import type { Judgement, Proof, Site } from './types';

export const HARMLESS: Judgement = { outcome: 'harmless' };

export function pairAt({ node, old, oldVersion }: Site): Required<Pair> {
  const complete = (schema = ANYTHING): Schema =>
    node.parent ? schema : withResourceFields(schema, old, oldVersion.name);
  return { old: complete(node.old), next: complete(node.next) };
}

/** A value as the new CRD validates it. */
export const asStored = (site: Site, next: Schema, value: Json): Json =>
  site.next.prunes ? settle(next, value) : applyDefaults(next, value).value;

/** Every value of a node that has few. */
export function allValues(old: Schema): Json[] | undefined {
  const listed = old.enum ?? (old.type === 'boolean' ? [true, false] : undefined);
  return listed?.filter((value) => !validateValue(old, applyDefaults(old, value).value).violations.length);
}

export const hasLogic = ({ validations, allOf, anyOf, oneOf, not }: Schema = {}): boolean =>
  Boolean(validations ?? allOf ?? anyOf ?? oneOf ?? not);

/** Whether the node, or something that holds it, has rules that may narrow it beyond its own keywords. */
export const isUnderLogic = (node: AlignedNode | undefined, side: 'old' | 'next'): boolean =>
  node !== undefined && (hasLogic(node[side]) || isUnderLogic(node.parent, side));

export const proven = (proof: Proof | undefined): Judgement =>
  proof ? { outcome: 'harmful', proof } : { outcome: 'undecided' };
