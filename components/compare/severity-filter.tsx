import clsx from 'clsx';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { SEVERITIES, type Severity } from '@/lib/rules/finding';
import { SEVERITY_LOOK } from '../ui/severity';
import { useComparison } from './context';

const CHIP =
  'flex h-7 items-center gap-1.5 rounded-full border border-transparent px-2.5 text-xs hover:bg-fg/7 aria-pressed:border-line-strong aria-pressed:bg-canvas aria-pressed:font-semibold';

/** Narrows the findings and the tree. With no severity pressed, all are shown. */
export function SeverityFilter(): ReactNode {
  const { report, params, update, drafts, setDrafts } = useComparison();
  const chosen = params.severity ?? [];
  const toggle = (severity: Severity): void =>
    update({ severity: SEVERITIES.filter((other) => chosen.includes(other) !== (other === severity)) });
  return (
    <fieldset aria-label="Filter by severity" className="flex flex-wrap gap-0.5">
      <button
        type="button"
        aria-pressed={chosen.length === 0}
        onClick={() => update({ severity: undefined })}
        className={CHIP}
      >
        All
      </button>
      {SEVERITIES.filter((severity) => report.summary[severity] || chosen.includes(severity)).map((severity) => {
        const { icon: Icon, text } = SEVERITY_LOOK[severity];
        return (
          <button
            key={severity}
            type="button"
            aria-pressed={chosen.includes(severity)}
            onClick={() => toggle(severity)}
            className={CHIP}
          >
            <Icon className={clsx('size-3.5', text)} />
            {report.summary[severity].toLocaleString('en')} {severity}
          </button>
        );
      })}
      {drafts.affecting && (
        <button
          type="button"
          aria-pressed={Boolean(drafts.narrowed)}
          onClick={() => setDrafts({ narrowed: !drafts.narrowed })}
          className={CHIP}
        >
          <ShieldCheck className="size-3.5 text-accent" />
          {drafts.affecting.size} for my manifests
        </button>
      )}
    </fieldset>
  );
}
