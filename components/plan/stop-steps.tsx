import { DoorClosed } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan, PlanStep } from '@/lib/migrate/plan/types';
import { Badge } from '../ui/badge';
import { CodeBlock } from '../ui/code-block';
import { CopyButton } from '../ui/copy-button';
import { Disclosure } from '../ui/disclosure';
import { Prose } from '../ui/prose';

function StepItem({ step, number, closes }: { step: PlanStep; number: number; closes: boolean }): ReactNode {
  const { title, detail, script, undo } = step;
  return (
    <li value={number} className="flex gap-3 px-3 py-2.5">
      <span className="mt-px w-5 shrink-0 text-right text-muted tabular-nums">{number}</span>
      <div className="min-w-0 flex-1 space-y-1">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="font-semibold wrap-anywhere">
            <Prose text={title} />
          </h3>
          {closes && (
            <Badge tone="caution">
              <DoorClosed />
              The way back closes here
            </Badge>
          )}
          {script && <CopyButton className="ml-auto" size="small" label="Copy the commands" text={script} />}
        </div>
        {detail && (
          <p className="text-muted wrap-anywhere">
            <Prose text={detail} />
          </p>
        )}
        {script && (
          <Disclosure title="Commands">
            <CodeBlock code={script} />
          </Disclosure>
        )}
        {undo && (
          <Disclosure title="The way back" about="Puts the old CRD and its objects back.">
            <CodeBlock
              title="Only to undo this step"
              code={undo}
              actions={<CopyButton variant="ghost" size="small" label="Copy" text={undo} />}
            />
          </Disclosure>
        )}
      </div>
    </li>
  );
}

/** The steps that lead to one stop. */
export function StopSteps({ plan, stop }: { plan: Plan; stop: string }): ReactNode {
  const steps = plan.steps
    .map((step, index) => ({ step, number: index + 1 }))
    .filter(({ step }) => step.release === stop);
  if (steps.length === 0) return null;
  return (
    <section aria-label={`To ${stop}`} className="card">
      <h2 className="card-header font-semibold">
        <span>
          To <span className="font-mono">{stop}</span>
        </span>
      </h2>
      <ol className="divide-y divide-line-soft">
        {steps.map(({ step, number }) => (
          <StepItem key={number} step={step} number={number} closes={plan.wayBackCloses?.step === number} />
        ))}
      </ol>
    </section>
  );
}
