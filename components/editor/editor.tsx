import type { editor } from 'monaco-editor';
import type { JSONSchema } from 'monaco-yaml';
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from 'react';
import { EDITOR_OPTIONS, type MonacoBundle, WithMonaco } from './with-monaco';

export interface Marker {
  line: number;
  level: 'Error' | 'Warning' | 'Info';
  message: string;
}

export interface EditorHandle {
  goToLine(line: number): void;
}

interface EditorProps {
  /** Unique on the page. Its extension chooses the language. */
  file: string;
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  markers?: readonly Marker[];
  /** For completion and hover. */
  schema?: JSONSchema;
  ref?: Ref<EditorHandle>;
}

const WAY_OUT = 'Escape, then Tab, leaves the editor.';

function markerData({ monaco }: MonacoBundle, model: editor.ITextModel, marker: Marker): editor.IMarkerData {
  const line = Math.min(Math.max(marker.line, 1), model.getLineCount());
  return {
    severity: monaco.MarkerSeverity[marker.level],
    message: marker.message,
    startLineNumber: line,
    endLineNumber: line,
    startColumn: model.getLineFirstNonWhitespaceColumn(line),
    endColumn: model.getLineMaxColumn(line),
  };
}

function MountedEditor({ bundle, ref, ...props }: EditorProps & { bundle: MonacoBundle }): ReactNode {
  const { file, label, placeholder, value, markers, schema } = props;
  const host = useRef<HTMLDivElement>(null);
  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  /** What was typed and is still on its way back as `value`, which must not undo later typing. */
  const typed = useRef(new Set<string>());
  const changed = useEffectEvent((text: string) => {
    typed.current.add(text);
    props.onChange(text);
  });
  const initial = useEffectEvent(() => value);

  useEffect(() => {
    if (!host.current) return;
    const { editor: editors, Uri } = bundle.monaco;
    const model = editors.createModel(initial(), undefined, Uri.file(file));
    model.updateOptions({
      tabSize: 2,
      insertSpaces: true,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    const created = editors.create(host.current, {
      ...EDITOR_OPTIONS,
      model,
      placeholder,
      ariaLabel: `${label}. ${WAY_OUT}`,
      wordBasedSuggestions: 'off',
      quickSuggestions: { other: true, strings: true },
    });
    model.onDidChangeContent((event) => event.isFlush || changed(model.getValue()));
    // Tab indents, except straight after Escape.
    created.onKeyDown(({ browserEvent: { key } }) => {
      if (key !== 'Tab' && key !== 'Shift') created.updateOptions({ tabFocusMode: key === 'Escape' });
    });
    created.onDidBlurEditorText(() => created.updateOptions({ tabFocusMode: false }));
    setInstance(created);
    return () => {
      created.dispose();
      model.dispose();
    };
  }, [bundle, file, label, placeholder]);

  useEffect(() => {
    if (instance?.getValue() === value) typed.current.clear();
    else if (!typed.current.has(value)) instance?.setValue(value);
  }, [instance, value]);

  useEffect(() => {
    const model = instance?.getModel();
    if (model)
      bundle.monaco.editor.setModelMarkers(
        model,
        'crdlog',
        (markers ?? []).map((marker) => markerData(bundle, model, marker)),
      );
  }, [bundle, instance, markers]);

  useEffect(() => {
    if (schema) bundle.setYamlSchema(file, schema);
  }, [bundle, file, schema]);

  useImperativeHandle(ref, () => ({
    goToLine(lineNumber) {
      instance?.setPosition({ lineNumber, column: 1 });
      instance?.revealLineInCenter(lineNumber);
      instance?.focus();
    },
  }));

  return (
    <div className="group/editor relative h-full">
      <div ref={host} className="h-full" />
      <p className="pointer-events-none absolute right-4 bottom-1.5 hidden rounded border bg-subtle px-1.5 text-muted text-xs leading-5 pointer-fine:group-focus-within/editor:block">
        {WAY_OUT}
      </p>
    </div>
  );
}

/** A text editor that fills its parent. */
export function Editor(props: EditorProps): ReactNode {
  return <WithMonaco>{(bundle) => <MountedEditor bundle={bundle} {...props} />}</WithMonaco>;
}
