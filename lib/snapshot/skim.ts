import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { decodeText } from '../base/decode';
import { memoiseText } from '../base/memo';
import { type DefinitionDocument, readDefinitionDocuments } from '../crd/read';

/**
 * Most of a history's bytes are schemas in copies that are never chosen. A definition's names nearly always come before
 * its schema, so the choice can be made from those few lines without even decoding the rest.
 */

const SCHEMA_KEY = 'openAPIV3Schema';
const WINDOW = 32 * 1024;
const LINE_FEED = 10;
const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** Decodes a text that has one character for each byte. */
export const fromRaw = (raw: string): string => (/[\x80-\xff]/.test(raw) ? decodeText(latin1fromString(raw)) : raw);

/** Searches go a window at a time: making one text of a large file takes longer than searching it. */
const windowAt = (bytes: Uint8Array, start: number, overlap: number): string =>
  latin1toString(bytes.subarray(start, start + WINDOW + overlap));

function find(bytes: Uint8Array, raw: string): number {
  for (let start = 0; start < bytes.length; start += WINDOW) {
    const found = windowAt(bytes, start, raw.length).indexOf(raw);
    if (found !== -1) return start + found;
  }
  return -1;
}

/** Where each document starts. Undefined where files were joined with their byte order marks. */
function documentStarts(bytes: Uint8Array): number[] | undefined {
  const starts = [0];
  for (let start = 1; start < bytes.length; start += WINDOW) {
    const text = windowAt(bytes, start, 2);
    if (text.includes(BYTE_ORDER_MARK)) return undefined;
    // Dashes are rarer than line ends, and so quicker to look for.
    for (let at = text.indexOf('---'); at !== -1; at = text.indexOf('---', at + 1))
      if (bytes[start + at - 1] === LINE_FEED) starts.push(start + at);
  }
  return starts;
}

/** A document, cut off before its first schema. */
function headOf(document: Uint8Array): { text: string; rest?: Uint8Array } {
  const cut = find(document, SCHEMA_KEY);
  return cut === -1
    ? { text: decodeText(document) }
    : { text: decodeText(document.subarray(0, cut)), rest: document.subarray(cut) };
}

/** Ends a JSON text that breaks off inside a key. */
function closedJson(head: string): string {
  const text = `${head}":null`;
  const closers: string[] = [];
  for (const bracket of text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[^"{}[\]]+/g, ''))
    if (bracket === '{' || bracket === '[') closers.push(bracket === '{' ? '}' : ']');
    else closers.pop();
  return text + closers.reverse().join('');
}

/** A release's copies of a definition mostly open alike. */
const documentsIn = memoiseText((head) => readDefinitionDocuments(head, false).documents, 64);

function readHead(head: string, rest: Uint8Array): DefinitionDocument | undefined {
  const isJson = /^\s*\{/.test(head);
  // A template, a List or a stream may hold more than its head shows.
  if (head.includes('{{') || /^items:/m.test(head) || (isJson && find(rest, 'ResourceDefinition"') !== -1))
    return undefined;
  const text = isJson ? closedJson(head) : head.slice(0, head.lastIndexOf('\n') + 1);
  const [document, other] = documentsIn(text);
  // The labels and annotations that date a copy are unknown if `metadata` follows the schema.
  if (!document?.manifest.metadata || other) return undefined;
  const lacksOnlyVersions = !document.incomplete || document.incomplete.kind === 'versions';
  return lacksOnlyVersions ? { ...document, incomplete: undefined } : undefined;
}

export interface Skimmed {
  /** Without their schemas. */
  documents: DefinitionDocument[];
  /** The text of the file's other documents. */
  others: string[];
}

/** Undefined where the heads do not tell what the file holds. */
export function skim(bytes: Uint8Array): Skimmed | undefined {
  const starts = find(bytes, SCHEMA_KEY) === -1 ? undefined : documentStarts(bytes);
  if (!starts) return undefined;
  const skimmed: Skimmed = { documents: [], others: [] };
  for (const [i, start] of starts.entries()) {
    const { text, rest } = headOf(bytes.subarray(start, starts[i + 1]));
    const document = rest && readHead(text, rest);
    if (document) skimmed.documents.push(document);
    else if (rest || /kind\W+C\w+ResourceDefinition/.test(text)) return undefined;
    else skimmed.others.push(text);
  }
  return skimmed.documents.length ? skimmed : undefined;
}
