'use client';

import { Moon, Sun } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { Button } from '../ui/button';
import { useMedia } from '../ui/use-media';

type Theme = 'light' | 'dark';

/** public/theme.js reads the same key before the first paint. */
const STORAGE_KEY = 'crdlog-theme';

function watchChoice(notify: () => void): () => void {
  const observer = new MutationObserver(notify);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => observer.disconnect();
}

const useSystemTheme = (): Theme => (useMedia('(prefers-color-scheme: dark)') ? 'dark' : 'light');

/** The reader's choice, or else the system's. */
export function useTheme(): Theme {
  const system = useSystemTheme();
  const chosen = useSyncExternalStore(
    watchChoice,
    () => document.documentElement.dataset.theme as Theme | undefined,
    () => undefined,
  );
  return chosen ?? system;
}

export function ThemeToggle(): ReactNode {
  const system = useSystemTheme();
  const other = useTheme() === 'dark' ? 'light' : 'dark';

  // Going back to what the system prefers forgets the choice, so that the page follows the system again.
  function toggle(): void {
    if (other === system) {
      delete document.documentElement.dataset.theme;
      localStorage.removeItem(STORAGE_KEY);
    } else {
      document.documentElement.dataset.theme = other;
      localStorage.setItem(STORAGE_KEY, other);
    }
  }

  return (
    <Button variant="ghost" size="icon" aria-label={`Switch to the ${other} theme`} onClick={toggle}>
      {other === 'dark' ? <Moon /> : <Sun />}
    </Button>
  );
}
