import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Finding } from '@/lib/rules/finding';
import { indentOf } from '../tree/field-cell';
import { Prose } from '../ui/prose';
import { isSerious, SeverityBadge } from '../ui/severity';
import { FindingDetails, FindingLabels } from './finding-item';

const EDGES = {
  breaking: 'border-l-breaking',
  caution: 'border-l-caution',
  safe: 'border-l-safe',
  docs: 'border-l-line-strong',
};

interface RowFindingsProps {
  findings: readonly Finding[];
  depth: number;
  open: boolean;
}

/** The findings under a row, like review comments under a line. The harmless ones wait until it is selected. */
export function RowFindings({ findings, depth, open }: RowFindingsProps): ReactNode {
  const shown = findings.filter(({ severity }) => open || isSerious(severity));
  if (shown.length === 0) return null;
  return (
    <div style={indentOf(depth)} className="space-y-1.5 border-line-soft border-t py-2 pr-3 max-md:pl-3!">
      {shown.map((finding, index) => (
        <div
          key={finding.id}
          className={clsx('rounded-md border border-l-3 bg-canvas md:ml-6', EDGES[finding.severity])}
        >
          <div className="flex cursor-pointer flex-wrap items-start gap-x-2 gap-y-1 px-2.5 py-1.5 text-[0.8125rem] leading-5 hover:bg-subtle">
            <SeverityBadge severity={finding.severity} />
            <p className="min-w-0 flex-1 wrap-anywhere max-md:order-last max-md:basis-full">
              <Prose text={!open && finding.hint ? `${finding.message} ${finding.hint}` : finding.message} />
            </p>
            <span className="flex h-5 items-center gap-2">
              <FindingLabels finding={finding} />
            </span>
          </div>
          {open && (index === 0 || isSerious(finding.severity) || finding.hint) && (
            <div data-details className="border-line-soft border-t px-2.5 pt-2.5 pb-1.5">
              <FindingDetails finding={finding} />
            </div>
          )}
        </div>
      ))}
    </div>
  );
}
