import { useCallback, useSyncExternalStore } from 'react';

/** Whether a media query holds. It is false while the server renders. */
export function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (notify: () => void) => {
      const media = matchMedia(query);
      media.addEventListener('change', notify);
      return () => media.removeEventListener('change', notify);
    },
    [query],
  );
  return useSyncExternalStore(
    subscribe,
    () => matchMedia(query).matches,
    () => false,
  );
}

export const useIsPhone = (): boolean => useMedia('(width < 48rem)');
