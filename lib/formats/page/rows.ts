import { parsePath } from '../../crd/path';
import { schemaAt } from '../../crd/schema';
import type { AlignedNode } from '../../diff/align';
import { lineageOf, type Marks } from './marks';
import { constraintsOf } from './parts';

export interface FieldRow {
  kind: 'field';
  key: string;
  depth: number;
  node: AlignedNode;
  /** Undefined for a field that has none under it. */
  open?: boolean;
}

/** A run of fields that have nothing to show. */
export interface FoldRow {
  kind: 'fold';
  key: string;
  depth: number;
  paths: string[];
}

export type Row = FieldRow | FoldRow;

/** What the reader has opened and closed. */
export interface Folding {
  /** What applies to a field that is not in `toggled`. */
  base: 'changes' | 'expanded' | 'collapsed';
  toggled: ReadonlyMap<string, boolean>;
  /** Paths that are shown though they would fold away. */
  revealed: ReadonlySet<string>;
}

export interface RowOptions {
  marks: Marks;
  folding: Folding;
  /** Which fields stay in sight: all of them, those that differ, or those that have findings. */
  show: 'all' | 'changes' | 'findings';
  search: string;
}

/** The paths of the fields that match, and of all above them. Text that looks like a path matches whole paths. */
export function searchTree(root: AlignedNode, search: string): Set<string> {
  const text = search.toLowerCase().replace(/\[\d*\]/g, '');
  const found = new Set<string>();
  const matches = (node: AlignedNode): boolean => {
    if (typeof node.step !== 'string') return false;
    if (!text.includes('.')) return node.step.toLowerCase().includes(text);
    const path = node.path
      .filter((step) => typeof step === 'string')
      .join('.')
      .toLowerCase();
    return path.includes(text, Math.max(0, path.length - node.step.length - text.length + 1));
  };
  const visit = (node: AlignedNode): boolean => {
    const hit = node.children.filter(visit).length > 0 || matches(node);
    if (hit) found.add(node.id);
    return hit;
  };
  visit(root);
  return found;
}

export const hasField = (root: AlignedNode, path: string): boolean =>
  [root.old, root.next].some((schema) => schemaAt(schema, parsePath(path)));

export const freshFolding = (base: Folding['base'] = 'changes'): Folding => ({
  base,
  toggled: new Map(),
  revealed: new Set(),
});

/** Opens the way down to some fields. */
export function revealing(folding: Folding, ...paths: string[]): Folding {
  const lineages = paths.map(lineageOf);
  const above = lineages.flatMap((lineage) => lineage.slice(0, -1));
  return {
    ...folding,
    toggled: new Map([...folding.toggled, ...above.map((path) => [path, true] as const)]),
    revealed: new Set([...folding.revealed, ...lineages.flat()]),
  };
}

/** The row to have at the top so that the one at `index` is in sight, with a little of what leads to it. */
export const topRowFor = (index: number): number => (index <= 4 ? 0 : index - 2);

/** The rows in sight, top to bottom. */
export function visibleRows(root: AlignedNode, options: RowOptions, selected?: string): Row[] {
  const { marks, folding, show, search } = options;
  const found = search ? searchTree(root, search) : undefined;
  const isWorthOpening = ({ id }: AlignedNode): boolean => marks.notable?.has(id) ?? true;
  const rows: Row[] = [];

  function standsOut(node: AlignedNode): boolean {
    if (found) return found.has(node.id);
    if (marks.reworded.has(node.id)) return false;
    if (marks.marked.has(node.id)) return true;
    // All under an added or removed field goes with it, so only the topmost counts as a change.
    return show !== 'findings' && !node.same && Boolean(node.parent?.old && node.parent.next);
  }

  /** A list's items and a map's values need no row of their own while there is nothing to say about them. */
  const isImplied = (node: AlignedNode): boolean =>
    typeof node.step !== 'string' &&
    node.id !== selected &&
    node.state === (node.parent?.state === 'changed' ? 'same' : node.parent?.state) &&
    !marks.at.has(node.id) &&
    !marks.arrivals.has(node.id) &&
    !marks.departures.has(node.id) &&
    constraintsOf(node).length === 0;

  const fieldsUnder = (node: AlignedNode): AlignedNode[] =>
    node.children.flatMap((child) => (isImplied(child) ? fieldsUnder(child) : child));

  function addField(node: AlignedNode, depth: number): void {
    const children = fieldsUnder(node);
    const eventful = children.some(standsOut);
    const leading = depth === 0 || (node.id === 'spec' && !found && (show === 'all' || !root.old || !root.next));
    const byDefault =
      folding.base === 'changes'
        ? leading || children.some((child) => standsOut(child) && (found || isWorthOpening(child)))
        : folding.base === 'expanded' || depth === 0;
    const open = children.length ? (folding.toggled.get(node.id) ?? byDefault) : undefined;
    rows.push({ kind: 'field', key: node.id, depth, node, open });
    if (!open) return;
    const folds = eventful && (found || (show !== 'all' && folding.base !== 'expanded'));
    for (const child of children) {
      if (!folds || standsOut(child) || folding.revealed.has(child.id)) addField(child, depth + 1);
      else if (!found) addFolded(child.id, depth + 1);
    }
  }

  function addFolded(path: string, depth: number): void {
    const last = rows.at(-1);
    if (last?.kind === 'fold' && last.depth === depth) last.paths.push(path);
    else rows.push({ kind: 'fold', key: ` ${path}`, depth, paths: [path] });
  }

  if (found?.size !== 0) addField(root, 0);
  return rows;
}
