import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan } from '@/lib/migrate/plan/types';
import { describeMatch, startSentences } from '@/lib/migrate/plan/wording';
import { FileDrop } from '../check/file-drop';
import { Editor } from '../editor/editor';
import { DraftControls } from '../site/draft-controls';
import type { Draft } from '../site/use-draft';
import { Disclosure } from '../ui/disclosure';
import { Prose } from '../ui/prose';

/** Takes a cluster's CRDs, and says where they put the start. */
export function StartingPoint({ draft, plan }: { draft: Draft<string>; plan?: Plan }): ReactNode {
  return (
    <FileDrop
      title="Your cluster's CRDs"
      onFiles={(files) => draft.replace(files.map(({ text }) => text).join('\n---\n'))}
      actions={<DraftControls draft={draft} clear="Clear" />}
    >
      <div className="h-44">
        <Editor
          file="cluster-crds.txt"
          label="Your cluster's CRDs"
          placeholder="Paste the output of kubectl get crd -o yaml"
          value={draft.value ?? ''}
          onChange={(typed) => draft.set(typed || undefined)}
        />
      </div>
      <section
        aria-label="Starting point"
        aria-live="polite"
        className="space-y-2 border-t px-3 py-2 wrap-anywhere empty:hidden"
      >
        {plan &&
          startSentences(plan).map((sentence) => (
            <p key={sentence}>
              <Prose text={sentence} />
            </p>
          ))}
        {plan?.position && (
          <Disclosure title="Each CRD">
            <ul className="space-y-1">
              {plan.position.definitions.map((match) => (
                <li key={match.name}>
                  <Prose text={describeMatch(match)} />
                </li>
              ))}
            </ul>
          </Disclosure>
        )}
      </section>
      <p className="flex gap-1.5 border-t px-3 py-2 text-muted text-xs">
        <Lock className="mt-px size-3.5" />
        Read in your browser. What you paste is never sent anywhere or put in the URL.
      </p>
    </FileDrop>
  );
}
