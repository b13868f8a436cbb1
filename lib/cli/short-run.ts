import { setFlagsFromString } from 'node:v8';

/** Files are compared within a second, too soon for most of what V8 optimises to repay the time that this takes. */
export function tuneForShortRun(): void {
  setFlagsFromString('--no-turbo-inlining');
  // Measured on Node 20 alone. Other versions lack some of these flags, and print an error for each.
  if (process.versions.v8.startsWith('11.3.'))
    setFlagsFromString(
      '--always-sparkplug --interrupt-budget=400000 --semi-space-growth-factor=16 --no-regexp-tier-up',
    );
}
