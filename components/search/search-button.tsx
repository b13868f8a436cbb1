'use client';

import { Search } from 'lucide-react';
import { lazy, type ReactNode, useEffect, useState } from 'react';
import { Deferred } from '@/components/ui/deferred';

const loadDialog = (): Promise<typeof import('./search-dialog')> => import('./search-dialog');
const SearchDialog = lazy(async () => ({ default: (await loadDialog()).SearchDialog }));

const TAKES_TEXT = 'input:not([type=checkbox], [type=radio]), textarea, select, [role=textbox]';

function asksForSearch({ key, ctrlKey, metaKey, altKey, target, defaultPrevented }: KeyboardEvent): boolean {
  if (defaultPrevented || altKey) return false;
  if (ctrlKey || metaKey) return key === 'k';
  return key === '/' && !(target instanceof Element && target.closest(TAKES_TEXT));
}

/** Opens the search, by a click, `/` or Ctrl-K. The dialog's code is fetched on first use. */
export function SearchButton(): ReactNode {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (!asksForSearch(event)) return;
      event.preventDefault();
      setOpen(true);
    }
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);

  return (
    <>
      <button
        type="button"
        aria-label="Search"
        aria-keyshortcuts="/ Control+K"
        onClick={() => setOpen(true)}
        // A failure shows once the dialog is asked for.
        onPointerEnter={() => loadDialog().catch(() => {})}
        className="flex h-8 items-center gap-2 rounded-md border bg-canvas px-2 text-muted hover:border-line-strong md:w-80"
      >
        <Search />
        <span className="mr-auto max-md:hidden">Search fields, or paste an error</span>
        <kbd className="rounded border px-1.5 font-mono text-xs max-md:hidden">/</kbd>
      </button>
      <Deferred what="the search" floating>
        {open && <SearchDialog onClose={() => setOpen(false)} />}
      </Deferred>
    </>
  );
}
