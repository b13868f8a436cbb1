import { memoiseObject } from '../../base/memo';
import type { FieldPath, PathStep } from '../../crd/path';
import type { AlignedNode } from '../align';
import { type Name, readName } from './names';

const byStep = memoiseObject(({ children }: AlignedNode) => new Map(children.map((child) => [child.step, child])));

export const childAt = (node: AlignedNode | undefined, step: PathStep | undefined): AlignedNode | undefined =>
  node && byStep(node).get(step);

export const nodeAt = (start: AlignedNode, path: FieldPath): AlignedNode | undefined => path.reduce(childAt, start);

export const isAbove = (ancestor: AlignedNode | undefined, node: AlignedNode | undefined): boolean =>
  node?.parent !== undefined && (node.parent === ancestor || isAbove(ancestor, node.parent));

export const rootOf = (node: AlignedNode): AlignedNode => (node.parent ? rootOf(node.parent) : node);

/** The nearest named field at or above a node. */
export const namedAt = (node: AlignedNode): AlignedNode =>
  typeof node.step === 'string' || !node.parent ? node : namedAt(node.parent);

export const nameOf = (node: AlignedNode): Name => readName(String(namedAt(node).step ?? ''));

/** The fields of the object that a node is, or that its list or map holds. */
export const fieldsUnder = (node: AlignedNode, side: 'old' | 'next'): AlignedNode[] =>
  node.children.flatMap((child) => {
    if (!child[side]) return [];
    return typeof child.step === 'string' ? [child] : fieldsUnder(child, side);
  });

/** The new schema's fields down to a depth, parents first. */
export const fieldsWithin = (node: AlignedNode, depth: number): AlignedNode[] =>
  depth ? fieldsUnder(node, 'next').flatMap((field) => [field, ...fieldsWithin(field, depth - 1)]) : [];
