'use client';

import { type ReactNode, useRef } from 'react';
import { links, matchRoute, type Route } from '@/lib/history/links';
import { useLocation } from '../site/context';
import { Link } from '../site/link';
import { ThemeToggle } from './theme';

const SECTIONS: { label: string; href: string; pages: Route['page'][]; className?: string }[] = [
  // On a phone the logo leads to the projects.
  {
    label: 'Projects',
    href: links.projects(),
    pages: ['projects', 'timeline', 'release', 'compare'],
    className: 'max-sm:hidden',
  },
  { label: 'Compare files', href: links.compareFiles(), pages: ['compare-files'] },
  { label: 'Rules', href: links.rules(), pages: ['rules', 'rule'] },
];

function Sections(): ReactNode {
  const page = matchRoute(useLocation().pathname)?.page;
  return (
    <nav aria-label="Site" className="mr-auto flex items-center">
      {SECTIONS.map(({ label, href, pages, className = '' }) => (
        <Link
          key={href}
          href={href}
          aria-current={page && pages.includes(page) ? 'true' : undefined}
          className={`whitespace-nowrap rounded-md px-2 py-1.5 text-muted hover:bg-fg/7 hover:text-fg aria-[current]:font-medium aria-[current]:text-fg ${className}`}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

/** The header and footer of every page. A page puts its content in a `.page` column. */
export function Shell({ search, children }: { search?: ReactNode; children: ReactNode }): ReactNode {
  const main = useRef<HTMLElement>(null);
  return (
    <div className="flex min-h-dvh flex-col">
      {/* A button, since an exported site keeps its route in the URL's fragment. */}
      <button
        type="button"
        onClick={() => main.current?.focus()}
        className="card fixed top-2 left-2 z-50 px-3 py-2 not-focus:sr-only"
      >
        Skip to the content
      </button>
      <header className="border-b bg-subtle">
        <div className="page flex h-13 items-center gap-1">
          <Link
            href={links.projects()}
            className="mr-1 flex shrink-0 items-center gap-2 font-semibold text-base tracking-tight sm:mr-4"
          >
            <svg viewBox="0 0 32 32" aria-hidden className="size-6">
              <path d="M16 1.5 28.6 8.75v14.5L16 30.5 3.4 23.25V8.75z" className="fill-primary" />
              <path
                d="M16 8.5v9M11.5 13h9M11.5 22h9"
                strokeWidth="2.5"
                strokeLinecap="round"
                className="stroke-on-primary"
              />
            </svg>
            crdlog
          </Link>
          <Sections />
          {search}
          <ThemeToggle />
        </div>
      </header>
      <main ref={main} tabIndex={-1} className="flex-1 outline-none">
        {children}
      </main>
      <footer className="page py-6 text-muted text-xs">crdlog, the changelog for Kubernetes CRDs</footer>
    </div>
  );
}
