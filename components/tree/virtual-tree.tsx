'use client';

import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useCallback, useId, useRef, useState } from 'react';
import { foldOf } from '@/lib/formats/page/lines';
import { type FieldRow, type Row, topRowFor } from '@/lib/formats/page/rows';
import { Fold, rowClass, TREE_CLASS, TreeFooter } from './frame';
import { keyAction } from './keys';
import { type Arrival, useLanding } from './use-landing';

/** Where the rows are, for what is drawn over them. */
export interface RowPositions {
  topOf(index: number): number;
  inSight(index: number): boolean;
}

interface VirtualTreeProps extends Arrival {
  label: string;
  rows: readonly Row[];
  selected: string | undefined;
  onSelect: (path: string | undefined) => void;
  onToggle: (row: Row) => void;
  /** What the fields in a fold have in common, such as "unchanged". */
  folded?: string;
  /** What a screen reader says on reaching a row. */
  describe: (row: FieldRow) => string;
  overlay?: (positions: RowPositions) => ReactNode;
  className?: string;
  children: (row: FieldRow, state: { selected: boolean; active: boolean }) => ReactNode;
}

const ROW_HEIGHT = 29;

/** The rows of a tree, of which only those in sight are in the document. It owns scrolling and the keyboard. */
export function VirtualTree(props: VirtualTreeProps): ReactNode {
  const { rows, selected, visit, unasked, onSelect, onToggle } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState(selected);
  const active = Math.max(
    0,
    rows.findIndex((row) => row.key === cursor),
  );
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    // The active row stays in the document, since `aria-activedescendant` names it.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
      [active],
    ),
    initialOffset: () => topRowFor(active) * ROW_HEIGHT,
    overscan: 6,
    useFlushSync: false,
  });

  const stayPut = useLanding({ virtualizer, rows, selected, visit, unasked, onLand: setCursor });

  function toggle(row: Row): void {
    setCursor(row.kind === 'fold' ? row.paths[0] : row.key);
    onToggle(row);
  }

  function select(row: FieldRow): void {
    stayPut(row.key);
    setCursor(row.key);
    if (row.key !== selected && row.open === false) onToggle(row);
    onSelect(row.key === selected ? undefined : row.key);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[active];
    const plain = event.target === event.currentTarget && !event.altKey && !event.metaKey && !event.ctrlKey;
    const action = plain && keyAction(event.key, rows, active);
    if (!row || !action) return;
    event.preventDefault();
    if (action === 'toggle') toggle(row);
    else if (action !== 'select') {
      setCursor(rows[action.move]?.key);
      virtualizer.scrollToIndex(action.move);
    } else if (row.kind === 'field') select(row);
  }

  function onClick(event: MouseEvent): void {
    const target = event.target as HTMLElement;
    const row = rows[Number(target.closest<HTMLElement>('[data-index]')?.dataset.index)];
    if (!row || target.closest('a, button, [data-details]') || getSelection()?.toString()) return;
    if (row.kind === 'fold' || target.closest('[data-toggle]')) toggle(row);
    else select(row);
  }

  const items = virtualizer.getVirtualItems();
  const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
  const top = rows[startIndex];
  return (
    <>
      <div
        ref={scroller}
        role="tree"
        aria-label={props.label}
        aria-activedescendant={items.length ? `${id}${active}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
        className={clsx(TREE_CLASS, 'group/tree overflow-y-auto outline-none', props.className)}
      >
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, key, start }) => {
            const row = rows[index];
            if (!row) return null;
            return (
              <div
                key={key}
                id={`${id}${index}`}
                ref={virtualizer.measureElement}
                data-index={index}
                role="treeitem"
                tabIndex={-1}
                onFocus={(event) =>
                  event.target === event.currentTarget && scroller.current?.focus({ preventScroll: true })
                }
                aria-level={row.depth + 1}
                aria-expanded={row.kind === 'fold' ? false : row.open}
                aria-selected={row.key === selected}
                aria-label={row.kind === 'field' ? props.describe(row) : undefined}
                style={{ top: start }}
                className={clsx(
                  'absolute inset-x-0',
                  rowClass(row.key === selected),
                  index === active && 'group-focus-visible/tree:after:border-2',
                )}
              >
                {row.kind === 'field' ? (
                  props.children(row, { selected: row.key === selected, active: index === active })
                ) : (
                  <Fold fold={foldOf(row, props.folded ?? 'other')} />
                )}
              </div>
            );
          })}
          {props.overlay?.({
            topOf: (index) => virtualizer.measurementsCache[index]?.start ?? 0,
            inSight: (index) => index >= startIndex && index <= endIndex,
          })}
        </div>
      </div>
      <TreeFooter path={top?.kind === 'fold' ? top.paths[0] : top?.key} rows={rows.length} />
    </>
  );
}
