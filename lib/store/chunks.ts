import { hash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { type Json, type JsonObject, setOwn } from '../base/json';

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

/** Sized for a chunk: setting up zlib's default tables takes longer than compressing one. */
const DEFLATE = { level: 2, windowBits: 13, memLevel: 6, chunkSize: 4096 };

/** Inside a chunk, a string that starts with MARK is a link, an int64, or a string that itself starts with MARK. */
const MARK = '\u0001';
const [LINK, INTEGER, ESCAPED] = [`${MARK}#`, `${MARK}n`, `${MARK}s`];

export const hashOf = (text: string | Uint8Array): string => hash('sha256', text, 'base64url').slice(0, 22);

/** The JSON text of a value with its large subtrees replaced by links, and about how long that is. */
interface Encoded {
  text: string;
  weight: number;
}

/** Objects whose chunks were emitted before, and need not be walked or written again. */
export type Packed = WeakMap<object, Encoded>;

type Emit = (hash: string, body: () => Uint8Array) => void;

function seal(text: string, emit: Emit): string {
  const bytes = Buffer.from(text);
  const address = hashOf(bytes);
  emit(address, () => deflateRawSync(bytes, DEFLATE));
  return address;
}

function encodeScalar(value: unknown): string | undefined {
  if (typeof value === 'bigint') return JSON.stringify(INTEGER + value);
  return JSON.stringify(typeof value === 'string' && value.startsWith(MARK) ? ESCAPED + value : value);
}

const isPlainScalar = (value: unknown): boolean =>
  typeof value === 'string' ? !value.startsWith(MARK) : value === null || !['object', 'bigint'].includes(typeof value);

function encodeObject(source: JsonObject, emit: Emit, packed?: Packed): Encoded {
  const isList = Array.isArray(source);
  // Most objects hold nothing to replace, and the built-in writer is quicker.
  const isFlat = Object.values(source).every(isPlainScalar);
  const entries: string[] = [];
  let weight = 0;
  for (const key of Object.keys(source)) {
    const child = source[key];
    const inner = typeof child === 'object' && child ? encodeChild(child as JsonObject, emit, packed) : undefined;
    weight += key.length + 4 + (typeof child === 'string' ? child.length : (inner?.weight ?? 0));
    if (isFlat) continue;
    const text = inner ? inner.text : encodeScalar(child);
    if (isList) entries.push(text ?? 'null');
    else if (text) entries.push(`${JSON.stringify(key)}:${text}`);
  }
  return { text: isFlat ? JSON.stringify(source) : isList ? `[${entries.join()}]` : `{${entries.join()}}`, weight };
}

function encodeChild(value: JsonObject, emit: Emit, packed?: Packed): Encoded {
  const known = packed?.get(value);
  if (known) return known;
  const whole = encodeObject(value, emit, packed);
  if (whole.weight < CHUNK_SIZE / 16) return whole;
  // A link weighs enough that a large parent of many is cut too, and so shared.
  const entry =
    whole.weight < CHUNK_SIZE ? whole : { text: JSON.stringify(LINK + seal(whole.text, emit)), weight: CHUNK_SIZE / 8 };
  packed?.set(value, entry);
  return entry;
}

/** Gives a value's address, and passes each of its chunks to `emit` with a function that compresses it. */
export function pack(value: unknown, emit: Emit, packed?: Packed): string {
  const isScalar = typeof value !== 'object' || value === null;
  return seal(isScalar ? (encodeScalar(value) ?? 'null') : encodeObject(value as JsonObject, emit, packed).text, emit);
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
