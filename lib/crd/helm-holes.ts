import { asList, asString, dig, isObject, type Json, type JsonObject, own } from '../base/json';
import type { Hole, Stripped } from './helm';
import { TEMPLATED } from './helm';
import { type FieldPath, formatPath, ITEM, VALUE, type ValuePath } from './path';
import type { SnapshotDefinition } from './snapshot';

const KEY = /^("[^"]*"|'[^']*'|[^\s#'"][^#]*?):(?:\s|$)/;

/** Follows block YAML by its indentation alone, since a hole is on no line that a parser would report. */
function holePaths(lines: string[], firstLine: number, holes: Hole[]): ValuePath[] {
  const open: { indent: number; step: string | number }[] = [];
  const enter = (indent: number, step?: string): void => {
    // A list may sit at the indentation of its key.
    const closes = (last: (typeof open)[number]): boolean =>
      last.indent > indent || (last.indent === indent && (step !== undefined || typeof last.step === 'number'));
    let sibling: string | number | undefined;
    for (let last = open.at(-1); last && closes(last); last = open.at(-1)) sibling = open.pop()?.step;
    open.push({ indent, step: step ?? (typeof sibling === 'number' ? sibling + 1 : 0) });
  };
  let next = firstLine;
  return holes.map((hole) => {
    for (; next <= hole.line; next++) {
      const [lead = ''] = /^ *(?:- +)*/.exec(lines[next - 1] ?? '') ?? [];
      for (const dash of lead.matchAll(/-/g)) enter(dash.index);
      const key = KEY.exec((lines[next - 1] ?? '').slice(lead.length))?.[1];
      if (key) enter(lead.length, key.replace(/^["']|["']$/g, ''));
    }
    const above = open.filter(({ indent }) => indent < (hole.indent ?? Number.POSITIVE_INFINITY));
    // An action that writes list items may sit at the indentation of their key.
    const last = open.at(-1);
    const itemsOfLast = last && last.indent === hole.indent && /^(?:enum|required|versions)$/.test(String(last.step));
    return (itemsOfLast ? open : above).map(({ step }) => step);
  });
}

/** The field that a place inside `openAPIV3Schema` belongs to, or undefined where it is only prose. */
function fieldAt(steps: ValuePath): FieldPath | undefined {
  const [keyword, name] = steps;
  const under = (step: FieldPath[number], used: number): FieldPath | undefined => {
    const rest = fieldAt(steps.slice(used));
    return rest && [step, ...rest];
  };
  if (keyword === 'properties' && typeof name === 'string' && !name.includes(TEMPLATED)) return under(name, 2);
  if (keyword === 'items') return under(ITEM, 1);
  if (keyword === 'additionalProperties') return under(VALUE, 1);
  return keyword === 'description' || keyword === 'title' || keyword === 'example' ? undefined : [];
}

function hiddenBy(manifest: JsonObject, path: ValuePath): { version: string; path: string }[] {
  const [top, section, index, ...rest] = path;
  if (top !== 'spec' || (section !== 'versions' && section !== 'validation')) return [];
  const listed = asList(dig(manifest, 'spec', 'versions'));
  const versions = (typeof index === 'number' ? listed.slice(index, index + 1) : listed).map((v) => dig(v, 'name'));
  const inSchema = section === 'validation' ? path.slice(3) : rest.slice(2);
  const touchesSchema = section === 'validation' || (typeof index === 'number' && (rest[0] ?? 'schema') === 'schema');
  const field = touchesSchema ? fieldAt(inSchema) : undefined;
  if (!field) return [];
  return (versions.length ? versions : [dig(manifest, 'spec', 'version')]).map((version) => ({
    version: asString(version) ?? '',
    path: formatPath(field),
  }));
}

/** Drops the keywords and fields that an action names or fills, which would otherwise read as real ones. */
function dropTemplated(value: Json | undefined): void {
  if (Array.isArray(value)) value.forEach(dropTemplated);
  if (!isObject(value)) return;
  for (const key of Object.keys(value)) {
    const child = own(value, key);
    if (key === 'served' && child === TEMPLATED) value[key] = true;
    else if (child === TEMPLATED || key.includes(TEMPLATED) || asList(child).includes(TEMPLATED)) delete value[key];
    else dropTemplated(child);
  }
}

/** The outermost lines of each branch inside a document. A branch around the whole of it decides nothing in it. */
function branchLines({ branches }: Stripped, lines: string[], [firstLine, endLine]: [number, number]): Hole[] {
  const indentOf = (line: number): number => (lines[line - 1] ?? '').search(/\S/);
  const written = (from: number, to: number): number[] =>
    Array.from({ length: to - from + 1 }, (_, index) => from + index).filter((line) =>
      /^\s*[^\s#]/.test(lines[line - 1] ?? ''),
    );
  const content = written(firstLine, endLine - 1);
  const [first = firstLine, last = endLine] = [content[0], content.at(-1)];
  return branches
    .filter(([from, to]) => from <= last && to >= first && (from > first || to < last))
    .flatMap(([from, to]) => {
      const inside = written(Math.max(from, first), Math.min(to, last));
      const least = inside.reduce((indent, line) => Math.min(indent, indentOf(line)), Number.POSITIVE_INFINITY);
      return inside.filter((line) => indentOf(line) === least);
    })
    .sort((a, b) => a - b)
    .map((line) => ({ line }));
}

/** Clears a just-parsed document of its holes, and says what they hid. It lies from `firstLine` up to `endLine`. */
export function settleHoles(
  manifest: JsonObject,
  stripped: Stripped,
  lines: string[],
  [firstLine, endLine]: [number, number],
): Pick<SnapshotDefinition, 'hidden' | 'unsettled'> {
  const holes = stripped.holes.filter(({ line }) => line >= firstLine && line < endLine);
  const paths = holePaths(lines, firstLine, holes);
  const hidden = new Map(
    paths.flatMap((path) => hiddenBy(manifest, path)).map((at) => [`${at.version} ${at.path}`, at]),
  );
  dropTemplated(manifest);
  const conditional = holePaths(lines, firstLine, branchLines(stripped, lines, [firstLine, endLine]));
  const unsettled = new Map([...paths, ...conditional].map((path) => [formatPath(path), path]));
  return {
    ...(hidden.size > 0 && { hidden: [...hidden.values()] }),
    ...(unsettled.size > 0 && { unsettled: [...unsettled.values()] }),
  };
}
