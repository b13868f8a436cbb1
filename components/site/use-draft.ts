import { useCallback, useMemo, useState, useSyncExternalStore } from 'react';

const PREFIX = 'crdlog draft ';

/** Drafts that the browser's storage refused, because it is full or switched off. They last until a reload. */
const unsaved = new Map<string, string | null>();
const listeners = new Set<() => void>();

function load(key: string): string | null {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

function save(key: string, text: string | null): void {
  unsaved.set(key, text);
  try {
    // Removed first, so that a draft which does not fit leaves no older one to come back after a reload.
    localStorage.removeItem(PREFIX + key);
    if (text !== null) localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    // `unsaved` has it, and `Draft.kept` tells the reader.
  }
  for (const notify of listeners) notify();
}

function subscribe(notify: () => void): () => void {
  listeners.add(notify);
  addEventListener('storage', notify);
  return () => {
    listeners.delete(notify);
    removeEventListener('storage', notify);
  };
}

export interface Draft<T> {
  /** Undefined while nothing is typed, and while the server renders. */
  value: T | undefined;
  /** For typing. `undefined` forgets the draft. */
  set(value: T | undefined): void;
  /** For a button that overwrites or clears what was typed. It can be undone until the next edit. */
  replace(value: T | undefined): void;
  undo: (() => void) | undefined;
  /** False when the browser would not store it, so that a reload would lose it. */
  kept: boolean;
}

const textOf = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));

/** Something typed, as JSON in this browser's storage. It outlasts a reload and Back, and other tabs follow it. */
export function useDraft<T>(key: string): Draft<T> {
  const text = useSyncExternalStore(
    subscribe,
    () => load(key),
    () => null,
  );
  const [replaced, setReplaced] = useState<{ key: string; before: string | null; after: string | null }>();
  const value = useMemo(() => (text === null ? undefined : (JSON.parse(text) as T)), [text]);
  const set = useCallback((next: T | undefined) => save(key, textOf(next)), [key]);
  const undoable = replaced?.key === key && replaced.after === text && replaced.before !== text;
  return {
    value,
    set,
    replace(next) {
      setReplaced({ key, before: load(key), after: textOf(next) });
      set(next);
    },
    undo: undoable ? () => save(key, replaced.before) : undefined,
    kept: text === null || !unsaved.has(key),
  };
}
