'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { usePathname, useRouter, useSearchParams } from 'next/navigation';
import { type ReactNode, useMemo, useState, useSyncExternalStore, useTransition } from 'react';
import { type SiteHost, SiteProvider } from '@/components/site/context';
import { createQueryClient } from '@/components/site/queries';
import { httpBackend } from '@/lib/client/http';

function onHashChange(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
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
  const href = usePathname() + (search && `?${search}`) + hash;

  const site = useMemo<SiteHost>(
    () => ({
      backend: httpBackend(),
      live: true,
      resolve: (path) => path,
      absolute: (path) => origin + path,
      asset: (path) => new URL(path, origin).href,
      navigate(path, { replace } = {}) {
        const samePage = new URL(path, location.href).pathname === location.pathname;
        if (samePage) history[replace ? 'replaceState' : 'pushState'](null, '', path);
        else startLoading(() => router[replace ? 'replace' : 'push'](path));
      },
    }),
    [origin, router],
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
