import { pruneValue } from '../admission/prune';
import type { Json } from '../base/json';
import { ITEM } from '../crd/path';
import type { Schema } from '../crd/schema';
import type { AlignedNode } from '../diff/align';
import { faultCount, Generator } from '../proof/search/generator';
import { noHints } from '../proof/search/hints';
import type { Action } from './remedies';

export const fits = (schema: Schema, value: Json): boolean =>
  faultCount(schema, value) === 0 && pruneValue(schema, value).pruned.length === 0;

const judgesFields = ({ validations, allOf, anyOf, oneOf, not }: Schema): boolean =>
  Boolean(validations ?? allOf ?? anyOf ?? oneOf ?? not);

/** Whether the new schema takes a value at a field, the rules of the object around it included. */
export function maySuggest({ next, parent, step }: AlignedNode, value: Json): boolean {
  if (!next || !fits(next, value)) return false;
  // Rules at the root read the object's metadata, which a generated value lacks.
  if (!parent?.next || !parent.parent || typeof step !== 'string' || !judgesFields(parent.next)) return true;
  return new Generator().valid({ old: parent.next }, noHints(), { key: step, value }) !== undefined;
}

function isInAtomicList(node: AlignedNode | undefined): boolean {
  if (!node) return false;
  return (node.step === ITEM && node.parent?.next?.listType !== 'map') || isInAtomicList(node.parent);
}

/** What to do about a default that came, changed or went. */
export function defaultAction(node: AlignedNode): Action {
  const was = node.old?.default;
  if (was === undefined) return { kind: isInAtomicList(node) ? 'spell-out-default' : 'review-default' };
  if (maySuggest(node, was)) return { kind: 'keep-default', value: was };
  return { kind: 'review-default', refused: node.next && fits(node.next, was) ? undefined : was };
}
