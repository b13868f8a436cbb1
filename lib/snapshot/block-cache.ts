import { boundedCache } from '../base/memo';
import type { Block, BlockCache } from './blocks';

/** Blocks that open alike are mostly one field in several releases, of which only the latest come again. */
const MOST_ALIKE = 8;

const withLatest = (block: Block, alike: readonly Block[] = []): Block[] => [block, ...alike.slice(0, MOST_ALIKE - 1)];

/** For a few files, all of which its blocks keep in memory. */
export function blockCache(): BlockCache {
  const known = new Map<string, Block[]>();
  return {
    get: (opening) => known.get(opening),
    add: (opening, block) => known.set(opening, withLatest(block, known.get(opening))),
  };
}

const CACHED_BYTES = 24_000_000;
/** A slice of a text keeps all of it in memory. Up to this much, that is cheaper than copying the slices. */
const WHOLE_FILE_BYTES = 16_000_000;
/** About what a block's own lines take once they are parsed. */
const PARSED_BYTES = 800;

const sizeOf = (blocks: Block[]): number => blocks.reduce((size, { text }) => size + text.length + PARSED_BYTES, 0);

/** For any number of files. */
export function boundedBlockCache(): BlockCache {
  const known = boundedCache<Block[]>({ maxSize: CACHED_BYTES, sizeCalculation: sizeOf });
  let seen = 0;
  return {
    expect(length) {
      seen += length;
    },
    get: (opening) => known.get(opening),
    add(opening, block) {
      const slices = [opening, block.text] as const;
      const [key, text] = seen > WHOLE_FILE_BYTES ? structuredClone(slices) : slices;
      block.text = text;
      known.set(key, withLatest(block, known.get(key)));
    },
  };
}
