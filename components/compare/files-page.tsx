'use client';

import { useMutation } from '@tanstack/react-query';
import { ArrowLeftRight, Lock, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SampleFile } from '@/lib/crd/snapshot';
import { links } from '@/lib/history/links';
import { useAnalyse } from '../check/analysis';
import { FileDrop } from '../check/file-drop';
import { useSite } from '../site/context';
import { Button } from '../ui/button';
import { Prose } from '../ui/prose';
import { Notice } from '../ui/states';
import { ComparisonView } from './comparison-view';
import { compareFiles } from './pasted-source';

const EMPTY: SampleFile = { file: '', text: '' };

/** A text area lays out all its text at once, which takes seconds for the largest CRDs. */
const EDITABLE_LENGTH = 200_000;

function Pane({
  label,
  value,
  onChange,
}: {
  label: string;
  value: SampleFile;
  onChange: (value: SampleFile) => void;
}): ReactNode {
  const title = (
    <>
      {label} <span className="ml-1 font-mono font-normal text-muted text-xs">{value.file}</span>
    </>
  );
  const clear = value.text && (
    <Button variant="ghost" size="small" onClick={() => onChange(EMPTY)}>
      Clear
    </Button>
  );
  return (
    <FileDrop
      title={title}
      actions={clear}
      onText={(text, names) => onChange({ text, file: names.length === 1 ? names.join() : '' })}
    >
      {value.text.length > EDITABLE_LENGTH ? (
        <p className="flex h-48 items-center justify-center text-muted md:h-96">
          {value.text.split('\n').length.toLocaleString('en')} lines are ready to compare.
        </p>
      ) : (
        <textarea
          aria-label={label}
          value={value.text}
          onChange={(event) => onChange({ ...value, text: event.target.value })}
          onPaste={(event) => {
            const text = event.clipboardData.getData('text');
            if (text.length <= EDITABLE_LENGTH) return;
            event.preventDefault();
            onChange({ file: '', text });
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

export function CompareFilesPage(): ReactNode {
  const { navigate } = useSite();
  const analyse = useAnalyse();
  const [old, setOld] = useState(EMPTY);
  const [next, setNext] = useState(EMPTY);
  const comparison = useMutation({ mutationFn: () => compareFiles(analyse, old, next) });

  function edit(): void {
    comparison.reset();
    navigate(links.compareFiles(), { replace: true });
  }

  function swap(): void {
    setOld(next);
    setNext(old);
  }

  return (
    <div className="page space-y-5 pt-5">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <h1 className={comparison.data ? 'font-semibold text-base' : 'w-full font-semibold text-2xl tracking-tight'}>
          Compare files
        </h1>
        {comparison.data && (
          <Button onClick={edit}>
            <Pencil />
            Change the files
          </Button>
        )}
        <p className="flex gap-1.5 text-muted">
          <Lock className="mt-0.5" />
          The files are compared in your browser and never sent anywhere.
        </p>
      </div>
      {comparison.data ? (
        <ComparisonView {...comparison.data} />
      ) : (
        <>
          <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
            <Pane label="Old definitions" value={old} onChange={setOld} />
            <Pane label="New definitions" value={next} onChange={setNext} />
          </div>
          {comparison.error && (
            <div role="alert" className="whitespace-pre-line">
              <Notice tone="breaking">
                <Prose text={comparison.error.message} />
              </Notice>
            </div>
          )}
          <div className="flex gap-2">
            <Button
              variant="primary"
              disabled={!old.text || !next.text || comparison.isPending}
              onClick={() => comparison.mutate()}
            >
              {comparison.isPending ? 'Comparing…' : 'Compare'}
            </Button>
            <Button onClick={swap}>
              <ArrowLeftRight />
              Swap
            </Button>
          </div>
        </>
      )}
    </div>
  );
}
