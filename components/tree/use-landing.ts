import type { Virtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useRef } from 'react';
import { type Row, topRowFor } from '@/lib/formats/page/rows';

/** How a selection came about. */
export interface Arrival {
  /** Goes up with each link that is followed, so that a link to the selected row lands on it again. */
  visit?: number;
  /** The page chose the row by itself, so the focus and the page's own scroll are left alone. */
  unasked?: boolean;
}

interface LandingOptions extends Arrival {
  virtualizer: Virtualizer<HTMLDivElement, Element>;
  rows: readonly Row[];
  selected: string | undefined;
  onLand: (path: string) => void;
}

const TAKEOVER_EVENTS = ['wheel', 'pointerdown', 'keydown', 'input'];

/**
 * Brings a newly selected row into sight, and keeps it there while rows are measured and details load, until the
 * reader takes over. It answers with a function that exempts a row which was picked where it stands.
 */
export function useLanding(options: LandingOptions): (path: string) => void {
  const { virtualizer, rows, selected, visit, unasked, onLand } = options;
  const pickedInPlace = useRef<string>(undefined);

  const land = useEffectEvent((path: string, tree: HTMLElement) => {
    const index = rows.findIndex((row) => row.key === path);
    if (index < 0) return;
    onLand(path);
    virtualizer.scrollToIndex(topRowFor(index), { align: 'start' });
    if (unasked) return;
    (tree.closest('section') ?? tree).scrollIntoView({ block: 'nearest' });
    tree.focus({ preventScroll: true });
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new visit lands again
  useEffect(() => {
    const tree = virtualizer.scrollElement;
    const exempt = pickedInPlace.current === selected;
    pickedInPlace.current = undefined;
    if (selected === undefined || exempt || !tree?.firstElementChild) return;
    const observer = new ResizeObserver(() => land(selected, tree));
    observer.observe(tree.firstElementChild);
    const listening = new AbortController();
    const stop = (): void => {
      observer.disconnect();
      listening.abort();
    };
    for (const name of TAKEOVER_EVENTS)
      addEventListener(name, stop, { capture: true, passive: true, signal: listening.signal });
    return stop;
  }, [selected, visit, virtualizer]);

  return (path) => {
    pickedInPlace.current = path;
  };
}
