import type { Schema } from '../../crd/schema';

/** The old schema must accept a value, and the new one should, so that a proof trips one change alone. */
export interface Pair {
  old: Schema;
  next?: Schema;
}

/** Results by both sides of a pair: fields that share their old schema may differ in the new one. */
export class PairMemo<T> {
  readonly #byOld = new Map<Schema, Map<Schema | undefined, T>>();

  get({ old, next }: Pair, derive: () => T): T {
    const byNext = this.#byOld.get(old) ?? new Map<Schema | undefined, T>();
    this.#byOld.set(old, byNext);
    if (!byNext.has(next)) byNext.set(next, derive());
    return byNext.get(next) as T;
  }
}
