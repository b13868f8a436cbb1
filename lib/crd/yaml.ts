import { dump, FAILSAFE_SCHEMA, load, Type, YAMLException } from 'js-yaml';
import { isObject, type Json, own } from '../base/json';
import { FILE_TOO_LARGE, LIMITS } from '../base/limits';
import { objectOffsets, parseJson } from './yaml-json';
import { SCALAR_KINDS } from './yaml-scalars';

/** One document of a file, not yet parsed. */
export interface DocumentText {
  text: string;
  /** Where `text` starts in the file. */
  offset: number;
}

export interface ParsedDocument {
  value: Json;
  /** The line of the file at which its content starts, from 1. */
  line: number;
  /** Some mapping in it has a key twice. The last value counts. */
  repeatsKey?: true;
}

export interface ParseError {
  line: number;
  message: string;
}

/** How each kind of scalar is recognised in a value and written. */
const WRITERS: Record<string, (value: unknown) => boolean> = {
  null: (value) => value === null,
  bool: (value) => typeof value === 'boolean',
  int: (value) => typeof value === 'bigint' || Number.isSafeInteger(value),
  float: (value) => typeof value === 'number',
};

/** Written in digits, it would be read back as an exact integer. */
const isWholeFloat = (value: unknown): value is number => Number.isInteger(value) && !Number.isSafeInteger(value);

const SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [
    ...SCALAR_KINDS.map(
      ({ tag, test, read }) =>
        new Type(tag, {
          kind: 'scalar',
          resolve: (text: string | null) => test.test(text ?? ''),
          construct: (text: string | null) => read(text ?? ''),
          predicate: WRITERS[tag.slice(tag.lastIndexOf(':') + 1)],
          represent: (value: unknown) => (isWholeFloat(value) ? value.toExponential() : String(value)),
        }),
    ),
    new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' || text === null }),
  ],
  // kubectl ignores the tags that it does not know.
  explicit: (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true })),
});

const LOAD_OPTIONS = { schema: SCHEMA, json: true, maxDepth: LIMITS.nesting + 2, maxTotalMergeKeys: 1_000_000 };
const TOO_DEEP = `It is nested deeper than the limit of ${LIMITS.nesting} levels.`;

/** Walks a value as if its aliases were spelled out, so that nothing after the parser meets a cycle or a bomb. */
function checkLimits(root: Json, textLength: number): void {
  let budget = Math.min(4096 + textLength * LIMITS.aliasExpansion, 2 * LIMITS.fileBytes);
  const visit = (value: Json | undefined, depth: number): void => {
    budget -= typeof value === 'string' ? value.length + 1 : 2;
    if (budget < 0) throw new Error(`Its aliases expand past the limit of ${LIMITS.aliasExpansion} times its size.`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.nesting) throw new Error(TOO_DEEP);
    if (Array.isArray(value)) {
      for (const item of value) visit(item, depth + 1);
      return;
    }
    for (const key in value) {
      if (key === '[object Object]')
        throw new Error('A mapping is used as a key. If it is a template, render it first.');
      budget -= key.length;
      visit(value[key], depth + 1);
    }
  };
  visit(root, 1);
}

/** Splits at `---` lines before parsing, as kubectl does, so that a bad document spoils no other. */
export function splitDocuments(text: string): DocumentText[] {
  const documents: DocumentText[] = [];
  let offset = 0;
  // Files that were joined keep the byte order mark that each began with.
  for (const { 0: boundary, index } of text.matchAll(/[\n\r](?:\ufeff|(?=---(?!\S)))/g)) {
    documents.push({ text: text.slice(offset, index + 1), offset });
    offset = index + boundary.length;
  }
  return [...documents, { text: text.slice(offset), offset }];
}

/** Gives the line, from 1, of offsets that are asked for in rising order. */
export function lineFinder(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    for (; lineEnd !== -1 && lineEnd < offset; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    return line;
  };
}

/** Undefined when the text is not JSON; it may still be YAML in flow style. */
function readJson({ text, offset }: DocumentText): { value: Json; offset: number }[] | undefined {
  if (!/^\s*\{/.test(text)) return undefined;
  const attempt = (starts: number[]): { value: Json; offset: number }[] | undefined => {
    try {
      return starts.map((start, i) => ({ value: parseJson(text.slice(start, starts[i + 1])), offset: offset + start }));
    } catch {
      return undefined;
    }
  };
  return attempt([text.indexOf('{')]) ?? attempt(objectOffsets(text));
}

type Loaded = Omit<ParsedDocument, 'line'>;

function loadYaml(text: string): Loaded {
  try {
    return { value: (load(text, { ...LOAD_OPTIONS, json: false }) ?? null) as Json };
  } catch {
    // `json` only lets a key be repeated, so any other fault is thrown again.
    return { value: (load(text, LOAD_OPTIONS) ?? null) as Json, repeatsKey: true };
  }
}

function readYaml({ text, offset }: DocumentText): (Loaded & { offset: number })[] {
  // A directive belongs to the document after it, from which the split has cut it off.
  if (/^%(?:YAML|TAG) /.test(text)) return [];
  const loaded = loadYaml(text);
  const content = Math.max(0, text.search(/^(?!---)[ \t]*[^\s#]/m));
  return loaded.value === null ? [] : [{ ...loaded, offset: offset + content }];
}

function describeFailure(error: unknown): string {
  if (!(error instanceof YAMLException)) return error instanceof RangeError ? TOO_DEEP : (error as Error).message;
  if (error.reason.includes('maxDepth')) return TOO_DEEP;
  return `It is not valid YAML or JSON: ${error.reason.replace(/\p{Cc}/gu, ' ').slice(0, 200)}. Fix that line.`;
}

/** Reads YAML or JSON as kubectl does. Empty documents are left out. `wanted` saves parsing those that cannot matter. */
export function parseDocuments(
  text: string,
  wanted: (document: DocumentText) => boolean = () => true,
): { documents: ParsedDocument[]; errors: ParseError[] } {
  if (text.length > LIMITS.fileBytes) return { documents: [], errors: [{ line: 1, message: FILE_TOO_LARGE }] };
  const documents: ParsedDocument[] = [];
  const errors: ParseError[] = [];
  const lineAt = lineFinder(text);
  for (const part of splitDocuments(text).filter(wanted)) {
    try {
      for (const { offset, ...loaded } of readJson(part) ?? readYaml(part)) {
        checkLimits(loaded.value, part.text.length);
        documents.push({ ...loaded, line: lineAt(offset) });
      }
    } catch (error) {
      const linesIn = error instanceof YAMLException ? (error.mark?.line ?? 0) : 0;
      errors.push({ line: lineAt(part.offset) + linesIn, message: describeFailure(error) });
    }
  }
  return { documents, errors };
}

/** The objects that a document stands for: itself, or the items of a `List`. */
export function objectsOf(document: Json): Json[] {
  if (Array.isArray(document)) return document.flatMap(objectsOf);
  const items = isObject(document) ? own(document, 'items') : undefined;
  return Array.isArray(items) ? items.flatMap(objectsOf) : [document];
}

/** YAML that kubectl reads back as the same value. */
export const toYaml = (value: Json): string => dump(value, { schema: SCHEMA, noRefs: true, lineWidth: -1 });
