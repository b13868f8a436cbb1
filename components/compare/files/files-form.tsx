import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SampleFile } from '@/lib/crd/snapshot';
import { FileDrop } from '../../check/file-drop';
import { DraftControls } from '../../site/draft-controls';
import type { Draft } from '../../site/use-draft';
import { Button } from '../../ui/button';
import { Prose } from '../../ui/prose';
import { Notice } from '../../ui/states';
import { type FilePair, readBundle } from './bundle';

const EMPTY: SampleFile = { file: '', text: '' };

/** A text area lays out all its text at once, which takes seconds for the largest CRDs. */
const EDITABLE_LENGTH = 200_000;

interface PaneProps {
  label: string;
  value: SampleFile;
  onType: (value: SampleFile) => void;
  /** For whatever overwrites the text, which can be undone. */
  onReplace: (value: SampleFile) => void;
}

function Pane({ label, value, onType, onReplace }: PaneProps): ReactNode {
  const title = (
    <>
      {label} <span className="ml-1 font-mono font-normal text-muted text-xs">{value.file}</span>
    </>
  );
  const clear = value.text && (
    <Button variant="ghost" size="small" onClick={() => onReplace(EMPTY)}>
      Clear
    </Button>
  );
  return (
    <FileDrop
      title={title}
      actions={clear}
      onFiles={(files) =>
        onReplace({
          text: files.map(({ text }) => text).join('\n---\n'),
          file: files.length === 1 ? (files[0]?.file ?? '') : '',
        })
      }
    >
      {value.text.length > EDITABLE_LENGTH ? (
        <p className="flex h-48 items-center justify-center text-muted md:h-96">
          {value.text.split('\n').length.toLocaleString('en')} lines are ready to compare.
        </p>
      ) : (
        <textarea
          aria-label={label}
          value={value.text}
          onChange={(event) => onType({ ...value, text: event.target.value })}
          onPaste={(event) => {
            const text = event.clipboardData.getData('text');
            if (text.length <= EDITABLE_LENGTH) return;
            event.preventDefault();
            onReplace({ file: '', text });
          }}
          placeholder="Paste or drop CRDs or XRDs, as YAML or JSON"
          spellCheck={false}
          wrap="off"
          className="block h-48 w-full rounded-b-lg p-3 font-mono text-xs leading-5 -outline-offset-1 md:h-96"
        />
      )}
    </FileDrop>
  );
}

interface FilesFormProps {
  draft: Draft<FilePair>;
  error: Error | null;
  comparing: boolean;
  onCompare: (files: FilePair) => void;
}

export function FilesForm({ draft, error, comparing, onCompare }: FilesFormProps): ReactNode {
  const files = draft.value ?? { old: EMPTY, next: EMPTY };
  const { old, next } = files;
  const unlessEmpty = (pair: FilePair): FilePair | undefined => (pair.old.text || pair.next.text ? pair : undefined);
  const pane = (side: keyof FilePair, label: string): ReactNode => (
    <Pane
      label={label}
      value={files[side]}
      onType={(value) => draft.set(unlessEmpty({ ...files, [side]: value }))}
      onReplace={(value) => draft.replace(readBundle(value.text) ?? unlessEmpty({ ...files, [side]: value }))}
    />
  );
  return (
    <>
      {error && (
        <div role="alert" className="whitespace-pre-line">
          <Notice tone="breaking">
            <Prose text={error.message} />
          </Notice>
        </div>
      )}
      <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
        {pane('old', 'Old definitions')}
        {pane('next', 'New definitions')}
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <Button variant="primary" disabled={!old.text || !next.text || comparing} onClick={() => onCompare(files)}>
          {comparing ? 'Comparing…' : 'Compare'}
        </Button>
        <Button onClick={() => draft.set(unlessEmpty({ old: next, next: old }))} className="mr-auto">
          <ArrowLeftRight />
          Swap
        </Button>
        <DraftControls draft={draft} clear="Clear both" />
      </div>
    </>
  );
}
