import { Trash2, TriangleAlert, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import type { Draft } from './use-draft';

/** Says whether a draft is kept, and offers to clear it and to undo what a button did to it. */
export function DraftControls<T>({ draft, clear }: { draft: Draft<T>; clear: string }): ReactNode {
  return (
    <span className="flex flex-wrap items-center gap-1 text-muted text-xs">
      <span role="status" className="flex items-center gap-1.5 pr-1">
        {!draft.kept && <TriangleAlert className="size-3.5 text-caution" />}
        {draft.value !== undefined &&
          (draft.kept ? 'Kept in this browser' : 'This browser has no room to keep it, so a reload loses it')}
      </span>
      {draft.undo && (
        <Button size="small" onClick={draft.undo}>
          <Undo2 className="size-3.5" />
          Undo
        </Button>
      )}
      {draft.value !== undefined && (
        <Button size="small" variant="ghost" onClick={() => draft.replace(undefined)}>
          <Trash2 className="size-3.5" />
          {clear}
        </Button>
      )}
    </span>
  );
}
