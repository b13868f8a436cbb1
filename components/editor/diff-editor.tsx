import type { editor } from 'monaco-editor';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Loading } from '../ui/states';
import { EDITOR_OPTIONS, type MonacoBundle, WithMonaco } from './with-monaco';

interface DiffEditorProps {
  old: string;
  next: string;
  labels: { old: string; next: string };
  split: boolean;
}

function MountedDiff({ monaco, old, next, labels, split }: DiffEditorProps & Pick<MonacoBundle, 'monaco'>): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [comparing, setComparing] = useState(true);
  useEffect(() => {
    if (!host.current) return;
    const diff = monaco.editor.createDiffEditor(host.current, {
      ...EDITOR_OPTIONS,
      readOnly: true,
      renderSideBySide: split,
      useInlineViewWhenSpaceIsLimited: false,
      compactMode: !split,
      renderGutterMenu: false,
      renderOverviewRuler: false,
      ignoreTrimWhitespace: false,
      hideUnchangedRegions: { enabled: true, contextLineCount: 4, minimumLineCount: 8 },
    });
    const models: editor.IDiffEditorModel = {
      original: monaco.editor.createModel(old, 'yaml'),
      modified: monaco.editor.createModel(next, 'yaml'),
    };
    const view = diff.createViewModel(models);
    setComparing(true);
    diff.onDidUpdateDiff(() => setComparing(false));
    diff.setModel(view);
    // Monaco forgets these when they are given at creation.
    const names: editor.IDiffEditorConstructionOptions = {
      originalAriaLabel: labels.old,
      modifiedAriaLabel: labels.next,
    };
    diff.updateOptions(names);
    return () => {
      diff.dispose();
      // The worker may still be comparing them, and fails if they are gone.
      view.waitForDiff().finally(() => {
        for (const part of [view, models.original, models.modified]) part.dispose();
      });
    };
  }, [monaco, old, next, labels.old, labels.next, split]);
  // Large files take seconds, during which the editor would show them as if nothing differed.
  return (
    <div className="relative h-full">
      <div ref={host} className="h-full" />
      {comparing && (
        <div className="absolute inset-0 z-10 bg-canvas">
          <Loading>Comparing the lines…</Loading>
        </div>
      )}
    </div>
  );
}

/** Two YAML texts, read-only, with what is unchanged folded away. It fills its parent. */
export function DiffEditor(props: DiffEditorProps): ReactNode {
  return <WithMonaco>{({ monaco }) => <MountedDiff monaco={monaco} {...props} />}</WithMonaco>;
}
