'use client';

import { createContext, type ReactNode, useContext, useMemo } from 'react';
import type { Backend } from '@/lib/history/backend';

/** What differs between the served dashboard and an exported site. Every `href` is a path made by `links`. */
export interface SiteHost {
  backend: Backend;
  /** False in an exported site, where there is no API and nothing can be changed. */
  live: boolean;
  /** Within one page it only changes the address; nothing is loaded again. */
  navigate(href: string, options?: { replace?: boolean }): void;
  /** The value for an anchor's `href`. */
  resolve(href: string): string;
  /** The whole URL of a page, to copy and share. */
  absolute(href: string): string;
  /** The whole URL of a file, such as a feed or something in public/. The leading slash may be left out. */
  asset(path: string): string;
}

export interface SiteLocation {
  pathname: string;
  query: URLSearchParams;
  /** With its `#`, or empty. */
  hash: string;
  /** `pathname` with the query string and the fragment. */
  href: string;
}

const SiteContext = createContext<SiteHost | undefined>(undefined);
// Apart from the site, so that a link is not drawn again whenever the address changes.
const HrefContext = createContext('/');

export function SiteProvider({
  site,
  href,
  children,
}: {
  site: SiteHost;
  href: string;
  children: ReactNode;
}): ReactNode {
  return (
    <SiteContext value={site}>
      <HrefContext value={href}>{children}</HrefContext>
    </SiteContext>
  );
}

export function useSite(): SiteHost {
  const site = useContext(SiteContext);
  if (!site) throw new Error('useSite needs a SiteProvider above it.');
  return site;
}

export function useLocation(): SiteLocation {
  const href = useContext(HrefContext);
  return useMemo(() => {
    const { pathname, searchParams, hash } = new URL(`http://site${href}`);
    return { pathname, query: searchParams, hash, href };
  }, [href]);
}
