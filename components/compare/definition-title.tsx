import type { ReactNode } from 'react';
import { type DefinitionEntry, fateOf } from '@/lib/report/overview';
import type { DefinitionPair } from '@/lib/report/types';
import { Badge } from '../ui/badge';

const TONES = { new: 'safe', removed: 'breaking', renamed: 'moved' } as const;

export function FateBadge({ fate }: Pick<DefinitionEntry, 'fate'>): ReactNode {
  return fate && <Badge tone={TONES[fate]}>{fate}</Badge>;
}

/** The kind and names of a definition, for the header of its card. */
export function DefinitionTitle({ pair }: { pair: DefinitionPair }): ReactNode {
  const names = [...new Set([pair.old, pair.next].flatMap((side) => side?.name ?? []))].join(' → ');
  return (
    <div className="flex min-w-0 flex-1 basis-44 items-center gap-x-2">
      <h2 className="max-w-full shrink-0 truncate font-semibold">{pair.kind}</h2>
      <span title={names} className="truncate font-mono text-muted text-xs">
        {names}
      </span>
      <FateBadge fate={fateOf(pair)} />
    </div>
  );
}
