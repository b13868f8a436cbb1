import { skipToken, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { SnapshotDefinition } from '@/lib/crd/snapshot';
import type { Column, Columns, Definitions } from '@/lib/formats/page/tree';
import { read } from '../site/queries';
import { useComparison } from './context';

export interface LoadedDefinitions {
  /** Undefined while loading. A side is absent where the release lacks the definition. */
  data?: Definitions;
  error: Error | null;
  retry(): void;
}

/** Both copies of a definition. */
export function useDefinitions(columns: Columns): LoadedDefinitions {
  const { backend, project } = useComparison();
  const optionsFor = ({ tag, name }: Column): Parameters<typeof useQuery<SnapshotDefinition>>[0] =>
    name ? read(backend, 'definition', project, tag, name) : { queryKey: ['absent'], queryFn: skipToken };
  const old = useQuery(optionsFor(columns.old));
  const next = useQuery(optionsFor(columns.next));
  const loaded = Boolean((old.data || !columns.old.name) && (next.data || !columns.next.name));
  return {
    data: useMemo(() => (loaded ? { old: old.data, next: next.data } : undefined), [loaded, old.data, next.data]),
    error: old.error ?? next.error,
    retry: () => Promise.all([old, next].filter((side) => side.error).map((side) => side.refetch())),
  };
}
