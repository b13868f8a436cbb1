import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { VersionOutline } from '@/lib/report/types';
import { SEVERITIES, type Severity } from '@/lib/rules/finding';

/** Glyphs rather than icons, since a grid has thousands of cells. */
const MARKS: Record<Severity | 'added' | 'removed', { glyph: string; look: string }> = {
  breaking: { glyph: '×', look: 'border-breaking bg-breaking text-canvas text-sm' },
  caution: { glyph: '!', look: 'border-caution/60 bg-caution-soft text-caution text-xs' },
  safe: { glyph: '✓', look: 'border-safe/35 bg-safe-soft text-safe text-[10px]' },
  docs: { glyph: '≡', look: 'border-line bg-docs-soft text-docs text-xs' },
  added: { glyph: '+', look: 'rounded-full! border-safe bg-safe text-canvas text-sm' },
  removed: { glyph: '−', look: 'rounded-full! border-breaking bg-breaking text-canvas text-sm' },
};

export function Mark({ type }: { type: keyof typeof MARKS }): ReactNode {
  const { glyph, look } = MARKS[type];
  return <span aria-hidden data-glyph={glyph} className={clsx('mark', look)} />;
}

export const GAP_LOOK = 'bg-[repeating-linear-gradient(135deg,var(--color-line)_0_1px,transparent_1px_5px)]';

/** Told apart by height and pattern as well as by colour. */
export const STAGES = {
  storage: 'h-1.5 bg-accent/50',
  served: 'h-0.5 bg-accent/50',
  deprecated: 'h-1 bg-[repeating-linear-gradient(90deg,var(--color-caution)_0_3px,transparent_3px_5px)]',
  'not served': 'border-line-strong border-t border-dashed',
};
export type Stage = keyof typeof STAGES;

export const stageOf = ({ served, storage, deprecated }: VersionOutline): Stage =>
  !served ? 'not served' : deprecated ? 'deprecated' : storage ? 'storage' : 'served';

export function Legend(): ReactNode {
  return (
    <ul
      aria-label="Legend"
      className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-3 py-2.5 text-muted text-xs *:flex *:items-center *:gap-1.5"
    >
      {[...SEVERITIES, 'added' as const, 'removed' as const].map((type) => (
        <li key={type}>
          <Mark type={type} />
          {type}
        </li>
      ))}
      <li className="lg:mr-auto">
        <span className={clsx('size-4.5 rounded border', GAP_LOOK)} />
        gap in the record
      </li>
      {Object.entries(STAGES).map(([stage, look]) => (
        <li key={stage}>
          <span className={clsx('w-5', look)} />
          {stage}
        </li>
      ))}
    </ul>
  );
}
