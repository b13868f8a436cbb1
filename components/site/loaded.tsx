import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failed, Loading } from '@/components/ui/states';

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  /** Such as "the releases". */
  what: string;
  children: (data: T) => ReactNode;
}

/** Shows a query's data, or says that it is loading or why it failed. */
export function Loaded<T>({ query, what, children }: LoadedProps<T>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <Failed title={`Could not load ${what}`} error={query.error} retry={query.refetch} />;
  return <Loading>Loading {what}…</Loading>;
}
