import { memoiseObject } from '../base/memo';
import { appendStep, ITEM, parsePath, VALUE } from '../crd/path';
import type { FieldLife } from './fields';

const pathsOf = memoiseObject((lives: FieldLife[]) => new Set(lives.map(({ path }) => path)));

/**
 * The schema path that a typed or pasted path stands for, if the definition ever had it. A key of a map reads as any
 * value, and `[]` may be left out.
 */
export function knownPath(lives: FieldLife[], text: string): string | undefined {
  const paths = pathsOf(lives);
  let here: string | undefined = '';
  for (const step of parsePath(text)) {
    const ways: string[] = [appendStep(here, step), appendStep(appendStep(here, ITEM), step), appendStep(here, VALUE)];
    here = ways.find((way) => paths.has(way));
    if (here === undefined) return undefined;
  }
  return here;
}
