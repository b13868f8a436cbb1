import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseAllDocuments,
  type ScalarTag,
} from 'yaml';
import type { ValuePath } from './path';
import { SCALAR_KINDS } from './yaml-scalars';

const scalarTags: ScalarTag[] = SCALAR_KINDS.map(({ tag, test, read }) => ({
  tag,
  test,
  default: true,
  resolve: read,
}));

/** Options under which the `yaml` library reads what kubectl reads. */
export const NODE_OPTIONS = { schema: 'failsafe', customTags: scalarTags, merge: true, uniqueKeys: false } as const;

export interface ParsedNodes {
  /** Empty ones too, so that their ranges cover the whole text. Each has its own `errors`. */
  documents: Document.Parsed[];
  lines: LineCounter;
}

/** Parses with positions and comments. It is several times slower than `parseDocuments`. */
export function parseNodes(text: string, options: { keepSourceTokens?: boolean } = {}): ParsedNodes {
  const lines = new LineCounter();
  const documents = parseAllDocuments(text, { ...NODE_OPTIONS, ...options, lineCounter: lines, prettyErrors: false });
  return { documents: [...documents], lines };
}

const resolved = (document: Document, node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);

const isMergeKey = (key: unknown): boolean => isScalar(key) && key.source === '<<' && key.type === 'PLAIN';

/** The pair that gives a mapping its `key`: the last one written, else one that a merge brings in. */
function pairOf(document: Document, node: unknown, key: string, seen = new Set<unknown>()): Pair | undefined {
  const map = resolved(document, node);
  if (!isMap(map) || seen.has(map)) return undefined;
  seen.add(map);
  const written = map.items.findLast((pair) => isScalar(pair.key) && String(pair.key.value) === key);
  if (written) return written;
  return map.items
    .filter((pair) => isMergeKey(pair.key))
    .flatMap(({ value }) => (isSeq(value) ? value.items : [value]))
    .map((merged) => pairOf(document, merged, key, seen))
    .find(Boolean);
}

/** The key or list item at `path`, or the nearest one above it that exists. */
export function nodeAt(document: Document, path: ValuePath): Node | undefined {
  let marker: unknown = document.contents;
  let value: unknown = document.contents;
  for (const step of path) {
    const parent = resolved(document, value);
    const pair = pairOf(document, parent, String(step));
    const item = typeof step === 'number' && isSeq(parent) ? parent.items[step] : undefined;
    if (!pair && !item) break;
    marker = pair?.key ?? item;
    value = pair ? pair.value : item;
  }
  return isNode(marker) ? marker : undefined;
}

/** The line, from 1, of the key or list item at `path`, or of the nearest one above it that exists. */
export const lineOf = (lines: LineCounter, document: Document, path: ValuePath): number =>
  lines.linePos(nodeAt(document, path)?.range?.[0] ?? document.range?.[0] ?? 0).line;
