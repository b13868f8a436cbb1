import { type Document, isMap, isNode, isScalar, isSeq, type Node, type Pair, type Scalar, type YAMLMap } from 'yaml';
import type { ValuePath } from '../crd/path';
import { toYaml } from '../crd/yaml';
import type { Edit } from './edits';

/** Replaces a range of a document's text. Everything outside the ranges stays byte for byte. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** A key as it is written, with its value and the mapping that holds them. */
interface Entry {
  map: YAMLMap;
  pair: Pair;
  key: Scalar;
}

type Move = Extract<Edit, { action: 'move' }>;

const startOf = (node: unknown): number => (isNode(node) ? (node.range?.[0] ?? 0) : 0);
const endOf = (node: unknown): number => (isNode(node) ? (node.range?.[1] ?? 0) : 0);

function quotedLike(model: Scalar, text: string): string {
  if (model.type === 'QUOTE_SINGLE') return `'${text.replaceAll("'", "''")}'`;
  return model.type === 'QUOTE_DOUBLE' ? JSON.stringify(text) : toYaml(text).trimEnd();
}

/** Works out the splices of edits to one document. It follows no alias or merge, since those are shared. */
export class Splicer {
  readonly #newline: string;

  constructor(
    readonly text: string,
    readonly document: Document,
  ) {
    this.#newline = text.includes('\r\n') ? '\r\n' : '\n';
  }

  /** `at` is the manifest's place in the document. Undefined where the value is not written out in place. */
  splicesFor(edit: Edit, at: ValuePath): Splice[] | undefined {
    if (edit.action === 'move') return this.#move(edit, at);
    const node = this.#node([...at, ...edit.path]);
    return isScalar(node)
      ? [{ start: startOf(node), end: endOf(node), text: quotedLike(node, edit.value) }]
      : undefined;
  }

  #node(path: ValuePath): Node | undefined {
    const step = path.at(-1);
    if (step === undefined) return this.document.contents ?? undefined;
    const list = typeof step === 'number' ? this.#node(path.slice(0, -1)) : undefined;
    const node = isSeq(list) ? list.items[Number(step)] : this.#entry(path)?.pair.value;
    return isNode(node) ? node : undefined;
  }

  #entry(path: ValuePath): Entry | undefined {
    const map = this.#node(path.slice(0, -1));
    if (!isMap(map)) return undefined;
    const pair = map.items.findLast(({ key }) => isScalar(key) && String(key.value) === path.at(-1));
    return pair && { map, pair, key: pair.key as Scalar };
  }

  #lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  #column(offset: number): number {
    return offset - this.#lineStart(offset);
  }

  /** Where a pair's last line ends, before its line break. In a flow mapping, where its value ends. */
  #pairEnd(map: YAMLMap, pair: Pair): number {
    const { value } = pair;
    if (isMap(value) && !value.flow) return this.#pairEnd(value, value.items.at(-1) ?? pair);
    let end = Math.max(endOf(pair.key), endOf(value));
    while (/\s/.test(this.text.charAt(end - 1))) end--;
    if (!map.flow) while (end < this.text.length && !/[\r\n]/.test(this.text.charAt(end))) end++;
    return end;
  }

  /** Where an entry starts, with the comment lines directly above it. */
  #entryStart({ map, key }: Entry): number {
    let start = startOf(key);
    const lead = `${' '.repeat(this.#column(start))}#`;
    const ownsLine = !map.flow && this.text.slice(this.#lineStart(start), start).trim() === '';
    while (ownsLine && this.#lineStart(start) > 0) {
      const above = this.#lineStart(this.#lineStart(start) - 1);
      if (!this.text.startsWith(lead, above)) break;
      start = above + lead.length - 1;
    }
    return start;
  }

  #move({ path, to, vacated }: Move, at: ValuePath): Splice[] | undefined {
    const source = this.#entry([...at, ...path]);
    const leaving = this.#entry([...at, ...vacated]);
    const depth = to.findIndex((_, index) => !this.#node([...at, ...to.slice(0, index + 1)]));
    const home = this.#node([...at, ...to.slice(0, depth)]);
    if (!source || !leaving || !isMap(home)) return undefined;
    const keys = to.slice(depth).map((key) => quotedLike(source.key, String(key)));
    if (home === source.map && keys.length === 1)
      return [{ start: startOf(source.key), end: endOf(source.key), text: keys.join('') }];

    const [start, end] = [this.#entryStart(leaving), this.#pairEnd(leaving.map, leaving.pair)];
    const carried = this.text.slice(start, startOf(source.key));
    const comments = carried.match(/(?<=^|\s)#.*/g) ?? [];
    const written = (column: number, flow: boolean): string => this.#written(source, keys, comments, column, flow);
    if (home === leaving.map) return [{ start, end, text: written(this.#column(start), home.flow === true) }];
    const holder = this.#entry([...at, ...to.slice(0, depth)]);
    return [this.#removal(leaving, start, end), this.#insertion(home, holder, written)];
  }

  /** The source's value under `keys`, as text that starts at `column`. */
  #written(source: Entry, keys: string[], comments: string[], column: number, flow: boolean): string {
    const value = this.text.slice(endOf(source.key), this.#pairEnd(source.map, source.pair));
    if (flow) return `${keys.join(': {')}${value}${'}'.repeat(keys.length - 1)}`;
    const breakTo = (level: number): string => this.#newline + ' '.repeat(column + 2 * level);
    const parents = keys.slice(0, -1).map((key, level) => `${key}:${breakTo(level + 1)}`);
    const above = comments.map((comment) => comment + breakTo(parents.length));
    const shift = column + 2 * parents.length - this.#column(startOf(source.key));
    const shifted = value.replace(/(?<=\n) *(?=[^\r\n])/g, (indent) => ' '.repeat(Math.max(0, indent.length + shift)));
    return [...parents, ...above, keys.at(-1), shifted].join('');
  }

  #removal({ map, pair }: Entry, start: number, end: number): Splice {
    const index = map.items.indexOf(pair);
    const [previous, next] = [map.items[index - 1], map.items[index + 1]];
    if (map.flow && next) return { start, end: startOf(next.key), text: '' };
    if (map.flow) return { start: previous ? this.#pairEnd(map, previous) : start, end, text: '' };
    if (!previous && !next) return { start, end, text: '{}' };
    // The first key may share its line with a list's dash, so the next one moves up to it.
    if (!previous) return { start, end: end + this.text.slice(end).search(/\S/), text: '' };
    return { start: this.#lineStart(start) - this.#newline.length, end, text: '' };
  }

  #insertion(home: YAMLMap, holder: Entry | undefined, written: (column: number, flow: boolean) => string): Splice {
    const last = home.items.at(-1);
    if (last) {
      const [end, column] = [this.#pairEnd(home, last), this.#column(startOf(last.key))];
      const lineBreak = this.#newline + ' '.repeat(column);
      const ownLines = this.#lineStart(startOf(last.key)) > startOf(home);
      const separator = home.flow ? `,${ownLines ? lineBreak : ' '}` : lineBreak;
      return { start: end, end, text: separator + written(column, home.flow === true) };
    }
    if (!holder || holder.map.flow) return { start: startOf(home), end: endOf(home), text: `{${written(0, true)}}` };
    // An empty `{}` among block mappings becomes one of them.
    const column = this.#column(startOf(holder.key)) + 2;
    const end = this.#pairEnd(holder.map, holder.pair);
    const text = `:${this.text.slice(endOf(home), end)}${this.#newline}${' '.repeat(column)}${written(column, false)}`;
    return { start: endOf(holder.key), end, text };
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
