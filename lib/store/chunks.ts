import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { type Json, type JsonObject, setOwn } from '../crd/json';

/**
 * A value is stored as a tree of chunks, each addressed by its hash. A subtree that two releases or two definitions have
 * in common is one chunk on disk and one object in memory.
 */
export interface Chunk {
  hash: string;
  body: Uint8Array;
}

/** A subtree with about this much text of its own becomes a chunk. */
const CHUNK_SIZE = 4096;

/** Inside a chunk, a string that starts with MARK is a link, an int64, or a string that itself starts with MARK. */
const MARK = '\u0001';
const [LINK, INTEGER, ESCAPED] = [`${MARK}#`, `${MARK}n`, `${MARK}s`];

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 22);

/** Objects whose chunks were emitted before, and need not be walked again. */
export type Packed = WeakMap<object, { encoded: unknown; weight: number }>;

/** Gives a value's address, and passes each of its chunks to `emit` with a function that compresses it. */
export function pack(root: unknown, emit: (hash: string, body: () => Uint8Array) => void, packed?: Packed): string {
  let size = 0;

  function seal(value: unknown): string {
    const text = JSON.stringify(value);
    const hash = hashOf(text);
    emit(hash, () => deflateRawSync(text));
    return hash;
  }

  function encodeChildren(value: object): object {
    const source = value as JsonObject;
    let copy: JsonObject | undefined;
    for (const key in source) {
      const child = source[key];
      const encoded = encode(child) as Json;
      size += key.length + 4;
      if (encoded === child) continue;
      copy ??= (Array.isArray(source) ? [...source] : { ...source }) as JsonObject;
      setOwn(copy, key, encoded);
    }
    return copy ?? source;
  }

  function encode(value: unknown): unknown {
    if (typeof value === 'bigint') return INTEGER + value;
    if (typeof value === 'string') {
      size += value.length;
      return value.startsWith(MARK) ? ESCAPED + value : value;
    }
    if (typeof value !== 'object' || value === null) return value;
    const before = size;
    const entry = packed?.get(value) ?? encodeObject(value);
    size = before + entry.weight;
    return entry.encoded;
  }

  function encodeObject(value: object): { encoded: unknown; weight: number } {
    const before = size;
    const encoded = encodeChildren(value);
    const weight = size - before;
    if (weight < CHUNK_SIZE / 16 || value === root) return { encoded, weight };
    // A link weighs enough that a large parent of many is cut too, and so shared.
    const entry = weight < CHUNK_SIZE ? { encoded, weight } : { encoded: LINK + seal(encoded), weight: CHUNK_SIZE / 8 };
    packed?.set(value, entry);
    return entry;
  }

  return seal(encode(root));
}

export interface OpenedChunk {
  links: string[];
  size: number;
  /** The chunk's value, given those of its links. */
  close(valueAt: (hash: string) => unknown): unknown;
}

export function openChunk(body: Uint8Array): OpenedChunk {
  const text = inflateRawSync(body).toString();
  const top: JsonObject = { value: JSON.parse(text) };
  const slots: [holder: JsonObject, key: string, hash: string][] = [];
  const decode = (holder: JsonObject): void => {
    for (const key in holder) {
      const value = holder[key];
      if (typeof value === 'object' && value !== null) decode(value as JsonObject);
      if (typeof value !== 'string' || !value.startsWith(MARK)) continue;
      if (value.startsWith(LINK)) slots.push([holder, key, value.slice(2)]);
      else setOwn(holder, key, value.startsWith(INTEGER) ? BigInt(value.slice(2)) : value.slice(2));
    }
  };
  if (text.includes('"\\u0001')) decode(top);
  return {
    links: slots.map(([, , hash]) => hash),
    size: text.length,
    close(valueAt) {
      for (const [holder, key, hash] of slots) setOwn(holder, key, valueAt(hash) as Json);
      return top.value;
    },
  };
}
