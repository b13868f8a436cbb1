import { memoiseObject } from '../base/memo';
import { appendStep, type FieldPath, ITEM, parsePath, VALUE } from '../crd/path';
import type { FieldLife } from './field-indexer';

const MOST_DOTS_IN_A_KEY = 7;

const pathsOf = memoiseObject((lives: FieldLife[]) => new Set(lives.map(({ path }) => path)));

function follow(paths: Set<string>, here: string, steps: FieldPath): string | undefined {
  const [step] = steps;
  if (step === undefined) return here;
  // The server does not quote a key, so `a.b` may be one key as well as two.
  for (let taken = 1; taken <= Math.min(steps.length, MOST_DOTS_IN_A_KEY + 1); taken++) {
    const parts = steps.slice(0, taken);
    if (taken > 1 && parts.some((part) => typeof part !== 'string')) break;
    const key = taken > 1 ? parts.join('.') : step;
    const anyValue = appendStep(here, VALUE);
    const ways = [appendStep(here, key), appendStep(appendStep(here, ITEM), key)];
    // Under a map of objects, a last part that is unknown is more likely a field than the end of the key.
    const swallowsField = taken > 1 && taken === steps.length && [...paths].some((it) => it.startsWith(`${anyValue}.`));
    for (const way of swallowsField ? ways : [...ways, anyValue]) {
      const found = paths.has(way) ? follow(paths, way, steps.slice(taken)) : undefined;
      if (found !== undefined) return found;
    }
  }
  return undefined;
}

/**
 * The schema path that a typed or pasted path stands for, if the definition ever had it. A key of a map reads as any
 * value, and `[]` may be left out.
 */
export const knownPath = (lives: FieldLife[], text: string): string | undefined =>
  follow(pathsOf(lives), '', parsePath(text));
