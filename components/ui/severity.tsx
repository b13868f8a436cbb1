import clsx from 'clsx';
import { CircleCheck, FileText, type LucideIcon, OctagonX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { SEVERITIES, type Severity, type Summary } from '@/lib/rules/finding';
import { Badge } from './badge';

export const SEVERITY_LOOK: Record<Severity, { icon: LucideIcon; text: string; tint: string; fill: string }> = {
  breaking: { icon: OctagonX, text: 'text-breaking', tint: 'bg-breaking-soft', fill: 'bg-breaking' },
  caution: { icon: TriangleAlert, text: 'text-caution', tint: 'bg-caution-soft', fill: 'bg-caution' },
  safe: { icon: CircleCheck, text: 'text-safe', tint: 'bg-safe-soft', fill: 'bg-safe' },
  docs: { icon: FileText, text: 'text-docs', tint: 'bg-docs-soft', fill: 'bg-line-strong' },
};

/** Whether a reader has to know of it before upgrading. */
export const isSerious = (severity: Severity): boolean => severity === 'breaking' || severity === 'caution';

/** The severity as an icon, which a screen reader reads as its word. */
export function SeverityMark({ severity, className }: { severity: Severity; className?: string }): ReactNode {
  const { icon: Icon, text } = SEVERITY_LOOK[severity];
  return <Icon role="img" aria-label={severity} className={clsx(text, className)} />;
}

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  const Icon = SEVERITY_LOOK[severity].icon;
  return (
    <Badge tone={severity}>
      <Icon />
      {severity}
    </Badge>
  );
}

interface CountsProps {
  summary: Summary;
  /** Spell out "3 breaking" where there is room. */
  words?: boolean;
  /** Show only this many of the worst severities. */
  limit?: number;
  className?: string;
}

/** The counts that are not zero, worst first. */
export function SeverityCounts({ summary, words, limit, className }: CountsProps): ReactNode {
  const shown = SEVERITIES.filter((severity) => summary[severity] > 0).slice(0, limit);
  return (
    <span className={clsx('inline-flex items-center gap-x-2.5 text-xs tabular-nums', words && 'flex-wrap', className)}>
      {shown.map((severity) => {
        const { icon: Icon, text } = SEVERITY_LOOK[severity];
        const count = summary[severity].toLocaleString('en');
        return (
          <span
            key={severity}
            title={`${count} ${severity}`}
            className={clsx('relative flex items-center gap-1', text)}
          >
            <Icon className="size-3.5" />
            {count} <span className={words ? undefined : 'sr-only'}>{severity}</span>
          </span>
        );
      })}
    </span>
  );
}
