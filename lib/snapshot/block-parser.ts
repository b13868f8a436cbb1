import { latin1toString } from '@exodus/bytes/single-byte.js';
import { asList, isObject, type JsonObject, setOwn } from '../base/json';
import { LIMITS } from '../base/limits';
import { readDefinitionDocuments } from '../crd/read';
import { parseDocuments } from '../crd/yaml';
import type { BlockCache, Piece } from './block-cache';
import { type Block, findBlocks, lineInFile, skeletonOf } from './blocks';
import { type Parsed, parseFile, wholeDefinitions } from './parse-file';
import { fromRaw } from './skim';

/**
 * Nearly all of a large CRD's text repeats, from one release to the next and from one field to another. So its indented
 * blocks are cut out and looked up by text, and only the new ones and the skeleton around them are parsed. Whenever a
 * cut may have changed the meaning, the file is parsed whole instead.
 */

/** A block with an anchor cannot be parsed apart, as aliases elsewhere may point to it. */
const ANCHOR = /&(?<![^\s[{,]&)[^&\s]/;

/** Where a block was cut out of a piece. */
interface Slot {
  block: Block;
  piece: Piece;
  holder: JsonObject;
  key: string;
  level: number;
}

/** As `parseFile`, but the results of one parser share their equal blocks, and must not be changed. */
export function blockParser(known: BlockCache = new Map()): typeof parseFile {
  // The bracket is a syntax error inside a flow collection, where indentation means nothing.
  const mark = `block-${Math.random().toString(36).slice(2, 10)}[`;

  /** Adds a piece's slots to `slots`. False where a cut fell inside a text. */
  function findSlots(piece: Piece, blocks: Block[], slots: Slot[], holder = piece.value, level = 1): boolean {
    piece.levels = Math.max(piece.levels, level);
    for (const key of Object.keys(holder)) {
      const value = holder[key];
      if (key.includes(mark)) return false;
      if (typeof value === 'object' && value !== null) {
        if (!findSlots(piece, blocks, slots, value as JsonObject, level + 1)) return false;
      } else if (typeof value === 'string' && value.includes(mark)) {
        const block = value.startsWith(mark) ? blocks[Number(value.slice(mark.length))] : undefined;
        if (!block) return false;
        slots.push({ block, piece, holder, key, level });
      }
    }
    return true;
  }

  /** Parses blocks as the items of one list, since starting the parser costs more than a small block does. */
  function parseBlocks(file: string, blocks: Map<string, Block>, pieces: Map<string, Piece>): boolean {
    const items = [...blocks].map(([source, block]) => ({
      source,
      block,
      skeleton: `-${skeletonOf(file, block, mark)}`,
    }));
    const list = fromRaw(items.map(({ skeleton }) => skeleton).join(''));
    const values = ANCHOR.test(list) ? [] : asList(parseDocuments(list).documents[0]?.value);
    if (values.length !== items.length) return false;
    const slots: Slot[] = [];
    const isSound = items.every(({ source, block }, i) => {
      const value = values[i];
      if (!isObject(value)) return false;
      const piece = { value, levels: 0 };
      pieces.set(source, piece);
      return findSlots(piece, block.inner, slots);
    });
    if (!isSound || !fill(file, slots)) return false;
    for (const { source, skeleton } of items) known.set(source, pieces.get(source) as Piece, skeleton.length);
    return true;
  }

  /** Puts the blocks back. False where one cannot be read. */
  function fill(file: string, slots: Slot[]): boolean {
    // An alias has repeated a block, and only the whole file shows how far it expands.
    if (new Set(slots.map(({ block }) => block)).size < slots.length) return false;
    const pieces = new Map<string, Piece>();
    const fresh = new Map<string, Block>();
    const sources = slots.map(({ block }) => {
      const source = file.slice(block.start, block.end);
      const piece = known.get(source);
      if (piece) pieces.set(source, piece);
      else fresh.set(source, block);
      return source;
    });
    if (fresh.size > 0 && !parseBlocks(file, fresh, pieces)) return false;
    return slots.every(({ piece, holder, key, level }, i) => {
      const inner = pieces.get(sources[i] ?? '');
      if (!inner) return false;
      setOwn(holder, key, inner.value);
      piece.levels = Math.max(piece.levels, level + inner.levels);
      return piece.levels <= LIMITS.nesting;
    });
  }

  function parseInBlocks(bytes: Uint8Array): Parsed<JsonObject> | undefined {
    const text = latin1toString(bytes);
    const blocks = findBlocks(text);
    if (blocks.length === 0) return undefined;
    const skeleton = fromRaw(skeletonOf(text, { start: 0, end: text.length, inner: blocks }, mark));
    const { documents, errors } = readDefinitionDocuments(skeleton, false);
    const slots: Slot[] = [];
    const isSound = documents.every(
      ({ manifest, template, incomplete }) =>
        !template && !incomplete && findSlots({ value: manifest, levels: 0 }, blocks, slots),
    );
    if (!isSound || errors.length > 0 || !fill(text, slots)) return undefined;
    const definitions = wholeDefinitions(documents).map((found) => ({
      ...found,
      line: lineInFile(blocks, found.line),
    }));
    return { definitions, errors };
  }

  return (bytes, isTemplate) => (isTemplate ? undefined : parseInBlocks(bytes)) ?? parseFile(bytes, isTemplate);
}
