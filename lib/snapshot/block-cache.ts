import { boundedCache } from '../base/memo';
import type { Block, KnownBlocks, Piece } from './blocks';

/** What a parser keeps from one file to the next. */
export interface BlockCache {
  blocks: KnownBlocks;
  /** By their outdented text, and the pieces inside them. */
  pieces: { get(key: string): Piece | undefined; set(key: string, piece: Piece): unknown };
}

/** Blocks that open alike are mostly one field in several releases, of which only the latest come again. */
const MOST_ALIKE = 8;

const withLatest = (block: Block, alike: readonly Block[] = []): Block[] => [block, ...alike.slice(0, MOST_ALIKE - 1)];

/** For a few files, all of which its blocks keep in memory. */
export function blockCache(): BlockCache {
  const known = new Map<string, Block[]>();
  return {
    blocks: {
      get: (opening) => known.get(opening),
      add: (opening, block) => known.set(opening, withLatest(block, known.get(opening))),
    },
    pieces: new Map(),
  };
}

const [TEXT_BYTES, PIECE_BYTES] = [20_000_000, 10_000_000];
/** About how many bytes of memory a byte of YAML takes once it is parsed. */
const PARSED_SIZE = 5;

/** For any number of files. */
export function boundedBlockCache(): BlockCache {
  const known = boundedCache<Block[]>({
    maxSize: TEXT_BYTES,
    sizeCalculation: (alike) => alike.reduce((size, { text }) => size + text.length, 0),
  });
  return {
    blocks: {
      get: (opening) => known.get(opening),
      add(opening, block) {
        // The texts are copied, since a slice would keep its whole file in memory.
        const [key, text] = structuredClone([opening, block.text] as const);
        block.text = text;
        known.set(key, withLatest(block, known.get(key)));
      },
    },
    pieces: boundedCache({ maxSize: PIECE_BYTES, sizeCalculation: (_, key) => key.length * PARSED_SIZE }),
  };
}
