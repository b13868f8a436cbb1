import { ITEM } from '../crd/path';
import { childOf, type Schema, valuesOf } from '../crd/schema';
import type { AlignedNode } from './align';
import { kindsOf, sharedKinds } from './kinds';

/** What a place in two schemas went through, as the API server would see it. */
export type FieldChange =
  /** Both sides describe it. */
  | { kind: 'edited'; node: AlignedNode; old: Schema; next: Schema }
  /** No value suits both sides, so nothing under it is looked at. */
  | { kind: 'replaced'; node: AlignedNode; old: Schema; next: Schema }
  /** `wasKept`: the old parent stored keys that it did not name. */
  | { kind: 'added'; node: AlignedNode; next: Schema; wasKept: boolean }
  /** `isKept`: the new parent stores keys that it does not name. */
  | { kind: 'removed'; node: AlignedNode; old: Schema; isKept: boolean };

/** Whether each side's definition prunes at all. */
export interface Pruning {
  old: boolean;
  next: boolean;
}

export const ANYTHING: Schema = { preserveUnknownFields: true };
/** `additionalProperties: true` keeps any key and any value, but prunes inside the value as an empty schema would. */
const KEYS_ONLY: Schema = {};
const RESOURCE_FIELDS: ReadonlySet<unknown> = new Set(['apiVersion', 'kind', 'metadata']);

/** Whether a node is, or lies in, a field that the server keeps without being told to. */
export function isResourceField(node: AlignedNode): boolean {
  const { parent } = node;
  if (!parent) return false;
  const inResource = !parent.parent || (parent.old?.embeddedResource && parent.next?.embeddedResource);
  return (Boolean(inResource) && RESOURCE_FIELDS.has(node.step)) || isResourceField(parent);
}

/** Whether one side stores the keys of an object that its schema does not name. */
export function keepsUnknown(node: AlignedNode, side: 'old' | 'next', pruning: Pruning): boolean {
  const schema = node[side];
  if (!pruning[side] || schema?.preserveUnknownFields || schema?.additionalProperties === true) return true;
  // A list hands the marker down to its items.
  return (
    typeof node.step === 'object' &&
    node.step.each === 'item' &&
    node.parent !== undefined &&
    keepsUnknown(node.parent, side, pruning)
  );
}

/** Whether an object kept the keys that it did not name, and now drops them. */
export function stopsBeingFreeForm(node: AlignedNode, pruning: Pruning): boolean {
  const isObject = [node.old, node.next].every((side) => side && kindsOf(side).includes('object') && !valuesOf(side));
  return (
    isObject && !isResourceField(node) && keepsUnknown(node, 'old', pruning) && !keepsUnknown(node, 'next', pruning)
  );
}

/** Gives a node that one side lacks the schema that applies there all the same, if one does. */
function withImplicitSide(node: AlignedNode, parent: AlignedNode, pruning: Pruning): AlignedNode {
  const { step, old, next } = node;
  if (step === undefined || (old && next)) return node;
  const implicit = (holder: Schema | undefined, prunes: boolean): Schema | undefined => {
    if (isResourceField(node)) return { type: (old ?? next)?.type };
    if (holder?.additionalProperties === true && !holder.preserveUnknownFields && prunes && step !== ITEM)
      return KEYS_ONLY;
    if (typeof step === 'string') return valuesOf(holder);
    return step.each === 'item' ? (holder === KEYS_ONLY ? KEYS_ONLY : ANYTHING) : undefined;
  };
  return parent.descend(step, old ?? implicit(parent.old, false), next ?? implicit(parent.next, pruning.next));
}

/** Every place that differs, parents first. An added, removed or replaced field is one change. */
export function fieldChanges(root: AlignedNode, pruning: Pruning): FieldChange[] {
  const changes: FieldChange[] = [];
  function visit(node: AlignedNode): void {
    const { old, next, parent } = node;
    if (node.same) return;
    if (!old || !next) {
      if (parent && next) changes.push({ kind: 'added', node, next, wasKept: keepsUnknown(parent, 'old', pruning) });
      if (parent && old) changes.push({ kind: 'removed', node, old, isKept: keepsUnknown(parent, 'next', pruning) });
      return;
    }
    const shared = sharedKinds(old, next);
    changes.push({ kind: shared.length ? 'edited' : 'replaced', node, old, next });
    for (const child of node.children)
      if (!child.same && shared.includes(child.step === ITEM ? 'array' : 'object'))
        visit(withImplicitSide(child, node, pruning));
  }
  visit(root);
  return changes;
}

/** Whether a root schema stores a value at the place of `node`. */
export function storesPlace(root: Schema, node: AlignedNode): boolean {
  let here = root;
  let inherited = false;
  for (const step of node.path) {
    const open: boolean = inherited || Boolean(here.preserveUnknownFields) || here.additionalProperties === true;
    const child = childOf(here, step) ?? (typeof step === 'string' ? valuesOf(here) : undefined);
    if (!child) return open || isResourceField(node);
    inherited = open && child === here.items;
    here = child;
  }
  return true;
}

/** A version's schema, where a missing schema or root type reads as the object that every resource is. */
export const rootSchema = (schema: Schema | undefined): Schema =>
  schema?.type ? schema : { ...(schema ?? ANYTHING), type: 'object' };
