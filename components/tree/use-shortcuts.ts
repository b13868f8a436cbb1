import { useEffect, useEffectEvent } from 'react';

const TAKES_KEYS =
  'input:not([type=checkbox], [type=radio], [type=file]), select, textarea, [role=dialog], .monaco-editor';

/** Single-key shortcuts for the whole page. They rest while the reader types or a dialog is open. */
export function useShortcuts(actions: Record<string, (() => void) | undefined>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const busy = (event.target as Element).closest(TAKES_KEYS);
    const action = actions[event.key];
    if (!action || busy || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
}
