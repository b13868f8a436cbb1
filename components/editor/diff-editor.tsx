import type { editor } from 'monaco-editor';
import { type ReactNode, useEffect, useRef } from 'react';
import { EDITOR_OPTIONS, type MonacoBundle, WithMonaco } from './with-monaco';

interface DiffEditorProps {
  old: string;
  next: string;
  labels: { old: string; next: string };
  split: boolean;
}

function MountedDiff({ monaco, old, next, labels, split }: DiffEditorProps & Pick<MonacoBundle, 'monaco'>): ReactNode {
  const host = useRef<HTMLDivElement>(null);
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
  return <div ref={host} className="h-full" />;
}

/** Two YAML texts, read-only, with what is unchanged folded away. It fills its parent. */
export function DiffEditor(props: DiffEditorProps): ReactNode {
  return <WithMonaco>{({ monaco }) => <MountedDiff monaco={monaco} {...props} />}</WithMonaco>;
}
