import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { decodeText } from '../base/decode';
import { type DefinitionDocument, readDefinitionDocuments } from '../crd/read';

/**
 * Most of a history's bytes are schemas in copies that are never chosen. A definition's names nearly always come before
 * its schema, so the choice can be made from those few lines without even decoding the rest.
 */

const SCHEMA_KEY = 'openAPIV3Schema';
const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** Decodes a text that has one character for each byte. */
export const fromRaw = (raw: string): string => (/[\x80-\xff]/.test(raw) ? decodeText(latin1fromString(raw)) : raw);

/** Each document, cut off before its first schema. */
function headsOf(raw: string, bytes: Uint8Array): { text: string; rest?: string }[] {
  const heads: { text: string; rest?: string }[] = [];
  for (let start = 0; start < raw.length; ) {
    const end = raw.indexOf('\n---', start) + 1 || raw.length;
    const document = raw.slice(start, end);
    const cut = document.indexOf(SCHEMA_KEY);
    // Decoded from the bytes, as a slice of `raw` would keep the whole file in memory.
    const text = decodeText(bytes.subarray(start, cut === -1 ? end : start + cut));
    heads.push({ text, rest: cut === -1 ? undefined : document.slice(cut) });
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

function readHead(head: string, rest: string): DefinitionDocument | undefined {
  const isJson = /^\s*\{/.test(head);
  // A template, a List or a stream may hold more than its head shows.
  if (head.includes('{{') || /^items:/m.test(head) || (isJson && rest.includes('ResourceDefinition"')))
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
  const raw = latin1toString(bytes);
  if (!raw.includes(SCHEMA_KEY) || raw.includes(BYTE_ORDER_MARK, 1)) return undefined;
  const skimmed: Skimmed = { documents: [], others: [] };
  for (const { text, rest } of headsOf(raw, bytes)) {
    const document = rest && readHead(text, rest);
    if (document) skimmed.documents.push(document);
    else if (rest || /kind\W+C\w+ResourceDefinition/.test(text)) return undefined;
    else skimmed.others.push(text);
  }
  return skimmed.documents.length ? skimmed : undefined;
}
