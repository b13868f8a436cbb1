import { isMap, isScalar, isSeq, type Node, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { toJson } from '../base/json';
import type { Edit } from './edits';
import { endOf, quotedLike, type Source, type Splice, startOf } from './source';

const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

/** Indents the lines that begin inside a range by two more columns. */
const indented = ({ text }: Source, start: number, end: number): Splice[] =>
  Array.from(text.slice(start, end).matchAll(/\n(?=[^\r\n])/g), ({ index }) => insertion(start + index + 1, '  '));

function listOfOne(source: Source, node: Node, key: Scalar, inFlow: boolean): Splice[] {
  const [start, end] = [startOf(node), source.contentEnd(node)];
  if (inFlow) return [insertion(start, '['), insertion(end, ']')];
  const ownLine = source.lineStart(start) > startOf(key);
  const lineBreak = source.newline + ' '.repeat(source.column(startOf(key)) + 2);
  const dash = ownLine ? insertion(start, '- ') : { start: endOf(key), end: start, text: `:${lineBreak}- ` };
  return [dash, ...indented(source, start, end)];
}

/** Takes the dash or the brackets off a list of one. */
function onlyItem(source: Source, list: YAMLSeq, key: Scalar): Splice[] {
  const [item] = list.items;
  const [start, end] = [startOf(item), source.contentEnd(item)];
  const removal = (from: number, to: number): Splice => ({ start: from, end: to, text: '' });
  if (list.flow) return [removal(startOf(list), start), removal(end, endOf(list))];
  const between = source.text.slice(endOf(key), start);
  if (isScalar(item) && !between.includes('#')) return [{ start: endOf(key), end: start, text: ': ' }];
  // With the dash as a space, the item's lines stay in line with each other.
  return [{ start: startOf(list), end: startOf(list) + 1, text: ' ' }];
}

function namesAndValues(source: Source, map: YAMLMap, keyName: string): Splice[] {
  const entries = map.items.flatMap((pair) => {
    const key = pair.key as Scalar;
    const [name, value] = [quotedLike(key, keyName), quotedLike(key, 'value')];
    const end = source.pairEnd(map, pair);
    if (map.flow)
      return [insertion(startOf(key), `{${name}: `), insertion(endOf(key), `, ${value}`), insertion(end, '}')];
    const lineBreak = source.newline + ' '.repeat(source.column(startOf(key)) + 2);
    return [
      insertion(startOf(key), `- ${keyName}: `),
      insertion(endOf(key), `${lineBreak}value`),
      ...indented(source, endOf(key), end),
    ];
  });
  if (!map.flow) return entries;
  const bracket = (at: number, text: string): Splice => ({ start: at, end: at + 1, text });
  return [bracket(startOf(map), '['), ...entries, bracket(endOf(map) - 1, ']')];
}

/** The splices that give a value its new form where it stands. Undefined where its text does not allow that. */
export function reshape(source: Source, { was, value, conversion }: Edit, path: Edit['path']): Splice[] | undefined {
  if (was === value) return [];
  const [node, entry] = [source.node(path), source.entry(path)];
  if (conversion?.kind === 'map-to-list' || conversion?.kind === 'map-to-key-value-list')
    return isMap(node) ? namesAndValues(source, node, conversion.kind === 'map-to-list' ? 'name' : 'key') : undefined;
  if (conversion?.kind === 'list-to-item') return isSeq(node) && entry ? onlyItem(source, node, entry.key) : undefined;
  if (conversion?.kind === 'scalar-to-list')
    return node && entry && listOfOne(source, node, entry.key, entry.map.flow === true);
  if (!isScalar(node)) return undefined;
  // In JSON, a string that replaces a number needs the quotes that its key has.
  const model = typeof was === 'string' ? node : (entry?.key ?? node);
  const text = typeof value === 'string' ? quotedLike(model, value) : toJson(value);
  return [{ start: startOf(node), end: endOf(node), text }];
}
