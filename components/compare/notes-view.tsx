import clsx from 'clsx';
import { Undo2 } from 'lucide-react';
import { memo, type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import Markdown from 'react-markdown';
import rehypeRaw from 'rehype-raw';
import rehypeSanitize from 'rehype-sanitize';
import remarkGfm from 'remark-gfm';
import { renderNotes } from '@/lib/formats/notes/markdown';
import { Editor } from '../editor/editor';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { DownloadButton } from '../ui/download-button';
import { Segmented } from '../ui/tabs';
import { useComparison } from './context';
import { useFindingLink } from './use-findings';

const MODES = [
  { value: 'read', label: 'Preview' },
  { value: 'edit', label: 'Edit' },
] as const;

/** As GitHub would show it. Images are left out, since the page asks nothing of other hosts. */
const Preview = memo(function Preview({ markdown }: { markdown: string }): ReactNode {
  return (
    <Markdown
      remarkPlugins={[remarkGfm]}
      rehypePlugins={[rehypeRaw, rehypeSanitize]}
      disallowedElements={['img', 'source']}
    >
      {markdown}
    </Markdown>
  );
});

export default function NotesView(): ReactNode {
  const { report, drafts, setDrafts } = useComparison();
  const link = useFindingLink();
  const generated = useMemo(() => renderNotes(report, { link }), [report, link]);
  const notes = drafts.notes ?? generated;
  const [mode, setMode] = useState<'read' | 'edit'>('read');
  const editing = mode === 'edit';
  return (
    <section aria-label="Upgrade notes" className="card">
      <div className="card-header gap-x-2">
        <Segmented label="Mode" value={mode} options={MODES} onChange={setMode} className="mr-auto" />
        {notes !== generated && (
          <Button variant="ghost" onClick={() => setDrafts({ notes: undefined })}>
            <Undo2 />
            Discard edits
          </Button>
        )}
        <DownloadButton file={`upgrade-${report.from}-to-${report.to}.md`} text={notes} />
        <CopyButton variant="primary" label="Copy as Markdown" text={notes} />
      </div>
      <div className={clsx(editing && 'grid grid-cols-1 max-lg:divide-y lg:grid-cols-2 lg:divide-x')}>
        {editing && (
          <div className="h-[max(24rem,100dvh-19rem)] overflow-hidden rounded-bl-lg">
            <Editor
              file="notes.md"
              label="Notes as Markdown"
              value={notes}
              onChange={(text) => setDrafts({ notes: text })}
            />
          </div>
        )}
        <article
          aria-label="Preview"
          tabIndex={editing ? 0 : undefined}
          className={clsx(
            'markdown p-4 sm:p-6',
            editing ? 'max-h-[max(24rem,100dvh-19rem)] overflow-y-auto' : 'mx-auto max-w-4xl',
          )}
        >
          <Preview markdown={useDeferredValue(notes)} />
        </article>
      </div>
    </section>
  );
}
