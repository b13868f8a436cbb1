import { toDefinition, versionOf } from '../../crd/definition';
import type { Schema } from '../../crd/schema';
import type { SnapshotDefinition } from '../../crd/snapshot';
import { type AlignedNode, align } from '../../diff/align';
import type { CompareParams } from '../../history/links';
import type { Overview } from '../../report/overview';
import type { DefinitionPair } from '../../report/types';
import { type FieldView, viewOf } from './field-view';
import { type FoldLine, foldOf } from './lines';
import { type Marks, markFindings } from './marks';
import type { Side } from './parts';
import { freshFolding, hasField, type RowOptions, revealing, topRowFor, visibleRows } from './rows';
import type { Selection, TreeChoice } from './selection';

/** One side of a tree. Without `name`, the release lacks the definition. */
export interface Column {
  tag: string;
  name?: string;
  kind: string;
  version: string;
  /** Whether the release has that API version. */
  exists: boolean;
}

export type Columns = Record<Side, Column>;

export interface Tree {
  columns: Columns;
  root: AlignedNode;
  marks: Marks;
}

export function sidesOf({ from, to, apiVersions }: Overview, pair: DefinitionPair, tree: TreeChoice): Columns {
  const column = (side: Side, tag: string, version: string): Column => ({
    tag,
    name: pair[side]?.name,
    kind: pair[side]?.kind ?? pair.kind,
    version,
    exists: Boolean(pair[side]?.versions.some(({ name }) => name === version)),
  });
  return {
    old: column('old', from, tree.version),
    next: column('next', to, apiVersions?.to ?? tree.into ?? tree.version),
  };
}

/** Undefined where the side lacks the version. A version without a schema accepts anything. */
function schemaOf(definition: SnapshotDefinition | undefined, name: string): Schema | undefined {
  const version = versionOf(definition && toDefinition(definition.manifest), name);
  return version && (version.schema ?? { preserveUnknownFields: true });
}

export type Definitions = Partial<Record<Side, SnapshotDefinition>>;

export const alignVersions = ({ old, next }: Definitions, oldVersion: string, nextVersion: string): AlignedNode =>
  align(schemaOf(old, oldVersion), schemaOf(next, nextVersion));

export const marksOf = (root: AlignedNode, listed: Selection['listed']): Marks =>
  markFindings(
    listed.map(({ finding }) => finding),
    (path) => hasField(root, path),
  );

export function treeOf(columns: Columns, definitions: Definitions, { listed }: Selection): Tree {
  const root = alignVersions(definitions, columns.old.version, columns.next.version);
  return { columns, root, marks: marksOf(root, listed) };
}

/** The selected field, and the other end of its move. */
export function fieldsToShow({ departures, arrivals }: Marks, row: string | undefined): string[] {
  if (row === undefined) return [];
  const move = departures.get(row);
  return [row, ...(move && !move.crd ? [move.to] : []), ...(arrivals.get(row) ?? []).map(({ from }) => from)];
}

export const showOf = ({ all, severity, mine }: CompareParams): RowOptions['show'] =>
  all ? 'all' : severity || mine ? 'findings' : 'changes';

export function foldAdjective(show: RowOptions['show'], { reworded }: Marks): string {
  if (show === 'findings') return 'other';
  return reworded.size > 0 ? 'unchanged or reworded' : 'unchanged';
}

/** The rows around the selected one, which can be drawn without the schemas. */
export interface FirstRows {
  /** Those above the top row. They show only where `from` leaves room. */
  before: (FieldView | FoldLine)[];
  from: (FieldView | FoldLine)[];
  total: number;
  hasMoves: boolean;
}

const FIRST_ROWS = 20;

export function firstRowsOf(tree: Tree, { row: selected }: Selection, params: CompareParams): FirstRows {
  const { root, marks } = tree;
  const show = showOf(params);
  const folding = revealing(freshFolding(), ...fieldsToShow(marks, selected));
  const rows = visibleRows(root, { marks, folding, show, search: params.q ?? '' }, selected);
  const top = topRowFor(rows.findIndex(({ key }) => key === selected));
  const views = (start: number, end: number): FirstRows['from'] =>
    rows
      .slice(Math.max(0, start), end)
      .map((row) =>
        row.kind === 'fold' ? foldOf(row, foldAdjective(show, marks)) : viewOf(row, marks, row.key === selected),
      );
  return {
    before: views(Math.min(top, rows.length - FIRST_ROWS), top),
    from: views(top, top + FIRST_ROWS),
    total: rows.length,
    hasMoves: marks.arrivals.size > 0,
  };
}
