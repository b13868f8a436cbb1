import type { Json } from '../base/json';

/** Finds the indented blocks of a YAML file without parsing it. Texts here have one character for each byte. */

const [MIN_BLOCK, MAX_BLOCK] = [128, 128 * 1024];
/** Below a definition's names and versions, which must stay in the file's own text. */
const MIN_INDENT = 6;
/** What repeats is a field's schema, so the `properties` around the fields are no block of their own. */
const FIELD_KEY = /(?!properties:)\w+:\r?\n/y;
const INDENT = / */y;
const INDENT_OF_CONTENT = / *(?! |\r?\n|\r?$)/y;
const [LINE_FEED, RETURN, COLON] = [10, 13, 58];

/** A parsed block, and how many levels it has. */
export interface Piece {
  value: Json;
  levels: number;
}

export interface Span {
  text: string;
  /** The outermost blocks inside it, in order. */
  cuts: Cut[];
}

/** The lines indented under a `key:`, from the end of the key's line. Equal blocks are one object. */
export interface Block extends Span {
  /** The key's. */
  indent: number;
  lines: number;
  /** Set once it is parsed. */
  piece?: Piece;
}

/** Where a block lies in the text around it. */
export interface Cut {
  block: Block;
  start: number;
  /** The line of the file that has its key, from 0. */
  line: number;
}

/** The blocks seen so far, by how their text opens. */
export interface BlockCache {
  /** Says how long the file is whose blocks come next. */
  expect?(length: number): void;
  get(opening: string): readonly Block[] | undefined;
  add(opening: string, block: Block): void;
}

interface OpenKey {
  indent: number;
  start: number;
  line: number;
  /** How many blocks were found before it. */
  after: number;
}

/** Objects open alike until their first field's description, so a block that is long enough is known by more of it. */
const LONG_OPENING = 448;

/** Whether the lines under a key of this indent go no further than `end`. */
function endsAt(text: string, end: number, indent: number): boolean {
  if (end >= text.length) return end === text.length;
  INDENT_OF_CONTENT.lastIndex = end;
  return (
    text.charCodeAt(end - 1) === LINE_FEED &&
    INDENT_OF_CONTENT.test(text) &&
    INDENT_OF_CONTENT.lastIndex - end <= indent
  );
}

function knownAt(text: string, start: number, indent: number, known: BlockCache): Block | undefined {
  const isHere = (block: Block): boolean => {
    const end = start + block.text.length;
    return block.indent === indent && endsAt(text, end, indent) && text.slice(start, end) === block.text;
  };
  const opening = (length: number): Block | undefined => known.get(text.slice(start, start + length))?.find(isHere);
  return opening(MIN_BLOCK) ?? opening(LONG_OPENING);
}

/** The outermost blocks of a file. One that is known is stepped over, and the others become known. */
export function findBlocks(text: string, known: BlockCache): Cut[] {
  known.expect?.(text.length);
  const cuts: Cut[] = [];
  const open: OpenKey[] = [];
  let deepest = -1;
  const closeDownTo = (level: number, end: number, endLine: number): void => {
    for (; deepest >= level; deepest = open.at(-1)?.indent ?? -1) {
      const { indent, start, line, after } = open.pop() as OpenKey;
      if (end - start < MIN_BLOCK || end - start > MAX_BLOCK) continue;
      const inner = cuts.splice(after);
      for (const cut of inner) cut.start -= start;
      const block = { text: text.slice(start, end), cuts: inner, indent, lines: endLine - line - 1, piece: undefined };
      known.add(text.slice(start, start + (end - start < LONG_OPENING ? MIN_BLOCK : LONG_OPENING)), block);
      cuts.push({ block, start, line });
    }
  };
  let line = 0;
  for (let start = 0; start < text.length; line++) {
    INDENT.lastIndex = start;
    INDENT.test(text);
    const content = INDENT.lastIndex;
    const lineFeed = text.indexOf('\n', content);
    const end = lineFeed === -1 ? text.length : lineFeed;
    const last = text.charCodeAt(end - 1) === RETURN ? end - 1 : end;
    const indent = content - start;
    if (last > content && deepest >= indent) closeDownTo(indent, start, line);
    start = end + 1;
    if (text.charCodeAt(last - 1) !== COLON || indent < MIN_INDENT) continue;
    FIELD_KEY.lastIndex = content;
    if (!FIELD_KEY.test(text)) continue;
    const block = knownAt(text, last, indent, known);
    if (block) {
      cuts.push({ block, start: last, line });
      start = last + block.text.length;
      line += block.lines;
    } else {
      open.push({ indent, start: last, line, after: cuts.length });
      deepest = indent;
    }
  }
  closeDownTo(0, text.length, line);
  return cuts;
}

/** A span's text, with each block in it replaced by `mark` and its number. */
export function skeletonOf({ text, cuts }: Span, mark: string): string {
  let skeleton = '';
  let from = 0;
  cuts.forEach(({ block, start }, i) => {
    skeleton += `${text.slice(from, start)} ${mark}${i}\n`;
    from = start + block.text.length;
  });
  return skeleton + text.slice(from);
}

/** The line of the file, from 1, that a line of its skeleton came from. */
export const lineInFile = (cuts: Cut[], inSkeleton: number): number =>
  cuts.reduce((line, cut) => (cut.line + 1 < line ? line + cut.block.lines : line), inSkeleton);
