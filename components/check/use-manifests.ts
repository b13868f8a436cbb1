import { useComparison } from '../compare/context';
import { type Draft, useDraft } from '../site/use-draft';

export interface Manifests {
  text: string;
  draft: Draft<string>;
  /** Puts a document after those that are there. */
  add(document: string): void;
}

/** The reader's manifests. They are kept for the project, so they outlast a change of releases. */
export function useManifests(): Manifests {
  const { project, pasted } = useComparison();
  const draft = useDraft<string>(`manifests ${pasted ? 'for pasted files' : project}`);
  const text = draft.value ?? '';
  return {
    text,
    draft,
    add(document) {
      if (!text.includes(document)) draft.replace(text.trim() ? `${text.trimEnd()}\n---\n${document}` : document);
    },
  };
}
