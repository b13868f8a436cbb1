import { type Json, type JsonObject, setOwn } from '../base/json';

/**
 * Replaces each branch of `next` with the one at its place in `old`, where the two are written the same. What has been
 * worked out for a branch is kept by its identity, and the store's chunks share only large ones. True if all is the same.
 */
export function shareBranches(next: Json | undefined, old: Json | undefined): boolean {
  if (next === old) return true;
  if (typeof next !== 'object' || typeof old !== 'object' || !next || !old) return false;
  if (Array.isArray(next) !== Array.isArray(old)) return false;
  const keys = Object.keys(next);
  const oldKeys = Object.keys(old);
  let isSame = keys.length === oldKeys.length;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i] as string;
    const isInPlace = key === oldKeys[i];
    const branch = (next as JsonObject)[key];
    const oldBranch = isInPlace || Object.hasOwn(old, key) ? (old as JsonObject)[key] : undefined;
    if (branch === oldBranch) isSame &&= isInPlace;
    else if (shareBranches(branch, oldBranch)) {
      setOwn(next as JsonObject, key, oldBranch as Json);
      isSame &&= isInPlace;
    } else isSame = false;
  }
  return isSame;
}
