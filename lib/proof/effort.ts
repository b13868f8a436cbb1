import { GAVE_UP, withinEffort } from '../base/effort';

/** For each stage of judging one edit: showing it harmless, finding a harmed value, and building a manifest around that. */
const STEPS_FOR_A_STAGE = 10_000_000;

export const stage = <T>(work: () => T): T | typeof GAVE_UP => withinEffort(STEPS_FOR_A_STAGE, work);

/** For a search whose result only adds to a finding, which stands without it. */
export function optionalStage<T>(work: () => T): T | undefined {
  const result = stage(work);
  return result === GAVE_UP ? undefined : result;
}

export const optionalSearch =
  <Args extends unknown[], T>(search: (...args: Args) => T) =>
  (...args: Args): T | undefined =>
    optionalStage(() => search(...args));
