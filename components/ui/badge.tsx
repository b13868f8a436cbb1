import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const TONES = {
  neutral: 'border-line text-muted',
  accent: 'border-accent/30 bg-accent-soft text-accent',
  breaking: 'border-breaking/30 bg-breaking-soft text-breaking',
  caution: 'border-caution/30 bg-caution-soft text-caution',
  safe: 'border-safe/30 bg-safe-soft text-safe',
  docs: 'border-line bg-docs-soft text-docs',
  moved: 'border-moved/30 bg-moved-soft text-moved',
};

export type Tone = keyof typeof TONES;

export function Badge({ tone = 'neutral', className, ...props }: { tone?: Tone } & ComponentProps<'span'>): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded-full border px-2 font-medium text-xs [&>svg]:size-3',
        TONES[tone],
        className,
      )}
      {...props}
    />
  );
}
