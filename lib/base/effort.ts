/** What `withinEffort` gives when the work was cut short. */
export const GAVE_UP = Symbol('gave up');

/** The work is synchronous, so one counter serves whichever piece is running. Outside `withinEffort` there is no limit. */
let stepsLeft = Infinity;
let paidFor: Set<unknown> | undefined;

/** Counts steps of work, each about as costly as comparing two short values. */
export function spendEffort(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) giveUp();
}

/** Counts a cached result once, as if it had been worked out here, so that what the caches hold decides nothing. */
export function spendEffortOnce(result: object, steps: number): void {
  if (!paidFor || paidFor.has(result)) return;
  paidFor.add(result);
  spendEffort(steps);
}

/** Ends the running `withinEffort`. */
export function giveUp(): never {
  throw GAVE_UP;
}

/** Runs `work` for at most `steps`. They are counted, not timed, so the outcome is the same on every machine. */
export function withinEffort<T>(steps: number, work: () => T): T | typeof GAVE_UP {
  const outer = [stepsLeft, paidFor] as const;
  [stepsLeft, paidFor] = [steps, new Set()];
  try {
    return work();
  } catch (thrown) {
    if (thrown === GAVE_UP) return GAVE_UP;
    throw thrown;
  } finally {
    [stepsLeft, paidFor] = outer;
  }
}
