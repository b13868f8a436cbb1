import clsx from 'clsx';
import { memo, type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import Markdown from 'react-markdown';
import rehypeRaw from 'rehype-raw';
import rehypeSanitize from 'rehype-sanitize';
import remarkGfm from 'remark-gfm';
import { renderNotes } from '@/lib/formats/notes/markdown';
import type { Report } from '@/lib/report/types';
import { Editor } from '../../editor/editor';
import { DraftControls } from '../../site/draft-controls';
import { CopyButton } from '../../ui/copy-button';
import { DownloadButton } from '../../ui/download-button';
import { Segmented } from '../../ui/tabs';
import { useFindingLink } from '../use-report';
import { OutdatedEdits } from './outdated-edits';
import { useNotesDraft } from './use-notes-draft';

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

export default function NotesView({ report }: { report: Report }): ReactNode {
  const linkOf = useFindingLink();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the links follow from the report
  const generated = useMemo(() => renderNotes(report, { link: linkOf?.(report) }), [report]);
  const draft = useNotesDraft();
  const edited = draft.value;
  const notes = edited?.text ?? generated;
  const edit = (text: string): void =>
    draft.set(text === generated ? undefined : { text, base: edited?.base ?? generated });
  const [mode, setMode] = useState<'read' | 'edit'>('read');
  const editing = mode === 'edit';
  return (
    <section aria-label="Upgrade notes" className="card">
      <div className="card-header gap-x-2">
        <Segmented label="Mode" value={mode} options={MODES} onChange={setMode} className="mr-auto" />
        <DraftControls draft={draft} clear="Discard edits" />
        <DownloadButton file={`upgrade-${report.from}-to-${report.to}.md`} text={notes} />
        <CopyButton variant="primary" label="Copy as Markdown" text={notes} />
      </div>
      {edited && edited.base !== generated && <OutdatedEdits draft={draft} edited={edited} generated={generated} />}
      <div className={clsx(editing && 'grid grid-cols-1 max-lg:divide-y lg:grid-cols-2 lg:divide-x')}>
        {editing && (
          <div className="h-[max(24rem,100dvh-15rem)] overflow-hidden rounded-bl-lg">
            <Editor file="notes.md" label="Notes as Markdown" value={notes} onChange={edit} />
          </div>
        )}
        <article
          aria-label="Preview"
          tabIndex={editing ? 0 : undefined}
          className={clsx(
            'markdown p-4 sm:p-6',
            editing ? 'max-h-[max(24rem,100dvh-15rem)] overflow-y-auto' : 'mx-auto max-w-4xl',
          )}
        >
          <Preview markdown={useDeferredValue(notes)} />
        </article>
      </div>
    </section>
  );
}
