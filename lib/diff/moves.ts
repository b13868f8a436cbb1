import { fieldName } from '../crd/path';
import { type Schema, typeLabel } from '../crd/schema';
import type { AlignedNode } from './align';
import type { FieldChange } from './fields';
import { descriptionLikeness, nameLikeness, overlap, shapeOf, wordsOf } from './likeness';

/** Where a removed field went. Only a `move` is vouched for; the others are hints. */
export interface Successor {
  target: AlignedNode;
  evidence: 'move' | 'description' | 'likeness';
  confidence: number;
}

const MOVE = 0.8;
const HINT = 0.5;
/** Small shapes, such as a reference to a secret's key, recur by chance. */
const DISTINCTIVE_SHAPE = 6;
/** Past this many pairs a schema was rewritten, not rearranged. */
const MOST_PAIRS = 400_000;

const nameOf = (node: AlignedNode): string => fieldName(node.path) ?? '';
const listDepth = (node: AlignedNode): number => node.path.filter((step) => typeof step !== 'string').length;

function sharedDepth(a: AlignedNode, b: AlignedNode): number {
  const depth = a.path.findIndex((step, i) => step !== b.path[i]);
  return depth < 0 ? a.path.length : depth;
}

function confidenceOf(source: AlignedNode, old: Schema, target: AlignedNode, next: Schema): number {
  const depth = sharedDepth(source, target);
  const [up, down] = [source.path.length - 1 - depth, target.path.length - 1 - depth];
  if (depth === 0 || up < 0 || down < 0 || typeLabel(old) !== typeLabel(next)) return 0;
  const sibling = up + down === 0;
  const near = up <= 1 && down <= 2 && listDepth(source) === listDepth(target);
  const name = nameLikeness(nameOf(source), nameOf(target));
  if (!sibling && name === 0) return 0;
  const text = descriptionLikeness(old, nameOf(source), next, nameOf(target));
  const size = shapeOf(old).size;
  const shape = size || shapeOf(next).size ? overlap(shapeOf(old), shapeOf(next)) : 1;
  if (shape < 0.5) return 0;
  const distinctive = size >= DISTINCTIVE_SHAPE && shape >= 0.7;
  if (target.old) {
    // A path that existed is a target only if it gave up its own shape for this one.
    const before = overlap(shapeOf(old), shapeOf(target.old));
    return sibling && distinctive && shape - before >= 0.4 ? 0.7 + 0.25 * shape : 0;
  }
  const undescribed = !old.description || !next.description;
  const byShape = distinctive && (name >= 0.3 || text >= 0.5) && (sibling || name === 1);
  const byName = name === 1 && (sibling || (near && (text >= 0.5 || (undescribed && up + down === 1))));
  const byText = text >= 0.85 && (sibling || (near && name >= 0.5));
  const byBoth = sibling && name >= 0.5 && text >= 0.65;
  const agreement = (name + text + shape) / 3;
  if (byShape || byName || byText || byBoth) return MOVE + 0.19 * agreement - Math.min(0.02, 0.004 * (up + down));
  return (sibling && (name >= 0.5 || text >= 0.5 || distinctive)) || (near && name === 1) ? HINT + 0.2 * agreement : 0;
}

function* namedUnder(node: AlignedNode): Generator<AlignedNode> {
  if (typeof node.step === 'string') yield node;
  for (const child of node.children) yield* namedUnder(child);
}

const POINTER =
  /\b(?:use|replaced by|in favou?r of|moved to|renamed to|superseded by)\s+(?:the\s+)?[`'"]?\.?([\w.]*\w)/gi;

/** The sibling that a deprecation notice points to. */
function namedInDescription(source: AlignedNode, { description = '' }: Schema): AlignedNode | undefined {
  if (!/deprecat|no longer|will be removed/i.test(description)) return undefined;
  const names = [...description.matchAll(POINTER)].flatMap(([, path = '']) => path.toLowerCase().split('.'));
  return source.parent?.children.find(
    (sibling) => sibling.next && typeof sibling.step === 'string' && names.includes(sibling.step.toLowerCase()),
  );
}

/** A sibling of any type whose name extends this one's, as `apiTokenRef` does `apiToken`. */
function extendedName(source: AlignedNode): AlignedNode | undefined {
  const stem = (node: AlignedNode): string => wordsOf(nameOf(node)).join(' ').replace(/s$/, '');
  const siblings = source.parent?.children.filter(({ next, step }) => next && typeof step === 'string') ?? [];
  // One that was already there counts only as a reference to the same value.
  const found = siblings.filter(
    (sibling) =>
      stem(sibling).startsWith(stem(source)) &&
      (!sibling.old || /^s? (secret )?(key )?(ref|secret|from)$/.test(stem(sibling).slice(stem(source).length))),
  );
  return found.length === 1 ? found[0] : undefined;
}

/** The one sibling object whose description names this field, as a reference to a secret lists the keys that it holds. */
function describedAsHolding(source: AlignedNode): AlignedNode | undefined {
  const name = nameOf(source);
  // A name of one word turns up in any prose.
  if (wordsOf(name).length < 2) return undefined;
  const found = source.parent?.children.filter(
    ({ next }) => next?.properties && next.description?.toLowerCase().split(/\W+/).includes(name.toLowerCase()),
  );
  return found?.length === 1 ? found[0] : undefined;
}

/** The only new sibling, where it has the type of the only one that went. */
function loneArrival(source: AlignedNode): AlignedNode | undefined {
  const swapped = source.parent?.children.filter(({ old, next }) => !old || !next) ?? [];
  const arrival = swapped.length === 2 ? swapped.find(({ next }) => next) : undefined;
  return arrival && typeLabel(arrival.next) === typeLabel(source.old) ? arrival : undefined;
}

/** Recognises where removed fields went. The result is keyed by the removed field's path. */
export function findSuccessors(changes: readonly FieldChange[]): Map<string, Successor> {
  const successors = new Map<string, Successor>();
  const removed = changes
    .filter((change) => change.kind === 'removed')
    .filter(({ node }) => typeof node.step === 'string');
  if (!removed.length) return successors;
  const targets = changes.flatMap(({ kind, node }) => {
    if (kind === 'added') return [...namedUnder(node)];
    return kind !== 'removed' && typeof node.step === 'string' ? [node] : [];
  });
  const candidates = removed.length * targets.length > MOST_PAIRS ? [] : targets;
  for (const { node, old } of removed) {
    const [best, second] = candidates
      .map((target) => ({ target, confidence: target.next ? confidenceOf(node, old, target, target.next) : 0 }))
      .filter(({ confidence }) => confidence > 0)
      .sort((a, b) => b.confidence - a.confidence);
    const clear = best && best.confidence - (second?.confidence ?? 0) > 0.02 ? best : undefined;
    const named = namedInDescription(node, old);
    const similar = clear?.target ?? extendedName(node) ?? describedAsHolding(node) ?? loneArrival(node);
    if (clear && clear.confidence >= MOVE - 0.02) successors.set(node.id, { ...clear, evidence: 'move' });
    else if (named) successors.set(node.id, { target: named, evidence: 'description', confidence: HINT });
    else if (similar) successors.set(node.id, { target: similar, evidence: 'likeness', confidence: HINT });
  }
  return withoutRivals(successors);
}

/** Two fields cannot both have moved to one place. */
function withoutRivals(successors: Map<string, Successor>): Map<string, Successor> {
  const moves = [...successors.values()].filter(({ evidence }) => evidence === 'move');
  const beaten = (move: Successor): boolean =>
    moves.some((rival) => rival !== move && rival.target === move.target && rival.confidence > move.confidence - 0.02);
  return new Map(
    [...successors].map(([path, found]) => [
      path,
      found.evidence === 'move' && beaten(found) ? { ...found, evidence: 'likeness' } : found,
    ]),
  );
}
