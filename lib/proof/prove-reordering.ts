import type { AlignedNode } from '../diff/align';
import { confirm } from './confirm';
import { optionalSearch } from './effort';
import { Generator } from './search/generator';
import { noHints } from './search/hints';
import { pairAt } from './site';
import type { EditedField, Proof } from './types';

const isWatched = (node: AlignedNode | undefined): boolean =>
  node !== undefined &&
  (node.next?.validations?.some(({ rule }) => rule.includes('oldSelf')) || isWatched(node.parent));

/** CEL ignores the order of a set or a keyed list, but not of a plain one, so an immutable list may no longer be reordered. */
export const proveReordering = optionalSearch((site: EditedField): Proof | undefined => {
  if (!isWatched(site.node)) return undefined;
  const value = new Generator().draft(pairAt(site), noHints(), 'array', false, undefined, 2);
  if (!Array.isArray(value)) return undefined;
  return confirm(site, [{ value, update: value.toReversed() }], ({ rule }) => rule?.includes('oldSelf') ?? false);
});
