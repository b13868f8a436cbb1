import type { KeyboardEvent } from 'react';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** Lets the up and down arrows move the focus among an element's links and buttons, and follow none of them. */
export function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('a, button, summary')];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
}
