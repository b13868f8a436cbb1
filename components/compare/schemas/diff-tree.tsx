import clsx from 'clsx';
import { memo, type ReactNode, useMemo } from 'react';
import type { AlignedNode } from '@/lib/diff/align';
import { describeRow, viewOf } from '@/lib/formats/page/field-view';
import type { Marks } from '@/lib/formats/page/marks';
import { type FieldRow, type Folding, hasField, visibleRows } from '@/lib/formats/page/rows';
import { CLOSED } from '@/lib/formats/page/selection';
import { foldAdjective, showOf } from '@/lib/formats/page/tree';
import { MissingField, NoMatch } from '../../tree/tree-toolbar';
import type { FoldingActions } from '../../tree/use-folding';
import { VirtualTree } from '../../tree/virtual-tree';
import { useComparison } from '../context';
import { FILL_CLASS, gutterClass, useScene } from './context';
import { DiffRow } from './diff-row';
import { MoveLines } from './move-lines';

interface LiveRowProps {
  row: FieldRow;
  marks: Marks;
  selected: boolean;
  active: boolean;
}

/** Memoised, so that scrolling draws only the rows that come into sight. */
const LiveRow = memo(function LiveRow({ row, marks, selected, active }: LiveRowProps): ReactNode {
  return <DiffRow view={viewOf(row, marks, selected)} active={active} />;
});

interface DiffTreeProps {
  root: AlignedNode;
  marks: Marks;
  folding: Folding;
  onToggle: FoldingActions['toggle'];
}

/** Two schemas as one tree whose rows line up, with the findings on their fields. */
export function DiffTree({ root, marks, folding, onToggle }: DiffTreeProps): ReactNode {
  const { params, update, visit } = useComparison();
  const { selection, columns, placeAt } = useScene();
  const selected = selection.row;
  const search = params.q ?? '';
  const show = showOf(params);
  const rows = useMemo(
    () => visibleRows(root, { marks, folding, show, search }, selected),
    [root, marks, folding, show, search, selected],
  );
  // Picking the selected row again closes its details, or opens them.
  const onSelect = (path: string | undefined): void =>
    update({
      ...placeAt(path ?? selected ?? ''),
      q: params.q,
      finding: path === undefined && !selection.closed ? CLOSED : undefined,
    });
  if (rows.length === 0) return <NoMatch search={search} onClear={() => update({ q: undefined }, { replace: true })} />;
  return (
    <>
      {selected && !hasField(root, selected) && <MissingField path={selected} />}
      <VirtualTree
        label={`Changes to ${columns.next.kind}`}
        rows={rows}
        selected={selected}
        visit={visit}
        unasked={selection.unasked}
        onSelect={onSelect}
        onToggle={onToggle}
        folded={foldAdjective(show, marks)}
        describe={(row) => describeRow(row, marks)}
        overlay={(positions) => <MoveLines rows={rows} marks={marks} {...positions} />}
        className={clsx(FILL_CLASS, gutterClass(marks.arrivals.size > 0))}
      >
        {(row, state) => (
          <LiveRow row={row} marks={marks} active={state.active} selected={state.selected && !selection.closed} />
        )}
      </VirtualTree>
    </>
  );
}
