import { latin1toString } from '@exodus/bytes/single-byte.js';
import { asList, type JsonObject, setOwn } from '../base/json';
import { LIMITS } from '../base/limits';
import { readDefinitionDocuments } from '../crd/read';
import { parseDocuments } from '../crd/yaml';
import { blockCache } from './block-cache';
import { type Block, type BlockCache, type Cut, findBlocks, lineInFile, skeletonOf } from './blocks';
import { type Parsed, parseFile, wholeDefinitions } from './parse-file';
import { fromRaw } from './skim';

/**
 * Nearly all of a large CRD's text repeats, from one release to the next and from one field to another. So its indented
 * blocks are cut out and looked up by text, and only the new ones and the skeleton around them are parsed. Whenever a
 * cut may have changed the meaning, the file is parsed whole instead.
 */

/** Aliases elsewhere may point to an anchor, and a lone carriage return starts a line that was not seen as one. */
const CANNOT_STAND_ALONE = /&(?<![^\s[{,]&)[^&\s]|\r(?!\n)/;

/** Where the block of a number was cut out of a value. */
interface Slot {
  number: number;
  holder: JsonObject;
  key: string;
  level: number;
}

/** A value's slots, and how many levels it has without them. */
interface Frame {
  slots: Slot[];
  levels: number;
}

/** Inner ones first. */
function unparsedIn(cuts: Cut[], found = new Set<Block>()): Set<Block> {
  for (const { block } of cuts) if (!block.piece && !found.has(block)) unparsedIn(block.cuts, found).add(block);
  return found;
}

/** Puts the blocks back, and gives the levels of the whole. */
function fill({ slots, levels }: Frame, cuts: Cut[]): number {
  let deepest = levels;
  for (const { number, holder, key, level } of slots) {
    const inner = cuts[number]?.block.piece;
    if (!inner) return Infinity;
    setOwn(holder, key, inner.value);
    deepest = Math.max(deepest, level + inner.levels);
  }
  return deepest;
}

/** As `parseFile`, but the results of one parser share their equal blocks, and must not be changed. */
export function blockParser(known: BlockCache = blockCache()): typeof parseFile {
  // The bracket is a syntax error inside a flow collection, where indentation means nothing.
  const mark = `block-${Math.random().toString(36).slice(2, 10)}[`;

  /** Adds a value's slots to `frame`. False where a cut fell inside a text. */
  function findSlots(holder: JsonObject, frame: Frame, level = 1): boolean {
    if (level > frame.levels) frame.levels = level;
    for (const key of Object.keys(holder)) {
      const value = holder[key];
      if (key.includes(mark)) return false;
      if (typeof value === 'object' && value !== null) {
        if (!findSlots(value as JsonObject, frame, level + 1)) return false;
      } else if (typeof value === 'string' && value.includes(mark)) {
        if (!value.startsWith(mark)) return false;
        frame.slots.push({ number: Number(value.slice(mark.length)), holder, key, level });
      }
    }
    return true;
  }

  /** Parses blocks as the items of one list, since starting the parser costs more than a small block does. */
  function parseBlocks(outermost: Cut[]): boolean {
    const blocks = [...unparsedIn(outermost)];
    const list = fromRaw(blocks.map((block) => `-${skeletonOf(block, mark)}`).join(''));
    const values = CANNOT_STAND_ALONE.test(list) ? [] : asList(parseDocuments(list).documents[0]?.value);
    return (
      values.length === blocks.length &&
      blocks.every((block, i) => {
        const value = values[i];
        const frame: Frame = { slots: [], levels: 0 };
        if (typeof value !== 'object' || !value || !findSlots(value as JsonObject, frame)) return false;
        block.piece = { value, levels: fill(frame, block.cuts) };
        // The cache may now forget the blocks inside.
        block.cuts = [];
        return true;
      })
    );
  }

  function parseInBlocks(bytes: Uint8Array): Parsed<JsonObject> | undefined {
    const text = latin1toString(bytes);
    const cuts = findBlocks(text, known);
    if (cuts.length === 0) return undefined;
    const { documents, errors } = readDefinitionDocuments(fromRaw(skeletonOf({ text, cuts }, mark)), false);
    const frame: Frame = { slots: [], levels: 0 };
    const isSound = documents.every(
      ({ manifest, template, incomplete }) => !template && !incomplete && findSlots(manifest, frame),
    );
    const numbers = new Set(frame.slots.map(({ number }) => number));
    // Where an alias has repeated a block, only the whole file shows how far it expands.
    if (!isSound || errors.length > 0 || numbers.size < frame.slots.length) return undefined;
    if (!parseBlocks(cuts.filter((_, number) => numbers.has(number)))) return undefined;
    if (fill(frame, cuts) > LIMITS.nesting) return undefined;
    const definitions = wholeDefinitions(documents).map((found) => ({ ...found, line: lineInFile(cuts, found.line) }));
    return { definitions, errors };
  }

  return (bytes, isTemplate) => (isTemplate ? undefined : parseInBlocks(bytes)) ?? parseFile(bytes, isTemplate);
}
