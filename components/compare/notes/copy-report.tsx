import { useQueryClient } from '@tanstack/react-query';
import { MessageSquareText } from 'lucide-react';
import type { ReactNode } from 'react';
import { CopyButton } from '../../ui/copy-button';
import { useComparison } from '../context';
import { useFindingLink, useShareLink, wholeReport } from '../use-report';
import { useNotesDraft } from './use-notes-draft';

/** Copies the notes with a link to the page: as the reader has edited them, or else cut to fit a comment. */
export function CopyReport(): ReactNode {
  const { backend, project, query } = useComparison();
  const client = useQueryClient();
  const edited = useNotesDraft().value?.text;
  const linkOf = useFindingLink();
  const address = useShareLink()?.({});
  async function generated(): Promise<string> {
    const [{ renderNotes }, report] = await Promise.all([
      import('@/lib/formats/notes/markdown'),
      client.fetchQuery(wholeReport(backend, project, query)),
    ]);
    return renderNotes(report, { link: linkOf?.(report), short: true });
  }
  async function markdown(): Promise<string> {
    const notes = (edited ?? (await generated())).trimEnd();
    return address ? `${notes}\n\n[Full comparison](<${address}>)\n` : `${notes}\n`;
  }
  const label = edited === undefined ? 'Copy for an issue' : 'Copy for an issue, with your edits';
  return <CopyButton size="small" label={label} icon={<MessageSquareText className="size-3.5" />} text={markdown} />;
}
