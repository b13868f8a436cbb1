import { queryString } from '@/lib/history/links';
import { type Draft, useDraft } from '../../site/use-draft';
import { useComparison } from '../context';

export interface EditedNotes {
  text: string;
  /** The generated notes that the edits were made to. */
  base: string;
}

/** The reader's edits to the notes of this very comparison. */
export function useNotesDraft(): Draft<EditedNotes> {
  const { project, query } = useComparison();
  return useDraft(`notes ${project} ${queryString(query)}`);
}
