import { hash, randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { decodeText } from '../crd/decode';
import { asList, isObject, type JsonObject, setOwn } from '../crd/json';
import { LIMITS } from '../crd/limits';
import { readDefinitionDocuments } from '../crd/read';
import { parseDocuments } from '../crd/yaml';
import type { Parsed } from './assemble';
import { type Block, findBlocks, lineInFile, skeletonOf } from './blocks';
import { parseFile, wholeDefinitions } from './parse-file';

/**
 * Nearly all of a large CRD's text repeats, from one release to the next and from one field to another. So its indented
 * blocks are cut out and looked up by hash, and only the new ones and the skeleton around them are parsed. Whenever a
 * cut may have changed the meaning, the file is parsed whole instead.
 */

const CACHED_BYTES = 5_000_000;
/** An anchor's meaning reaches beyond its block. */
const ANCHOR = /&(?<![^\s[{,]&)[^&\s]/;

/** A parsed document or block, and how many levels it has. */
interface Piece {
  value: JsonObject;
  levels: number;
}

/** Where a block was cut out of a piece. */
interface Slot {
  block: Block;
  piece: Piece;
  holder: JsonObject;
  key: string;
  level: number;
}

/** A file's bytes, and the same as a text with one character for each, in which offsets are equal. */
interface FileText {
  bytes: Buffer;
  text: string;
}

const fromBytes = (text: string): string => decodeText(Buffer.from(text, 'latin1'));

/** As `parseFile`, but the results of one parser share their equal blocks, and must not be changed. */
export function blockParser(): typeof parseFile {
  const known = new LRUCache<string, Piece>({ maxSize: CACHED_BYTES });
  // The bracket is a syntax error inside a flow collection, where indentation means nothing.
  const mark = `block-${randomUUID().slice(0, 8)}[`;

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
  function parseBlocks(file: FileText, blocks: Map<string, Block>, pieces: Map<string, Piece>): boolean {
    const items = [...blocks].map(([id, block]) => ({ id, block, text: `-${skeletonOf(file.text, block, mark)}` }));
    const list = fromBytes(items.map(({ text }) => text).join(''));
    const values = ANCHOR.test(list) ? [] : asList(parseDocuments(list).documents[0]?.value);
    if (values.length !== items.length) return false;
    const slots: Slot[] = [];
    const isSound = items.every(({ id, block }, i) => {
      const value = values[i];
      if (!isObject(value)) return false;
      const piece = { value, levels: 0 };
      pieces.set(id, piece);
      return findSlots(piece, block.inner, slots);
    });
    if (!isSound || !fill(file, slots)) return false;
    for (const { id, text } of items) known.set(id, pieces.get(id), { size: text.length });
    return true;
  }

  /** Puts the blocks back. False where one cannot be read. */
  function fill(file: FileText, slots: Slot[]): boolean {
    // An alias has repeated a block, and only the whole file shows how far it expands.
    if (new Set(slots.map(({ block }) => block)).size < slots.length) return false;
    const pieces = new Map<string, Piece>();
    const fresh = new Map<string, Block>();
    const ids = slots.map(({ block }) => {
      const id = hash('sha256', file.bytes.subarray(block.start, block.end), 'base64');
      const piece = known.get(id);
      if (piece) pieces.set(id, piece);
      else fresh.set(id, block);
      return id;
    });
    if (fresh.size > 0 && !parseBlocks(file, fresh, pieces)) return false;
    return slots.every(({ piece, holder, key, level }, i) => {
      const inner = pieces.get(ids[i] ?? '');
      if (!inner) return false;
      setOwn(holder, key, inner.value);
      piece.levels = Math.max(piece.levels, level + inner.levels);
      return piece.levels <= LIMITS.nesting;
    });
  }

  function parseInBlocks(bytes: Buffer): Parsed<JsonObject> | undefined {
    const text = bytes.toString('latin1');
    const blocks = findBlocks(text);
    if (blocks.length === 0) return undefined;
    const skeleton = fromBytes(skeletonOf(text, { start: 0, end: text.length, inner: blocks }, mark));
    const { documents, errors } = readDefinitionDocuments(skeleton, false);
    const slots: Slot[] = [];
    const isSound = documents.every(
      ({ manifest, template, incomplete }) =>
        !template && !incomplete && findSlots({ value: manifest, levels: 0 }, blocks, slots),
    );
    if (!isSound || errors.length > 0 || !fill({ bytes, text }, slots)) return undefined;
    const definitions = wholeDefinitions(documents).map((found) => ({
      ...found,
      line: lineInFile(blocks, found.line),
    }));
    return { definitions, errors };
  }

  return (bytes, isTemplate) => (isTemplate ? undefined : parseInBlocks(bytes)) ?? parseFile(bytes, isTemplate);
}
