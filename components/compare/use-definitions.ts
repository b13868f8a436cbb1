import { skipToken, useQuery } from '@tanstack/react-query';
import type { SnapshotDefinition } from '@/lib/crd/snapshot';
import type { DefinitionPair } from '@/lib/report/types';
import { read } from '../site/queries';
import { useComparison } from './context';

export interface Sides {
  /** Undefined while loading. A side is absent where the release lacks the definition. */
  data?: { old?: SnapshotDefinition; next?: SnapshotDefinition };
  error: Error | null;
  retry(): void;
}

/** Both copies of a definition. With `within`, both sides are that release's. */
export function useDefinitions(pair: DefinitionPair, within?: 'from' | 'to'): Sides {
  const { backend, project, report } = useComparison();
  const optionsFor = (side: 'from' | 'to'): Parameters<typeof useQuery<SnapshotDefinition>>[0] => {
    const name = (side === 'from' ? pair.old : pair.next)?.name;
    return name
      ? read(backend, 'definition', project, report[side], name)
      : { queryKey: ['absent'], queryFn: skipToken };
  };
  const old = useQuery(optionsFor(within ?? 'from'));
  const next = useQuery(optionsFor(within ?? 'to'));
  const error = old.error ?? next.error;
  return {
    data: error || old.isLoading || next.isLoading ? undefined : { old: old.data, next: next.data },
    error,
    retry: () => Promise.all([old, next].filter((side) => side.error).map((side) => side.refetch())),
  };
}
