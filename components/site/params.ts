'use client';

import { useCallback, useMemo } from 'react';
import { type Query, queryString } from '@/lib/history/links';
import { useLocation, useSite } from './context';

export interface PageParams<T> {
  params: T;
  /** This page's address with some parameters changed. `undefined` removes one. */
  hrefWith(patch: Partial<T>): string;
  /** Goes there. Use `replace` for steps that Back should skip, such as typing. */
  update(patch: Partial<T>, options?: { replace?: boolean }): void;
}

/** The page's state, which lives in its URL. `read` is one of the readers in lib/history/links. */
export function usePageParams<T extends object>(read: (query: Query) => T): PageParams<T> {
  const { navigate } = useSite();
  const { pathname, query, hash } = useLocation();
  const params = useMemo(() => read(query), [read, query]);
  const hrefWith = useCallback(
    (patch: Partial<T>) => pathname + queryString({ ...params, ...patch }) + hash,
    [pathname, params, hash],
  );
  const update = useCallback<PageParams<T>['update']>(
    (patch, options) => navigate(hrefWith(patch), options),
    [navigate, hrefWith],
  );
  return { params, hrefWith, update };
}
