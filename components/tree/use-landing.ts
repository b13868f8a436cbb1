import type { Virtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Row } from './rows';

interface LandingOptions {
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
export function useLanding({ virtualizer, rows, selected, onLand }: LandingOptions): (path: string) => void {
  const pickedInPlace = useRef<string>(undefined);

  const land = useEffectEvent((path: string, tree: HTMLElement) => {
    const index = rows.findIndex((row) => row.key === path);
    if (index < 0) return;
    onLand(path);
    virtualizer.scrollToIndex(Math.max(0, index - 1), { align: 'start' });
    (tree.closest('section') ?? tree).scrollIntoView({ block: 'start' });
    tree.focus({ preventScroll: true });
  });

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
  }, [selected, virtualizer]);

  return (path) => {
    pickedInPlace.current = path;
  };
}
