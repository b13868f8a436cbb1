import type { JsonObject } from '../base/json';
import { boundedCache } from '../base/memo';

/** A parsed document or block, and how many levels it has. */
export interface Piece {
  value: JsonObject;
  levels: number;
}

/** Parsed blocks by their text. A `Map` will do for a few files, all of which its keys then keep in memory. */
export interface BlockCache {
  get(text: string): Piece | undefined;
  /** `parsed` is how much of the text lies outside the blocks within it. */
  set(text: string, piece: Piece, parsed: number): void;
}

const CACHED_BYTES = 24_000_000;
/** About how many bytes of memory a byte of YAML takes once it is parsed. */
const PARSED_SIZE = 4;

/** For any number of files. */
export function boundedBlockCache(): BlockCache {
  const pieces = boundedCache<Piece>({ maxSize: CACHED_BYTES });
  return {
    get: (text) => pieces.get(text),
    // The text is copied, since a slice would keep its whole file in memory.
    set: (text, piece, parsed) =>
      pieces.set(structuredClone(text), piece, { size: text.length + parsed * PARSED_SIZE }),
  };
}
