import { LRUCache } from 'lru-cache';

/** Remembers the latest results of `compile`, failures included. A long-running server sees texts without end. */
export function memoiseText<T>(compile: (text: string) => T): (text: string) => T {
  const cache = new LRUCache<string, { result: T }>({ max: 4096, memoMethod: (text) => ({ result: compile(text) }) });
  return (text) => cache.memo(text).result;
}

/** Remembers a result for as long as the object that it was derived from lives. */
export function memoiseObject<K extends object, T>(derive: (key: K) => T): (key: K) => T {
  const cache = new WeakMap<K, T>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined) return known;
    const result = derive(key);
    cache.set(key, result);
    return result;
  };
}
