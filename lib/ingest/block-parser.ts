import { createHash, randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { decodeText } from '../crd/decode';
import { isObject, type JsonObject, setOwn } from '../crd/json';
import { readDefinitionDocuments } from '../crd/read';
import { parseDocuments } from '../crd/yaml';
import type { Parsed } from './assemble';
import { parseFile, wholeDefinitions } from './parse-file';

/**
 * From one release to the next, nearly all of a large CRD's text is the same. So its indented blocks are cut out and
 * looked up by hash, and only the new ones and the skeleton around them are parsed. Whenever a cut may have changed the
 * meaning, the file is parsed whole instead.
 */

const [MIN_BLOCK, MAX_BLOCK] = [512, 16 * 1024];
/** Below a definition's names and versions, which the skeleton must keep. */
const MIN_INDENT = 6;
const PLAIN_KEY = /^\w+:$/;
const CACHED_BYTES = 5_000_000;
const [LINE_FEED, RETURN, SPACE, COLON] = [10, 13, 32, 58];

/** The lines indented under a `key:`. `start` is the end of the key's line. */
interface Block {
  start: number;
  end: number;
  /** The key's line, from 0. */
  line: number;
  /** How many lines the block has. */
  lines: number;
}

/** The largest blocks that are not too large, in order. */
function findBlocks(bytes: Buffer): Block[] {
  const blocks: Block[] = [];
  const open: { indent: number; name: number; start: number; line: number }[] = [];
  const closeDownTo = (indent: number, end: number, line: number): void => {
    for (let key = open.at(-1); key && key.indent >= indent; key = open.at(-1)) {
      open.pop();
      if (end - key.start < MIN_BLOCK || end - key.start > MAX_BLOCK) continue;
      if (!PLAIN_KEY.test(bytes.toString('latin1', key.name, key.start))) continue;
      while ((blocks.at(-1)?.start ?? 0) > key.start) blocks.pop();
      blocks.push({ start: key.start, end, line: key.line, lines: line - key.line - 1 });
    }
  };
  let line = 0;
  for (let start = 0; start < bytes.length; line++) {
    let content = start;
    while (bytes[content] === SPACE) content++;
    const lineFeed = bytes.indexOf(LINE_FEED, content);
    const end = lineFeed === -1 ? bytes.length : lineFeed;
    const last = bytes[end - 1] === RETURN ? end - 1 : end;
    if (last > content) closeDownTo(content - start, start, line);
    if (bytes[last - 1] === COLON && content - start >= MIN_INDENT)
      open.push({ indent: content - start, name: content, start: last, line });
    start = end + 1;
  }
  closeDownTo(0, bytes.length, line);
  return blocks;
}

/** The file with each block replaced by `mark` and its number. */
function skeletonOf(bytes: Buffer, blocks: Block[], mark: string): string {
  const pieces = blocks.flatMap(({ start }, i) => [
    bytes.subarray(blocks[i - 1]?.end ?? 0, start),
    Buffer.from(` ${mark}${i}\n`),
  ]);
  return decodeText(Buffer.concat([...pieces, bytes.subarray(blocks.at(-1)?.end)]));
}

/** The line of the file, from 1, that a line of its skeleton came from. */
const lineInFile = (blocks: Block[], inSkeleton: number): number =>
  blocks.reduce((line, block) => (block.line + 1 < line ? line + block.lines : line), inSkeleton);

/** Puts the blocks back. False where one cannot be read, or a cut fell inside a text. */
function fill(holder: JsonObject, mark: string, blockAt: (index: number) => JsonObject | undefined): boolean {
  return Object.keys(holder).every((key) => {
    const value = holder[key];
    if (key.includes(mark)) return false;
    if (typeof value === 'object' && value !== null) return fill(value as JsonObject, mark, blockAt);
    if (typeof value !== 'string' || !value.includes(mark)) return true;
    const block = value.startsWith(mark) ? blockAt(Number(value.slice(mark.length))) : undefined;
    if (block) setOwn(holder, key, block);
    return block !== undefined;
  });
}

/** As `parseFile`, but the results of one parser share their equal blocks, and must not be changed. */
export function blockParser(): typeof parseFile {
  const known = new LRUCache<string, JsonObject>({ maxSize: CACHED_BYTES });
  const mark = `block-${randomUUID().slice(0, 8)}-`;

  function parseBlock(bytes: Buffer): JsonObject | undefined {
    const hash = createHash('sha256').update(bytes).digest('base64');
    if (known.has(hash)) return known.get(hash);
    const text = decodeText(bytes);
    // An anchor's meaning reaches beyond its block.
    const value = /(?:^|[\s[{,])&[^&\s]/.test(text) ? undefined : parseDocuments(text).documents[0]?.value;
    if (!isObject(value)) return undefined;
    known.set(hash, value, { size: bytes.length });
    return value;
  }

  function parseInBlocks(bytes: Buffer): Parsed<JsonObject> | undefined {
    const blocks = findBlocks(bytes);
    if (blocks.length === 0) return undefined;
    const { documents, errors } = readDefinitionDocuments(skeletonOf(bytes, blocks, mark), false);
    const blockAt = (index: number): JsonObject | undefined => {
      const block = blocks[index];
      return block && parseBlock(bytes.subarray(block.start, block.end));
    };
    const isSound = documents.every(
      ({ manifest, template, incomplete }) => !template && !incomplete && fill(manifest, mark, blockAt),
    );
    if (!isSound || errors.length > 0) return undefined;
    const definitions = wholeDefinitions(documents).map((found) => ({
      ...found,
      line: lineInFile(blocks, found.line),
    }));
    return { definitions, errors };
  }

  return (bytes, isTemplate) => (isTemplate ? undefined : parseInBlocks(bytes)) ?? parseFile(bytes, isTemplate);
}
