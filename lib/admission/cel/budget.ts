import { spendEffort } from '../../base/effort';
import { Undecided } from './failure';

/** The server stops at the same figures, counted in its own units of cost. */
const STEPS_FOR_A_RULE = 1_000_000;
const STEPS_FOR_AN_OBJECT = 10_000_000;

/** Evaluation is synchronous, so one counter serves whichever rule is running. */
let stepsLeft = 0;

/** Work is paid for before it is done, which bounds memory as well as time. */
export function spend(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw new Undecided('it takes more steps than crdlog allows');
  spendEffort(steps);
}

/** The steps that the rules of one object may take between them. */
export class Budget {
  #left = STEPS_FOR_AN_OBJECT;

  /** Runs one rule. */
  allow<T>(evaluate: () => T): T {
    const allowance = Math.min(STEPS_FOR_A_RULE, this.#left);
    stepsLeft = allowance;
    try {
      return evaluate();
    } finally {
      this.#left -= allowance - Math.max(stepsLeft, 0);
    }
  }
}
