'use client';

import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { UnfoldVertical } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useCallback, useId, useRef, useState } from 'react';
import { counted } from '@/lib/base/prose';
import { fieldName, parsePath } from '@/lib/crd/path';
import { indentOf } from './field-cell';
import { keyAction } from './keys';
import type { FieldRow, FoldRow, Row } from './rows';
import { useLanding } from './use-landing';

interface VirtualTreeProps {
  label: string;
  rows: readonly Row[];
  selected: string | undefined;
  onSelect: (path: string | undefined) => void;
  onToggle: (row: Row) => void;
  /** What the fields in a fold have in common, such as "unchanged". */
  folded?: string;
  /** What a screen reader says on reaching a row. */
  describe: (row: FieldRow) => string;
  children: (row: FieldRow, state: { selected: boolean; active: boolean }) => ReactNode;
}

const ROW_HEIGHT = 29;

function Fold({ row, adjective }: { row: FoldRow; adjective: string }): ReactNode {
  const names = row.paths.slice(0, 4).map((path) => fieldName(parsePath(path)));
  return (
    <div
      style={indentOf(row.depth)}
      className="flex h-7 cursor-pointer items-center gap-1.5 bg-subtle text-muted text-xs hover:bg-accent-soft hover:text-accent"
    >
      <UnfoldVertical className="ml-1 size-3.5" />
      <span className="shrink-0">{counted(row.paths.length, `${adjective} field`)}</span>
      <span className="truncate pr-3 pl-1 font-mono max-md:hidden">
        {names.join(', ')}
        {row.paths.length > names.length && ', …'}
      </span>
    </div>
  );
}

/** The rows of a tree, of which only those in sight are in the document. It owns scrolling and the keyboard. */
export function VirtualTree(props: VirtualTreeProps): ReactNode {
  const { rows, selected, onSelect, onToggle } = props;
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
    overscan: 6,
    useFlushSync: false,
  });

  const stayPut = useLanding({ virtualizer, rows, selected, onLand: setCursor });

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
  const top = rows[virtualizer.range?.startIndex ?? 0];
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
        className="group/tree max-h-[max(20rem,100dvh-12rem)] overflow-y-auto overflow-x-hidden outline-none [--indent:0.625rem] md:[--indent:1rem]"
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
                  'group/row absolute inset-x-0 border-line-soft border-b after:pointer-events-none after:absolute after:inset-0 after:border-accent',
                  row.key === selected && 'after:border-l-3',
                  index === active && 'group-focus-visible/tree:after:border-2',
                )}
              >
                {row.kind === 'field' ? (
                  props.children(row, { selected: row.key === selected, active: index === active })
                ) : (
                  <Fold row={row} adjective={props.folded ?? 'other'} />
                )}
              </div>
            );
          })}
        </div>
      </div>
      {/* Far down a deep tree, the parents of the rows in sight have scrolled away. */}
      <p className="-mt-px flex h-7 items-center justify-between gap-4 rounded-b-[7px] border-t bg-subtle px-3 text-muted text-xs">
        <span className="truncate font-mono">{top?.kind === 'fold' ? top.paths[0] : top?.key}</span>
        <span className="shrink-0 tabular-nums">{counted(rows.length, 'row')}</span>
      </p>
    </>
  );
}
