import { isWithin, parsePath } from '../../crd/path';
import type { AlignedNode } from '../align';
import type { FieldChange } from '../fields';
import { agreeOnSharedTypes } from './agree';
import { formOf, isManual } from './form';
import { Matching } from './matching';
import { matchesAbroad } from './other-kinds';
import { Places } from './places';
import { nameOf, nodeAt } from './tree';
import type { GivenSuccessor, Match, OtherKind, Successor } from './types';

export interface Surroundings {
  /** The definition's own name in the new release. */
  crd?: string;
  given?: readonly GivenSuccessor[];
  /** Asked only for fields that have no place in their own kind. */
  kinds?: () => readonly OtherKind[];
}

export const toSuccessor = ({ source, to, crd, certain, conversion }: Match): Successor => ({
  from: source.id,
  to,
  ...(crd && { crd }),
  certain,
  ...(conversion && { conversion }),
});

/** Of the configured renames, those of the fields of a definition that has these names. */
export const givenFor = (
  renames: readonly (GivenSuccessor & { toCrd?: string })[],
  names: readonly string[],
): GivenSuccessor[] =>
  renames
    .filter(({ crd }) => crd !== undefined && names.includes(crd))
    .map(({ from, to, toCrd, conversion }) => ({ from, to, crd: toCrd, conversion }));

/** The change that a field is, or lies in. */
function ownerOf(node: AlignedNode | undefined, owners: ReadonlySet<string>): string | undefined {
  return !node || owners.has(node.id) ? node?.id : ownerOf(node.parent, owners);
}

function configured(root: AlignedNode, { from, to, crd, conversion }: GivenSuccessor): Match[] {
  const [source, target] = [nodeAt(root, parsePath(from)), crd ? undefined : nodeAt(root, parsePath(to))];
  if (!source?.old || !(crd || target?.next)) return [];
  const form =
    target?.next && formOf({ name: nameOf(source), schema: source.old }, { name: nameOf(target), schema: target.next });
  const evident = form?.exact || (form && isManual(form)) ? form.conversion : undefined;
  return [{ source, to, target, crd, certain: true, conversion: conversion ?? evident, basis: 'configured', score: 1 }];
}

const mayChangeForm = ({ kind, node }: FieldChange): boolean =>
  kind === 'replaced' ||
  (kind === 'edited' &&
    (node.edits.includes('enum') || Boolean(node.old?.additionalProperties && node.next?.properties)));

/**
 * Where the values of removed and reshaped fields go, by the path of each such change. A change's own successors come
 * first, best first, and then those of fields under it.
 */
export function findSuccessors(
  root: AlignedNode,
  changes: readonly FieldChange[],
  { crd = '', given = [], kinds }: Surroundings = {},
): Map<string, Match[]> {
  // A change may hold a stand-in for the tree's own node, and places are told apart by identity.
  const nodesOf = (test: (change: FieldChange) => boolean): AlignedNode[] =>
    changes.filter(test).flatMap(({ node }) => nodeAt(root, node.path) ?? []);
  const removed = nodesOf(({ kind, node }) => kind === 'removed' && typeof node.step === 'string');
  const reshaped = nodesOf(mayChangeForm);
  const byChange = new Map<string, Match[]>();
  if (removed.length + reshaped.length === 0) return byChange;
  const owners = new Set([...removed, ...reshaped].map(({ id }) => id));
  const arrivals = nodesOf(({ kind }) => kind === 'added' || kind === 'replaced');
  const matching = new Matching(new Places(arrivals));
  for (const match of given.flatMap((rename) => configured(root, rename)))
    if (ownerOf(match.source, owners) !== undefined) matching.take(match);
  for (const node of reshaped) matching.keep(node, node);
  matching.run(
    removed.flatMap((node) => (node.parent ? { node, home: node.parent, lostParents: [], trusted: true } : [])),
  );
  const { matches, unplaced } = matching;
  agreeOnSharedTypes(removed, matches);

  const holdsMatch = new Set([...matches.keys()].map((source) => ownerOf(source, owners)));
  const homeless = unplaced.filter(
    ({ node }) => owners.has(node.id) && !holdsMatch.has(node.id) && !isWithin(node.id, 'status'),
  );
  for (const match of kinds && homeless.length ? matchesAbroad(homeless, kinds(), crd) : [])
    matches.set(match.source, [match]);

  for (const match of [...matches.values()].flat().sort((a, b) => a.source.path.length - b.source.path.length)) {
    const owner = ownerOf(match.source, owners) ?? '';
    if (!byChange.get(owner)?.push(match)) byChange.set(owner, [match]);
  }
  return byChange;
}
