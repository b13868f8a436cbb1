import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { SearchButton } from '@/components/search/search-button';
import { Shell } from '@/components/shell/shell';
import { type SiteHost, SiteProvider } from '@/components/site/context';
import { createQueryClient } from '@/components/site/queries';
import { Routes } from './routes';
import { workerBackend } from './worker-backend';

// The route lives in the fragment, so that every deep link is the one file that any server can find.
const currentHref = (): string => (location.hash.startsWith('#/') ? location.hash.slice(1) : '/');
const pathOf = (href: string): string | undefined => href.split(/[?#]/)[0];
const asset = (path: string): string => new URL(path.replace(/^\//, ''), location.href).href;

const site: SiteHost = {
  backend: workerBackend(asset('app/backend.js')),
  live: false,
  asset,
  resolve: (href) => `#${href}`,
  absolute: (href) => new URL(`#${href}`, location.href).href,
  navigate(href, { replace } = {}) {
    if (pathOf(href) !== pathOf(currentHref())) scrollTo(0, 0);
    history[replace ? 'replaceState' : 'pushState'](null, '', `#${href}`);
    dispatchEvent(new Event('popstate'));
  },
};

function subscribe(notify: () => void): () => void {
  addEventListener('popstate', notify);
  return () => removeEventListener('popstate', notify);
}

/** A link to a place in the page would replace the route. */
function followInPage(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]:not([href^="#/"])');
  const target = link && document.getElementById(link.hash.slice(1));
  if (!target) return;
  event.preventDefault();
  target.tabIndex = -1;
  target.focus();
}

const queryClient = createQueryClient();

function App(): ReactNode {
  return (
    <QueryClientProvider client={queryClient}>
      <SiteProvider site={site} href={useSyncExternalStore(subscribe, currentHref)}>
        <Shell search={<SearchButton />}>
          <Routes />
        </Shell>
      </SiteProvider>
    </QueryClientProvider>
  );
}

document.addEventListener('click', followInPage);
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
