import clsx from 'clsx';
import type { ReactNode } from 'react';
import { SEVERITIES, type Severity } from '@/lib/rules/finding';
import { SEVERITY_LOOK } from '../../ui/severity';
import { useComparison } from '../context';

/** What was selected may not pass the new filter, so the page opens at the worst change that does. */
const AFRESH = { crd: undefined, version: undefined, into: undefined, path: undefined, finding: undefined };

/** Counts the whole comparison's changes, and narrows the navigator and the tree. With none pressed, all are shown. */
export function SeverityFilter(): ReactNode {
  const { overview, params, update, affecting } = useComparison();
  const { counts } = overview.headline;
  const chosen = params.severity ?? [];
  const afresh = params.against ? { path: undefined, finding: undefined } : AFRESH;
  const toggle = (severity: Severity): void =>
    update({ ...afresh, severity: SEVERITIES.filter((other) => chosen.includes(other) !== (other === severity)) });
  return (
    <>
      <fieldset
        aria-label="Filter by severity"
        className="grid h-11 shrink-0 grid-cols-4 divide-x overflow-hidden rounded-lg border"
      >
        {SEVERITIES.map((severity) => {
          const { icon: Icon, text } = SEVERITY_LOOK[severity];
          const pressed = chosen.includes(severity);
          return (
            <button
              key={severity}
              type="button"
              aria-pressed={pressed}
              disabled={!counts[severity] && !pressed}
              onClick={() => toggle(severity)}
              className="text-muted text-xs -outline-offset-2 enabled:hover:bg-subtle aria-pressed:bg-accent-soft! aria-pressed:shadow-[inset_0_-2px_var(--color-accent)]"
            >
              <span
                className={clsx(
                  'flex items-center justify-center gap-1 tabular-nums',
                  counts[severity] && 'font-semibold text-fg',
                )}
              >
                <Icon className={clsx('size-3.5', counts[severity] && text)} />
                {counts[severity].toLocaleString('en')}
              </span>{' '}
              {severity}
            </button>
          );
        })}
      </fieldset>
      {affecting && (
        <label className="flex items-center gap-1.5 px-2 text-xs">
          <input
            type="checkbox"
            checked={Boolean(params.mine)}
            onChange={(event) => update({ ...afresh, mine: event.target.checked })}
            className="accent-primary"
          />
          Only what my manifests meet
        </label>
      )}
    </>
  );
}
