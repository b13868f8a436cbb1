import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { FirstRows } from '@/lib/formats/page/tree';
import type { Layout } from '@/lib/history/links';
import { Fold, rowClass, TREE_CLASS, TreeFooter } from '../../tree/frame';
import { useComparison } from '../context';
import { FILL_CLASS, gutterClass, SceneContext, useScene } from './context';
import { DiffRow } from './diff-row';

const ROWS_ON_A_PHONE = 6;
/** On most screens the later rows lie below the edge, where laying them out would only delay the first paint. */
const DRAWN_IF_SEEN = '[contain-intrinsic-height:auto_4rem] [content-visibility:auto]';

function Rows({ rows, inSight = rows.length }: { rows: FirstRows['from']; inSight?: number }): ReactNode {
  const { selection } = useScene();
  return rows.map((row, index) => (
    <div
      key={row.key}
      role="treeitem"
      tabIndex={-1}
      aria-level={row.depth + 1}
      aria-selected={row.key === selection.row}
      aria-label={row.kind === 'field' ? row.label : undefined}
      className={clsx('relative shrink-0', rowClass(row.key === selection.row), index >= inSight && DRAWN_IF_SEEN)}
    >
      {row.kind === 'field' ? <DiffRow view={row} /> : <Fold fold={row} />}
    </div>
  ));
}

function StillTree({ rows, layout, className }: { rows: FirstRows; layout: Layout; className?: string }): ReactNode {
  const scene = useScene();
  return (
    <SceneContext value={{ ...scene, layout }}>
      <div
        role="tree"
        aria-busy
        aria-label={`Changes to ${scene.columns.next.kind}`}
        className={clsx(
          TREE_CLASS,
          FILL_CLASS,
          gutterClass(rows.hasMoves),
          'flex flex-col overflow-y-hidden',
          className,
        )}
      >
        {/* A tree cannot scroll past its end, so these take whatever room the others leave. */}
        <div className="flex min-h-0 flex-col justify-end overflow-hidden">
          <Rows rows={rows.before} />
        </div>
        <Rows rows={rows.from} inSight={ROWS_ON_A_PHONE} />
      </div>
    </SceneContext>
  );
}

/** The rows that came with the page, where the tree will have them once its schemas have loaded. */
export function FirstRowsView({ rows }: { rows: FirstRows }): ReactNode {
  const { layout } = useComparison().params;
  const few = { ...rows, before: [], from: rows.from.slice(0, ROWS_ON_A_PHONE) };
  return (
    <>
      {/* The server does not know the screen's width, which chooses the layout. */}
      <StillTree rows={rows} layout={layout ?? 'split'} className={layout ? undefined : 'max-md:hidden'} />
      {!layout && <StillTree rows={few} layout="unified" className="md:hidden" />}
      <TreeFooter rows={rows.total} />
    </>
  );
}
