export interface Split<T> {
  removed: T[];
  added: T[];
  shared: [old: T, next: T][];
}

/** Pairs the items of two lists by key. */
export function split<T>(old: readonly T[], next: readonly T[], keyOf: (item: T) => string): Split<T> {
  const unmatched = new Map(next.map((item) => [keyOf(item), item]));
  const oldKeys = new Set(old.map(keyOf));
  const result: Split<T> = { removed: [], added: next.filter((item) => !oldKeys.has(keyOf(item))), shared: [] };
  for (const item of old) {
    const twin = unmatched.get(keyOf(item));
    if (twin === undefined) result.removed.push(item);
    else result.shared.push([item, twin]);
  }
  return result;
}
