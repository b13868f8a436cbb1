import type { ReactNode } from 'react';
import { passagesOf, standalone } from '@/lib/rules/procedures/script';
import type { Procedure, Step } from '@/lib/rules/procedures/types';
import { CodeBlock } from '../../ui/code-block';
import { CopyButton } from '../../ui/copy-button';
import { Disclosure } from '../../ui/disclosure';
import { Prose } from '../../ui/prose';

function Commands({ title, script }: { title: string; script: string }): ReactNode {
  const copy = <CopyButton variant="ghost" size="small" label="Copy the commands" text={script} />;
  return <CodeBlock title={title} code={script} actions={copy} />;
}

/** Folded apart, so that nobody pastes it along with the steps. */
function WayBack({ title, detail = '', commands }: Step): ReactNode {
  return (
    <Disclosure title="The way back" about={title}>
      <p className="empty:hidden">
        <Prose text={detail} />
      </p>
      {commands.length > 0 && <Commands title="Only to undo the steps" script={commands.map(standalone).join('\n')} />}
    </Disclosure>
  );
}

/** The steps that carry out a remedy, in the order in which to take them. */
export function Procedures({ procedures }: { procedures: Procedure[] }): ReactNode {
  return procedures.map((procedure, index) => (
    <Disclosure
      key={procedure.id + procedure.title}
      title={procedures.length > 1 ? `Step ${index + 1}` : 'Steps'}
      about={procedure.title}
    >
      {passagesOf(procedure).map(({ text, script }) => (
        <div key={text + script} className="space-y-1.5">
          <p className="wrap-anywhere empty:hidden">
            <Prose text={text} />
          </p>
          {script && <Commands title="Paste into a shell" script={script} />}
        </div>
      ))}
      {procedure.wayBack && <WayBack {...procedure.wayBack} />}
    </Disclosure>
  ));
}
