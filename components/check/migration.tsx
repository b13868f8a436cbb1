import { Check, Hand } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { tallyOf } from '@/lib/migrate/summary';
import type { FixNote, FixOutcome } from '@/lib/migrate/types';
import { useComparison } from '../compare/context';
import { useLayout } from '../compare/layout-switch';
import { DiffEditor } from '../editor/diff-editor';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { DownloadButton } from '../ui/download-button';
import { Prose } from '../ui/prose';
import { Segmented } from '../ui/tabs';
import { FileTabs } from './file-tabs';
import { LongList } from './long-list';
import type { Checked } from './operations';
import { type Manifests, PASTED } from './use-manifests';

const FIRST_NOTES = 20;

interface NotesProps {
  title: string;
  icon: ReactNode;
  notes: FixNote[];
  named: boolean;
}

function Notes({ title, icon, notes, named }: NotesProps): ReactNode {
  if (notes.length === 0) return null;
  return (
    <div className="min-w-0 flex-1 basis-96">
      <h3 className="mb-1 flex items-center gap-2 font-semibold">
        {icon}
        {title}
      </h3>
      <ul aria-label={title} className="space-y-1 pl-6 wrap-anywhere">
        <LongList items={notes} first={FIRST_NOTES}>
          {({ file, line, name, message }) => (
            <li>
              <Prose text={message} />{' '}
              <span className="text-muted text-xs">
                {name}, {named ? `${file}:${line}` : `line ${line}`}
              </span>
            </li>
          )}
        </LongList>
      </ul>
    </div>
  );
}

function VersionChoice({ apiVersions, apiVersion }: Checked): ReactNode {
  const { query, update } = useComparison();
  if (apiVersions.length === 0) return null;
  // A report on two API versions is about leaving the first, so there staying is no choice.
  const stay = query.against ? [] : [{ value: '', label: 'Only if needed' }];
  return (
    <span className="flex min-w-0 items-center gap-2 text-muted text-xs">
      <span aria-hidden className="whitespace-nowrap">
        API version
      </span>
      <Segmented
        label="API version to migrate to"
        className="min-w-0 shrink! overflow-x-auto"
        value={apiVersion ?? ''}
        options={[...stay, ...apiVersions.map((name) => ({ value: name, label: name }))]}
        onChange={(name) => update({ migrate: name || undefined }, { replace: true })}
      />
    </span>
  );
}

function Changes({ changed, named }: { changed: FixOutcome['files']; named: boolean }): ReactNode {
  const split = useLayout() === 'split';
  const [chosen, setChosen] = useState<string>();
  const shown = changed.find(({ file }) => file === chosen) ?? changed[0];
  if (!shown) return null;
  return (
    <div className="border-t">
      {named && (
        <FileTabs
          label="Migrated files"
          files={changed.map(({ file }) => file)}
          shown={shown.file}
          onShow={setChosen}
        />
      )}
      <div className="h-80 overflow-hidden">
        <DiffEditor
          old={shown.original}
          next={shown.text}
          labels={{ old: 'Your manifests', next: 'Migrated manifests' }}
          split={split}
        />
      </div>
      <div className="flex justify-end gap-2 border-t px-3 py-2">
        <DownloadButton size="small" file={shown.file === PASTED ? 'migrated.yaml' : shown.file} text={shown.text} />
        <CopyButton size="small" label="Copy the result" text={shown.text} />
      </div>
    </div>
  );
}

function statusOf(fix: FixOutcome | undefined, edited: boolean): string {
  if (!fix) return 'Nothing has to change. Choose an API version to move to it now.';
  if (edited) return `Checked again: ${tallyOf(fix.check)}.`;
  return fix.manual.length ? 'None of this can be fixed mechanically.' : 'Nothing has to change.';
}

interface MigrationProps {
  checked: Checked;
  manifests: Manifests;
  /** Whether files were opened, so that a line needs its file's name. */
  named: boolean;
}

/** The manifests with the mechanical edits made, and what is left for a person. */
export function Migration({ checked, manifests, named }: MigrationProps): ReactNode {
  const { fix, outcome } = checked;
  if (!fix && !outcome.results.some(({ replacement }) => replacement)) return null;
  const changed = fix?.files.filter(({ original, text }) => text !== original) ?? [];
  // What was typed since the check would be lost.
  const current = changed.every(({ file, original }) =>
    manifests.files.some((typed) => typed.file === file && typed.text === original),
  );
  return (
    <section aria-label="Migration" className="card">
      <div className="card-header gap-x-2">
        <h2 className="font-semibold">Migration</h2>
        <p className="mr-auto text-muted">{statusOf(fix, changed.length > 0)}</p>
        <VersionChoice {...checked} />
        {changed.length > 0 && (
          <Button size="small" variant="primary" disabled={!current} onClick={() => manifests.put(changed)}>
            Apply to the editor
          </Button>
        )}
      </div>
      {fix && (
        <div className="flex flex-wrap gap-4 p-3 empty:hidden">
          <Notes title="Done for you" icon={<Check className="text-safe" />} notes={fix.applied} named={named} />
          <Notes title="Needs a person" icon={<Hand className="text-caution" />} notes={fix.manual} named={named} />
        </div>
      )}
      <Changes changed={changed} named={named} />
    </section>
  );
}
