import { Check, Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '@/lib/base/prose';
import type { FixNote, FixOutcome } from '@/lib/migrate/types';
import { useLayout } from '../compare/layout-switch';
import { DiffEditor } from '../editor/diff-editor';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { DownloadButton } from '../ui/download-button';
import { Prose } from '../ui/prose';
import { useManifests } from './use-manifests';

const MAX_NOTES = 20;

function Notes({ title, icon, notes }: { title: string; icon: ReactNode; notes: FixNote[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <div className="min-w-0 flex-1 basis-96">
      <h3 className="mb-1 flex items-center gap-2 font-semibold">
        {icon}
        {title}
      </h3>
      <ul className="space-y-1 pl-6 wrap-anywhere">
        {Array.from(notes.slice(0, MAX_NOTES).entries(), ([index, { line, name, message }]) => (
          <li key={index}>
            <Prose text={message} />{' '}
            <span className="text-muted text-xs">
              {name}, line {line}
            </span>
          </li>
        ))}
        {notes.length > MAX_NOTES && <li className="text-muted">and {notes.length - MAX_NOTES} more</li>}
      </ul>
    </div>
  );
}

/** The manifests with the mechanical edits made, and what is left for a person. */
export function Migration({ fix }: { fix: FixOutcome }): ReactNode {
  const manifests = useManifests();
  const split = useLayout() === 'split';
  const { original = '', text = '' } = fix.files[0] ?? {};
  const edited = text !== original;
  return (
    <section aria-label="Migration" className="card">
      <div className="card-header gap-x-2">
        <h2 className="font-semibold">Migration</h2>
        <p className="mr-auto text-muted">
          {edited
            ? `Checked again: ${fix.check.summary.ok} of ${counted(fix.check.results.length, 'manifest')} ok.`
            : 'None of this can be fixed mechanically.'}
        </p>
        {edited && (
          <>
            <DownloadButton size="small" file="migrated.yaml" text={text} />
            <CopyButton size="small" label="Copy the result" text={text} />
            {/* What was typed since the check would be lost. */}
            <Button
              size="small"
              variant="primary"
              disabled={manifests.text !== original}
              onClick={() => manifests.draft.replace(text)}
            >
              Apply to the editor
            </Button>
          </>
        )}
      </div>
      <div className="flex flex-wrap gap-4 p-3">
        <Notes title="Done for you" icon={<Check className="text-safe" />} notes={fix.applied} />
        <Notes title="Needs a person" icon={<Hand className="text-caution" />} notes={fix.manual} />
      </div>
      {edited && (
        <div className="h-80 overflow-hidden rounded-b-lg border-t">
          <DiffEditor
            old={original}
            next={text}
            labels={{ old: 'Your manifests', next: 'Migrated manifests' }}
            split={split}
          />
        </div>
      )}
    </section>
  );
}
