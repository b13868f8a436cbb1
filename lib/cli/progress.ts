import { shorten } from '../base/prose';
import { printError } from './output';

const REDRAW_MS = 80;
/** A log gets a line now and then, and none at all from quick work. */
const LOG_MS = 5000;

/** Runs `work`, showing on standard error the latest line that it passes to `show`. */
export async function withProgress<T>(work: (show: (line: string) => void) => Promise<T>): Promise<T> {
  const { stderr } = process;
  let shownAt = stderr.isTTY ? 0 : Date.now();
  let shown: string | undefined;

  function erase(): void {
    if (shown === undefined || !stderr.isTTY) return;
    stderr.moveCursor(0, -1);
    stderr.clearLine(0);
  }

  function show(line: string): void {
    if (line === shown || Date.now() - shownAt < (stderr.isTTY ? REDRAW_MS : LOG_MS)) return;
    shownAt = Date.now();
    erase();
    printError(stderr.isTTY ? shorten(line, (stderr.columns || 80) - 1) : line);
    shown = line;
  }

  try {
    return await work(show);
  } finally {
    erase();
  }
}
