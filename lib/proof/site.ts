import { applyDefaults } from '../admission/defaults';
import { validateValue } from '../admission/validate';
import { GAVE_UP } from '../base/effort';
import type { Json } from '../base/json';
import type { PathStep } from '../crd/path';
import type { Schema } from '../crd/schema';
import { ANYTHING } from '../diff/fields';
import { withResourceFields } from './resource-fields';
import { settle } from './search/generator';
import { noHints, withRules } from './search/hints';
import type { Pair } from './search/pair';
import type { EditedField, Judgement, Proof } from './types';

export const HARMLESS: Judgement = { outcome: 'harmless' };

export function pairAt({ node, old, oldVersion }: EditedField): Required<Pair> {
  const complete = (schema = ANYTHING): Schema =>
    node.parent ? schema : withResourceFields(schema, old, oldVersion.name);
  return { old: complete(node.old), next: complete(node.next) };
}

/** A value as the new CRD validates it. */
export const asStored = (site: EditedField, next: Schema, value: Json): Json =>
  site.next.prunes ? settle(next, value) : applyDefaults(next, value).value;

/** Every value of a node that has few. */
export function allValues(old: Schema): Json[] | undefined {
  const listed = old.enum ?? (old.type === 'boolean' ? [true, false] : undefined);
  return listed?.filter((value) => !validateValue(old, applyDefaults(old, value).value).violations.length);
}

export const hasLogic = ({ validations, allOf, anyOf, oneOf, not }: Schema = {}): boolean =>
  Boolean(validations ?? allOf ?? anyOf ?? oneOf ?? not);

/** Whether a node's combinators or CEL rules can depend on one of its fields. */
export function bearsOn(schema: Schema | undefined, step: PathStep | undefined): boolean {
  if (!schema || !hasLogic(schema)) return false;
  if (typeof step !== 'string' || !schema.properties) return true;
  // A rule such as `size(self) == 1` names no field, and depends on all.
  return (
    withRules(noHints(), schema).names.has(step) ||
    (schema.validations ?? []).some(({ rule }) => /\bself\b(?!\s*\.\??\w+\b(?!\())/.test(rule))
  );
}

/** The judgement where only a proof shows harm. `stages` are the results of the work before it. */
export function proven(proof: Proof | undefined | typeof GAVE_UP, ...stages: unknown[]): Judgement {
  if (proof && proof !== GAVE_UP) return { outcome: 'harmful', proof };
  return { outcome: [proof, ...stages].includes(GAVE_UP) ? 'too-costly' : 'undecided' };
}
