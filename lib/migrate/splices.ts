import { isMap, type YAMLMap } from 'yaml';
import { startsWith, type ValuePath } from '../crd/path';
import { type Edit, staysInPlace } from './edits';
import { reshape } from './reshape';
import { applySplices, type Entry, endOf, quotedLike, type Source, type Splice, startOf } from './source';

/** An entry as text that starts at `column`, in a block or a flow mapping. */
type Written = (column: number, flow: boolean) => string;

/** The value of `entry` under `keys`, with `comments` above the last of them. */
function writer(source: Source, entry: Entry, reshaped: Splice[], keys: string[], comments: string[]): Written {
  const start = endOf(entry.key);
  const inValue = reshaped.map((splice) => ({ ...splice, start: splice.start - start, end: splice.end - start }));
  const value = applySplices(source.text.slice(start, source.pairEnd(entry.map, entry.pair)), inValue) ?? '';
  return (column, flow) => {
    if (flow) return `${keys.join(': {')}${value}${'}'.repeat(keys.length - 1)}`;
    const breakTo = (level: number): string => source.newline + ' '.repeat(column + 2 * level);
    const parents = keys.slice(0, -1).map((key, level) => `${key}:${breakTo(level + 1)}`);
    const above = comments.map((comment) => comment + breakTo(parents.length));
    const shift = column + 2 * parents.length - source.column(startOf(entry.key));
    const shifted = value.replace(/(?<=\n) *(?=[^\r\n])/g, (indent) => ' '.repeat(Math.max(0, indent.length + shift)));
    return [...parents, ...above, keys.at(-1), shifted].join('');
  };
}

function removal(source: Source, { map, pair }: Entry, start: number, end: number): Splice {
  const index = map.items.indexOf(pair);
  const [previous, next] = [map.items[index - 1], map.items[index + 1]];
  if (map.flow && next) return { start, end: startOf(next.key), text: '' };
  if (map.flow) return { start: previous ? source.pairEnd(map, previous) : start, end, text: '' };
  if (!previous && !next) return { start, end, text: '{}' };
  // The first key may share its line with a list's dash, so the next one moves up to it.
  if (!previous) return { start, end: end + source.text.slice(end).search(/\S/), text: '' };
  return { start: source.lineStart(start) - source.newline.length, end, text: '' };
}

function insertion(source: Source, home: YAMLMap, holder: Entry | undefined, written: Written): Splice {
  const last = home.items.at(-1);
  if (last) {
    const [end, column] = [source.pairEnd(home, last), source.column(startOf(last.key))];
    const lineBreak = source.newline + ' '.repeat(column);
    const ownLines = source.lineStart(startOf(last.key)) > startOf(home);
    const separator = home.flow ? `,${ownLines ? lineBreak : ' '}` : lineBreak;
    return { start: end, end, text: separator + written(column, home.flow === true) };
  }
  if (!holder || holder.map.flow) return { start: startOf(home), end: endOf(home), text: `{${written(0, true)}}` };
  // An empty `{}` among block mappings becomes one of them.
  const column = source.column(startOf(holder.key)) + 2;
  const end = source.pairEnd(holder.map, holder.pair);
  const text = `:${source.text.slice(endOf(home), end)}${source.newline}${' '.repeat(column)}${written(column, false)}`;
  return { start: endOf(holder.key), end, text };
}

/** The splices of one edit. `at` is the manifest's place in the document. Undefined where the text does not allow it. */
export function splicesFor(source: Source, edit: Edit, at: ValuePath): Splice[] | undefined {
  const { path, to, vacated } = edit;
  const reshaped = reshape(source, edit, [...at, ...path]);
  if (!reshaped || staysInPlace(edit)) return reshaped;
  const [entry, leaving] = [source.entry([...at, ...path]), source.entry([...at, ...vacated])];
  const depth = startsWith(to, path)
    ? path.length - 1
    : to.findIndex((_, index) => !source.node([...at, ...to.slice(0, index + 1)]));
  const homePath = [...at, ...to.slice(0, depth)];
  const home = source.node(homePath);
  if (!entry || !leaving || !isMap(home)) return undefined;
  const keys = to.slice(depth).map((key) => quotedLike(entry.key, String(key)));
  if (home === entry.map && keys.length === 1)
    return [{ start: startOf(entry.key), end: endOf(entry.key), text: keys.join('') }, ...reshaped];

  const [start, end] = [source.entryStart(leaving), source.pairEnd(leaving.map, leaving.pair)];
  const comments = source.text.slice(start, startOf(entry.key)).match(/(?<=^|\s)#.*/g) ?? [];
  const written = writer(source, entry, reshaped, keys, comments);
  if (home === leaving.map) return [{ start, end, text: written(source.column(start), home.flow === true) }];
  return [removal(source, leaving, start, end), insertion(source, home, source.entry(homePath), written)];
}
