/** Finds the indented blocks of a YAML file without parsing it. Texts here have one character for each byte. */

const [MIN_BLOCK, MAX_BLOCK] = [128, 512 * 1024];
/** Below a definition's names and versions, which must stay in the file's own text. */
const MIN_INDENT = 6;
/** What repeats is a field's schema, so the `properties` around the fields are no block of their own. */
const FIELD_KEY = /(?!properties:)\w+:\r?\n/y;
const INDENT = / */y;
const [RETURN, COLON] = [13, 58];

export interface Span {
  start: number;
  end: number;
  /** The outermost blocks inside it, in order. */
  inner: Block[];
}

/** The lines indented under a `key:`. `start` is the end of the key's line. */
export interface Block extends Span {
  /** The key's line, from 0. */
  line: number;
  /** How many lines the block has. */
  lines: number;
}

interface OpenKey {
  indent: number;
  name: number;
  start: number;
  line: number;
  /** How many blocks were found before it. */
  after: number;
}

export function findBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  const open: OpenKey[] = [];
  let deepest = -1;
  const closeDownTo = (indent: number, end: number, endLine: number): void => {
    for (; deepest >= indent; deepest = open.at(-1)?.indent ?? -1) {
      const { name, start, line, after } = open.pop() as OpenKey;
      FIELD_KEY.lastIndex = name;
      if (end - start >= MIN_BLOCK && end - start <= MAX_BLOCK && FIELD_KEY.test(text))
        blocks.push({ start, end, line, lines: endLine - line - 1, inner: blocks.splice(after) });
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
    if (text.charCodeAt(last - 1) === COLON && indent >= MIN_INDENT) {
      open.push({ indent, name: content, start: last, line, after: blocks.length });
      deepest = indent;
    }
    start = end + 1;
  }
  closeDownTo(0, text.length, line);
  return blocks;
}

/** A span's text, with each block in it replaced by `mark` and its number. */
export function skeletonOf(text: string, { start, end, inner }: Span, mark: string): string {
  const cut = inner.map((block, i) => `${text.slice(inner[i - 1]?.end ?? start, block.start)} ${mark}${i}\n`);
  return cut.join('') + text.slice(inner.at(-1)?.end ?? start, end);
}

/** The line of the file, from 1, that a line of its skeleton came from. */
export const lineInFile = (blocks: Block[], inSkeleton: number): number =>
  blocks.reduce((line, block) => (block.line + 1 < line ? line + block.lines : line), inSkeleton);
