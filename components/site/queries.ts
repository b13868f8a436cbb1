import { QueryClient } from '@tanstack/react-query';
import { isUnavailable, isUserError } from '@/lib/base/error';
import { parseJson } from '@/lib/crd/yaml-json';
import type { Backend } from '@/lib/history/backend';

type Read = keyof Backend;
type Answer<K extends Read> = Awaited<ReturnType<Backend[K]>>;

export interface ReadOptions<K extends Read> {
  queryKey: readonly unknown[];
  queryFn(): Promise<Answer<K>>;
}

/**
 * Query options for one read, shared by the server's prefetch and the client:
 * `useQuery(read(backend, 'report', project, from, to))`.
 */
export const read = <K extends Read>(
  backend: Pick<Backend, K>,
  name: K,
  ...args: Parameters<Backend[K]>
): ReadOptions<K> => ({
  queryKey: [name, ...args],
  queryFn: () => (backend[name] as (...values: unknown[]) => Promise<Answer<K>>)(...args),
});

const STALE_MS = 5 * 60_000;
const ASK_AGAIN_MS = 10_000;

export const createQueryClient = (): QueryClient =>
  new QueryClient({
    defaultOptions: {
      queries: {
        staleTime: STALE_MS,
        refetchOnWindowFocus: false,
        // The server is often on the same machine, so being offline says nothing about it.
        networkMode: 'always',
        // Schemas are large and may have a field named `__proto__`, which a structural copy would lose.
        structuralSharing: false,
        retry: (failures, error) => failures < 2 && (!isUserError(error) || isUnavailable(error)),
        // A page that is left open through an outage comes back by itself.
        refetchInterval: ({ state }) => isUnavailable(state.error) && ASK_AGAIN_MS,
      },
      mutations: { networkMode: 'always' },
      hydrate: { deserializeData: parseJson },
    },
  });

export const JOBS_KEY = ['jobs'];
