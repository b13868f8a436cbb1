'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { usePathname, useRouter, useSearchParams } from 'next/navigation';
import {
  type ReactNode,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
  useTransition,
} from 'react';
import { type SiteHost, SiteProvider } from '@/components/site/context';
import { createQueryClient } from '@/components/site/queries';
import { httpBackend } from '@/lib/client/http';
import { basePathOf, withoutBase } from '@/lib/history/base-path';

function onHashChange(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

/**
 * Back shows a page from the browser's memory, although its project or release may have been removed since. So a page
 * that no link led to is asked for again. Call the result before following a link.
 */
function useRefreshAfterBack(pathname: string): (followed: string) => void {
  const router = useRouter();
  const expected = useRef(pathname);
  useEffect(() => {
    if (expected.current !== pathname) router.refresh();
    expected.current = pathname;
  }, [pathname, router]);
  return useCallback((followed) => {
    expected.current = new URL(followed, location.href).pathname;
  }, []);
}

export function Providers({ origin, children }: { origin: string; children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  const [loading, startLoading] = useTransition();
  const router = useRouter();
  const search = useSearchParams().toString();
  const hash = useSyncExternalStore(
    onHashChange,
    () => location.hash,
    () => '',
  );
  const pathname = usePathname();
  const base = basePathOf(origin);
  const href = withoutBase(pathname, base) + (search && `?${search}`) + hash;
  const expect = useRefreshAfterBack(pathname);

  const site = useMemo<SiteHost>(
    () => ({
      backend: httpBackend(base),
      live: true,
      resolve: (path) => base + path,
      absolute: (path) => origin + path,
      asset: (path) => `${origin}/${path.replace(/^\//, '')}`,
      navigate(to, { replace } = {}) {
        const samePage = new URL(to, location.href).pathname === withoutBase(location.pathname, base);
        expect(base + to);
        if (samePage) history[replace ? 'replaceState' : 'pushState'](null, '', base + to);
        else startLoading(() => router[replace ? 'replace' : 'push'](base + to));
      },
    }),
    [origin, base, router, expect],
  );

  return (
    <QueryClientProvider client={queryClient}>
      <SiteProvider site={site} href={href}>
        {loading && (
          <div
            role="progressbar"
            aria-label="Loading"
            className="fixed inset-x-0 top-0 z-50 h-0.5 animate-pulse bg-accent"
          />
        )}
        {children}
      </SiteProvider>
    </QueryClientProvider>
  );
}
