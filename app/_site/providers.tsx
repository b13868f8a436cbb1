'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { usePathname, useRouter, useSearchParams } from 'next/navigation';
import { type ReactNode, useEffect, useMemo, useRef, useState, useSyncExternalStore, useTransition } from 'react';
import { type SiteHost, SiteProvider } from '@/components/site/context';
import { createQueryClient } from '@/components/site/queries';
import { httpBackend } from '@/lib/client/http';
import { basePathOf, withoutBase } from '@/lib/history/base-path';

function onHashChange(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

/** Back shows a page from the browser's memory, although its project or release may have been removed since. */
function useRefreshAfterBack(pathname: string): void {
  const router = useRouter();
  const wentBackTo = useRef<string>(undefined);
  useEffect(() => {
    const note = (): void => {
      wentBackTo.current = location.pathname === pathname ? undefined : location.pathname;
    };
    if (wentBackTo.current === pathname) router.refresh();
    wentBackTo.current = undefined;
    // Capturing, so as to run before the router's own listener draws the page.
    addEventListener('popstate', note, true);
    return () => removeEventListener('popstate', note, true);
  }, [pathname, router]);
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
  useRefreshAfterBack(pathname);

  const site = useMemo<SiteHost>(
    () => ({
      backend: httpBackend(base),
      live: true,
      resolve: (path) => base + path,
      absolute: (path) => origin + path,
      asset: (path) => `${origin}/${path.replace(/^\//, '')}`,
      navigate(to, { replace } = {}) {
        const samePage = new URL(to, location.href).pathname === withoutBase(location.pathname, base);
        if (samePage) history[replace ? 'replaceState' : 'pushState'](null, '', base + to);
        else startLoading(() => router[replace ? 'replace' : 'push'](base + to));
      },
    }),
    [origin, base, router],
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
