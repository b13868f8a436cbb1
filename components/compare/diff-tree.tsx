import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { AlignedNode } from '@/lib/diff/align';
import type { Layout, PageSelection } from '@/lib/history/links';
import type { Finding } from '@/lib/rules/finding';
import { markFindings, ROOT, rowOf } from '../tree/marks';
import type { Side } from '../tree/parts';
import { hasField, visibleRows } from '../tree/rows';
import { MissingField, NoMatch, TreeToolbar } from '../tree/tree-toolbar';
import { useFolding } from '../tree/use-folding';
import { useShortcuts } from '../tree/use-shortcuts';
import { VirtualTree } from '../tree/virtual-tree';
import { Button } from '../ui/button';
import { useComparison } from './context';
import { DiffRow, describeRow } from './diff-row';
import { KeyboardHelp } from './keyboard-help';
import { LayoutSwitch, useLayout } from './layout-switch';

export type Columns = Record<Side, { tag: string; version: string; kind: string }>;

interface DiffTreeProps {
  root: AlignedNode;
  findings: readonly Finding[];
  place: PageSelection;
  columns: Columns;
  onStep: (direction: 1 | -1) => void;
}

function ColumnHeads({ root, columns, layout }: { root: AlignedNode; columns: Columns; layout: Layout }): ReactNode {
  return (
    <div className={clsx('border-b text-xs', layout === 'split' ? 'grid grid-cols-2 divide-x' : 'flex flex-wrap')}>
      {(['old', 'next'] as const).map((side) => (
        <p key={side} className="truncate px-3 py-1.5 font-mono text-muted">
          {side === 'old' ? '−' : '+'} <span className="font-semibold text-fg">{columns[side].tag}</span>{' '}
          {root[side] ? columns[side].version : `has no ${columns[side].version}`}
        </p>
      ))}
    </div>
  );
}

function TreeControls({ onStep }: Pick<DiffTreeProps, 'onStep'>): ReactNode {
  const { params, update } = useComparison();
  useShortcuts({ n: () => onStep(1), j: () => onStep(1), p: () => onStep(-1), k: () => onStep(-1) });
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label="Previous change"
        title="Previous change (p)"
        onClick={() => onStep(-1)}
      >
        <ArrowUp />
      </Button>
      <Button variant="ghost" size="icon" aria-label="Next change" title="Next change (n)" onClick={() => onStep(1)}>
        <ArrowDown />
      </Button>
      <label className="flex h-8 items-center gap-1.5 pr-2 text-xs max-md:mr-auto md:ml-auto">
        <input
          type="checkbox"
          checked={Boolean(params.all)}
          onChange={(event) => update({ all: event.target.checked })}
          className="accent-primary"
        />
        Unchanged fields
      </label>
      <LayoutSwitch />
      <KeyboardHelp />
    </>
  );
}

/** Two schemas as one tree whose rows line up, with the findings on their fields. */
export function DiffTree({ root, findings, place, columns, onStep }: DiffTreeProps): ReactNode {
  const { params, update, drafts } = useComparison();
  const layout = useLayout();
  const selected = rowOf(params.path);
  const search = params.q ?? '';
  const show = params.all ? 'all' : params.severity || (drafts.narrowed && drafts.affecting) ? 'findings' : 'changes';
  const [folding, { toggle, reset }] = useFolding(selected, search);
  const marks = useMemo(() => markFindings(findings, (path) => hasField(root, path)), [findings, root]);
  const rows = useMemo(
    () => visibleRows(root, { marks, folding, show, search }, selected),
    [root, marks, folding, show, search, selected],
  );
  const onSearch = (q: string): void => update({ q }, { replace: true });
  return (
    <>
      <TreeToolbar search={search} onSearch={onSearch} reset={reset}>
        <TreeControls onStep={onStep} />
      </TreeToolbar>
      {selected && !hasField(root, selected) && <MissingField path={selected} />}
      <ColumnHeads root={root} columns={columns} layout={layout} />
      {rows.length === 0 ? (
        <NoMatch search={search} onClear={() => onSearch('')} />
      ) : (
        <VirtualTree
          label={`Changes to ${columns.next.kind}`}
          rows={rows}
          selected={selected}
          onSelect={(path) => update({ ...place, path: path === '' ? ROOT : path, finding: undefined })}
          onToggle={toggle}
          folded={show === 'findings' ? 'other' : 'unchanged'}
          describe={(row) => describeRow(row, marks)}
        >
          {(row, state) => (
            <DiffRow row={row} marks={marks} place={place} columns={columns} layout={layout} {...state} />
          )}
        </VirtualTree>
      )}
    </>
  );
}
