import { decodeText } from '../base/decode';
import { type DefinitionDocument, readDefinitionDocuments } from '../crd/read';

/**
 * Most of a history's bytes are schemas in copies that are never chosen. A definition's names nearly always come before
 * its schema, so the choice can be made from those few lines without even decoding the rest.
 */

const SCHEMA_KEY = 'openAPIV3Schema';

/** Each document, cut off before its first schema. */
function headsOf(bytes: Buffer): { text: string; rest?: Buffer }[] {
  const heads: { text: string; rest?: Buffer }[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf('\n---', start) + 1 || bytes.length;
    const document = bytes.subarray(start, end);
    const cut = document.indexOf(SCHEMA_KEY);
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

function readHead(head: string, rest: Buffer): DefinitionDocument | undefined {
  const isJson = /^\s*\{/.test(head);
  // A template, a List or a stream may hold more than its head shows.
  if (head.includes('{{') || /^items:/m.test(head) || (isJson && rest.includes('ResourceDefinition"')))
    return undefined;
  const text = isJson ? closedJson(head) : head.slice(0, head.lastIndexOf('\n') + 1);
  const [document, other] = readDefinitionDocuments(text, false).documents;
  const isKnown = document && !other && (!document.incomplete || document.incomplete.includes('versions'));
  return isKnown ? { ...document, incomplete: undefined } : undefined;
}

export interface Skimmed {
  /** Without their schemas. */
  documents: DefinitionDocument[];
  /** The text of the file's other documents. */
  others: string[];
}

/** Undefined where the heads do not tell what the file holds. */
export function skim(bytes: Buffer): Skimmed | undefined {
  if (!bytes.includes(SCHEMA_KEY) || bytes.includes('\ufeff', 1)) return undefined;
  const skimmed: Skimmed = { documents: [], others: [] };
  for (const { text, rest } of headsOf(bytes)) {
    const document = rest && readHead(text, rest);
    if (document) skimmed.documents.push(document);
    else if (rest || /kind\W+C\w+ResourceDefinition/.test(text)) return undefined;
    else skimmed.others.push(text);
  }
  return skimmed.documents.length ? skimmed : undefined;
}
