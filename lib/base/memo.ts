import { LRUCache } from 'lru-cache';

/** Remembers a result for as long as the object that it was derived from lives. A second argument is not part of the key. */
export function memoiseObject<K extends object, T, Rest extends [] | [unknown] = []>(
  derive: (key: K, ...rest: Rest) => T,
): (key: K, ...rest: Rest) => T;
export function memoiseObject<T>(derive: (key: object, extra: unknown) => T): (key: object, extra: unknown) => T {
  const cache = new WeakMap<object, T>();
  return (key, extra) => {
    const known = cache.get(key);
    if (known !== undefined) return known;
    const result = derive(key, extra);
    cache.set(key, result);
    return result;
  };
}

/** Answers with what is remembered under `key`, or else with what `work` gives. */
export type Memo<T> = (key: string, work: () => T) => T;

/** Keeps the `max` latest results, since a long-running server sees keys without end. */
export function memo<T>(max = 4096): Memo<T> {
  // Made on first use: a cache reserves room for all its entries, and most commands never ask most caches.
  let cache: LRUCache<string, { result: T }> | undefined;
  return (key, work) => {
    cache ??= new LRUCache({ max });
    const known = cache.get(key);
    if (known) return known.result;
    const result = work();
    cache.set(key, { result });
    return result;
  };
}

/** Remembers the latest results of `derive`, undefined included. */
export function memoiseText<T>(derive: (text: string) => T, max?: number): (text: string) => T {
  const remember = memo<T>(max);
  return (text) => remember(text, () => derive(text));
}

/** Bounds a cache by its entries, or by the sum of their sizes. */
export type CacheLimit<T> = { max: number } | { maxSize: number; sizeCalculation?: (value: T) => number };

/** As `memo`, for work that waits: callers who ask at once share one run, and a failure is not kept. */
export function asyncMemo<T extends NonNullable<unknown>>(limit: CacheLimit<T>): Memo<Promise<T>> {
  const cache = new LRUCache<string, T, () => Promise<T>>({
    ...limit,
    fetchMethod: (_key, _stale, { context: work }) => work(),
    ignoreFetchAbort: true,
  });
  return (key, work) => cache.forceFetch(key, { context: work });
}

export type Cache<T extends NonNullable<unknown>> = Pick<LRUCache<string, T>, 'get' | 'set' | 'has' | 'delete'>;

/** For callers that fill many keys from one piece of work, or that learn a size only afterwards. */
export const boundedCache = <T extends NonNullable<unknown>>(limit: CacheLimit<T>): Cache<T> => new LRUCache(limit);
