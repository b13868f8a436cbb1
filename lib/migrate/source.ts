import { type Document, isMap, isNode, isScalar, isSeq, type Node, type Pair, type Scalar, type YAMLMap } from 'yaml';
import type { ValuePath } from '../crd/path';
import { toYaml } from '../crd/yaml';

/** Replaces a range of a document's text. Everything outside the ranges stays byte for byte. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** A key as it is written, with its value and the mapping that holds them. */
export interface Entry {
  map: YAMLMap;
  pair: Pair;
  key: Scalar;
}

export const startOf = (node: unknown): number => (isNode(node) ? (node.range?.[0] ?? 0) : 0);
export const endOf = (node: unknown): number => (isNode(node) ? (node.range?.[1] ?? 0) : 0);

export function quotedLike(model: Scalar, text: string): string {
  if (model.type === 'QUOTE_SINGLE') return `'${text.replaceAll("'", "''")}'`;
  return model.type === 'QUOTE_DOUBLE' ? JSON.stringify(text) : toYaml(text).trimEnd();
}

/** Finds values in the text of one document. It follows no alias or merge, since those are shared. */
export class Source {
  readonly newline: string;

  constructor(
    readonly text: string,
    readonly document: Document,
  ) {
    this.newline = text.includes('\r\n') ? '\r\n' : '\n';
  }

  node(path: ValuePath): Node | undefined {
    const step = path.at(-1);
    if (step === undefined) return this.document.contents ?? undefined;
    const list = typeof step === 'number' ? this.node(path.slice(0, -1)) : undefined;
    const node = isSeq(list) ? list.items[Number(step)] : this.entry(path)?.pair.value;
    return isNode(node) ? node : undefined;
  }

  entry(path: ValuePath): Entry | undefined {
    const map = this.node(path.slice(0, -1));
    if (!isMap(map)) return undefined;
    const pair = map.items.findLast(({ key }) => isScalar(key) && String(key.value) === path.at(-1));
    return pair && { map, pair, key: pair.key as Scalar };
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  column(offset: number): number {
    return offset - this.lineStart(offset);
  }

  /** Where a node ends, without the line breaks and the comments that follow it. */
  contentEnd(node: unknown): number {
    const last = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
    if (last) return Math.max(endOf(last.key), this.contentEnd(last.value));
    let end = endOf(node);
    while (/\s/.test(this.text.charAt(end - 1))) end--;
    return end;
  }

  /** Where a pair's last line ends, before its line break. In a flow mapping, where its value ends. */
  pairEnd(map: YAMLMap, { key, value }: Pair): number {
    let end = Math.max(endOf(key), this.contentEnd(value));
    if (!map.flow) while (end < this.text.length && !/[\r\n]/.test(this.text.charAt(end))) end++;
    return end;
  }

  /** Where an entry starts, with the comment lines directly above it. */
  entryStart({ map, key }: Entry): number {
    let start = startOf(key);
    const lead = `${' '.repeat(this.column(start))}#`;
    const ownsLine = !map.flow && this.text.slice(this.lineStart(start), start).trim() === '';
    while (ownsLine && this.lineStart(start) > 0) {
      const above = this.lineStart(this.lineStart(start) - 1);
      if (!this.text.startsWith(lead, above)) break;
      start = above + lead.length - 1;
    }
    return start;
  }
}

/** Undefined where two splices overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string | undefined {
  let result = '';
  let position = 0;
  for (const { start, end, text: replacement } of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < position) return undefined;
    result += text.slice(position, start) + replacement;
    position = end;
  }
  return result + text.slice(position);
}
