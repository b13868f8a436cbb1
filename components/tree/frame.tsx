import clsx from 'clsx';
import { UnfoldVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '@/lib/base/prose';
import type { FoldLine } from '@/lib/formats/page/lines';
import { indentOf } from './field-cell';

export const TREE_CLASS = 'max-h-[max(20rem,100dvh-12rem)] overflow-x-hidden [--indent:0.625rem] md:[--indent:1rem]';

export const rowClass = (selected: boolean): string =>
  clsx(
    'group/row border-line-soft border-b after:pointer-events-none after:absolute after:inset-0 after:border-accent',
    selected && 'after:border-l-3',
  );

export function Fold({ fold }: { fold: FoldLine }): ReactNode {
  return (
    <div
      style={indentOf(fold.depth)}
      className="flex h-7 cursor-pointer items-center gap-1.5 bg-subtle text-muted text-xs hover:bg-accent-soft hover:text-accent"
    >
      <UnfoldVertical className="ml-1 size-3.5" />
      <span className="shrink-0">{fold.count}</span>
      <span className="max-w-[35%] truncate pl-1 font-mono max-md:hidden">{fold.names}</span>
    </div>
  );
}

/** Gives the path of the top row, whose parents have scrolled away far down a deep tree. */
export function TreeFooter({ path, rows }: { path?: string; rows: number }): ReactNode {
  return (
    <p className="-mt-px flex h-7 shrink-0 items-center justify-between gap-4 rounded-b-[7px] border-t bg-subtle px-3 text-muted text-xs">
      <span className="truncate font-mono">{path}</span>
      <span className="shrink-0 tabular-nums">{counted(rows, 'row')}</span>
    </p>
  );
}
