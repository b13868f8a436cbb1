import { setFlagsFromString } from 'node:v8';

const COSTLY_PASSES = ['inlining', 'loop-peeling', 'load-elimination', 'escape', 'move-optimization', 'loop-variable'];

/**
 * For work that is over in seconds and spread over many functions. V8's optimiser competes with it for the cores, and
 * its costliest passes do not repay their time. Only flags that V8 reads anew for each function are safe to set while
 * it runs: changing how regular expressions are compiled, for one, crashes it.
 */
export function optimiseLightly(): void {
  const passes = COSTLY_PASSES.map((pass) => `--no-turbo-${pass}`);
  setFlagsFromString([...passes, '--minimum-invocations-after-ic-update=20000'].join(' '));
}
