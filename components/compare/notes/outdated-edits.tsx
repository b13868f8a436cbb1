import { applyPatch, structuredPatch } from 'diff';
import { type ReactNode, useMemo, useState } from 'react';
import { DiffEditor } from '../../editor/diff-editor';
import type { Draft } from '../../site/use-draft';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/states';
import type { EditedNotes } from './use-notes-draft';

interface OutdatedEditsProps {
  draft: Draft<EditedNotes>;
  edited: EditedNotes;
  generated: string;
}

/** The new notes with the reader's edits made to them, or false where both changed the same lines. */
function carriedOver({ base, text }: EditedNotes, generated: string): string | false {
  const patch = structuredPatch('', '', base, text, '', '', { context: 1, timeout: 500 });
  return patch ? applyPatch(generated, patch) : false;
}

/** Says that the generated notes have changed under an edit, and lets the reader choose what to keep. */
export function OutdatedEdits({ draft, edited, generated }: OutdatedEditsProps): ReactNode {
  const [comparing, setComparing] = useState(false);
  const merged = useMemo(() => carriedOver(edited, generated), [edited, generated]);
  return (
    <div className="space-y-2 border-b p-3">
      <Notice tone="caution">
        <div className="flex flex-wrap items-center gap-2">
          <p role="status" className="mr-auto">
            The generated notes have changed since you edited them. You are looking at your version.
          </p>
          <Button size="small" aria-expanded={comparing} onClick={() => setComparing(!comparing)}>
            Show what changed
          </Button>
          {merged !== false && (
            <Button size="small" onClick={() => draft.replace({ base: generated, text: merged })}>
              Carry my edits over
            </Button>
          )}
          <Button size="small" onClick={() => draft.replace({ base: generated, text: edited.text })}>
            Keep my version
          </Button>
        </div>
      </Notice>
      {comparing && (
        <div className="h-72 overflow-hidden rounded-md border">
          <DiffEditor
            old={edited.base}
            next={generated}
            labels={{ old: 'The notes then', next: 'The notes now' }}
            split={false}
          />
        </div>
      )}
    </div>
  );
}
