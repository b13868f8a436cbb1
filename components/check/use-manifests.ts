import type { SampleFile } from '@/lib/crd/snapshot';
import { useComparison } from '../compare/context';
import { type Draft, useDraft } from '../site/use-draft';

/** What typed and pasted text is called, beside the files that were opened. */
export const PASTED = 'pasted.yaml';

const NO_FILES: SampleFile[] = [];

export interface Manifests {
  files: SampleFile[];
  draft: Draft<SampleFile[]>;
  type(file: string, text: string): void;
  /** Adds files, and replaces those of the same name. It can be undone. */
  put(files: readonly SampleFile[]): void;
  close(file: string): void;
  /** Puts a document after those that were pasted. */
  add(document: string): void;
}

function withFiles(files: readonly SampleFile[], changed: readonly SampleFile[]): SampleFile[] | undefined {
  const byName = new Map([...files, ...changed].map(({ file, text }) => [file, { file, text }]));
  const kept = [...byName.values()].filter(({ file, text }) => text || file !== PASTED);
  return kept.length ? kept : undefined;
}

/** The reader's manifests. They are kept for the project, so they outlast a change of releases. */
export function useManifests(): Manifests {
  const { project, pasted } = useComparison();
  const draft = useDraft<SampleFile[]>(`manifest files ${pasted ? 'for pasted files' : project}`);
  const files = draft.value ?? NO_FILES;
  const put = (changed: readonly SampleFile[]): void => draft.replace(withFiles(files, changed));
  return {
    files,
    draft,
    put,
    type: (file, text) => draft.set(withFiles(files, [{ file, text }])),
    close(closed) {
      draft.replace(
        withFiles(
          files.filter(({ file }) => file !== closed),
          [],
        ),
      );
    },
    add(document) {
      const { text = '' } = files.find(({ file }) => file === PASTED) ?? {};
      if (text.includes(document)) return;
      put([{ file: PASTED, text: text.trim() ? `${text.trimEnd()}\n---\n${document}` : document }]);
    },
  };
}
