import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { decodeText } from '../base/decode';
import { type DefinitionDocument, readDefinitionDocuments } from '../crd/read';

/**
 * Most of a history's bytes are schemas in copies that are never chosen. A definition's names nearly always come before
 * its schema, so the choice can be made from those few lines without even decoding the rest.
 */

const SCHEMA_KEY = 'openAPIV3Schema';
const WINDOW = 32 * 1024;
const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** Decodes a text that has one character for each byte. */
export const fromRaw = (raw: string): string => (/[\x80-\xff]/.test(raw) ? decodeText(latin1fromString(raw)) : raw);

/** As `indexOf`, a window at a time: making one text of a large file takes longer than searching it. */
function find(bytes: Uint8Array, raw: string, from = 0): number {
  for (let start = from; start < bytes.length; start += WINDOW) {
    const found = latin1toString(bytes.subarray(start, start + WINDOW + raw.length)).indexOf(raw);
    if (found !== -1) return start + found;
  }
  return -1;
}

/** Each document, cut off before its first schema. */
function headsOf(bytes: Uint8Array): { text: string; rest?: Uint8Array }[] {
  const heads: { text: string; rest?: Uint8Array }[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = find(bytes, '\n---', start) + 1 || bytes.length;
    const document = bytes.subarray(start, end);
    const cut = find(document, SCHEMA_KEY);
    heads.push(
      cut === -1
        ? { text: decodeText(document) }
        : { text: decodeText(document.subarray(0, cut)), rest: document.subarray(cut) },
    );
    start = end;
  }
  return heads;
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

function readHead(head: string, rest: Uint8Array): DefinitionDocument | undefined {
  const isJson = /^\s*\{/.test(head);
  // A template, a List or a stream may hold more than its head shows.
  if (head.includes('{{') || /^items:/m.test(head) || (isJson && find(rest, 'ResourceDefinition"') !== -1))
    return undefined;
  const text = isJson ? closedJson(head) : head.slice(0, head.lastIndexOf('\n') + 1);
  const [document, other] = readDefinitionDocuments(text, false).documents;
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
  if (find(bytes, SCHEMA_KEY) === -1 || find(bytes, BYTE_ORDER_MARK, 1) !== -1) return undefined;
  const skimmed: Skimmed = { documents: [], others: [] };
  for (const { text, rest } of headsOf(bytes)) {
    const document = rest && readHead(text, rest);
    if (document) skimmed.documents.push(document);
    else if (rest || /kind\W+C\w+ResourceDefinition/.test(text)) return undefined;
    else skimmed.others.push(text);
  }
  return skimmed.documents.length ? skimmed : undefined;
}
