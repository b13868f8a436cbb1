import { asString, dig, isObject, type Json, type JsonObject } from '../base/json';
import { FILE_TOO_LARGE, LIMITS } from '../base/limits';
import type { ValuePath } from '../crd/path';
import type { Problem, SampleFile } from '../crd/snapshot';
import { type DocumentText, lineFinder, parseDocuments, splitDocuments } from '../crd/yaml';
import { lineOf, type ParsedNodes, parseNodes } from '../crd/yaml-nodes';
import { repeatedKeys } from './repeated-keys';

/** The text of one document. Positions take a slow second parse, which only documents with something to report need. */
export class SourceDocument {
  #nodes?: ParsedNodes;

  constructor(
    readonly text: string,
    /** Where `text` starts in its file. */
    readonly offset: number,
    readonly firstLine: number,
    /** The line of the file at which its content starts. */
    readonly contentLine: number,
  ) {}

  nodes(): ParsedNodes {
    this.#nodes ??= parseNodes(this.text);
    return this.#nodes;
  }

  lineOf(path: ValuePath): number {
    if (path.length === 0) return this.contentLine;
    const { documents, lines } = this.nodes();
    return documents[0] ? this.firstLine - 1 + lineOf(lines, documents[0], path) : this.contentLine;
  }
}

export interface Manifest {
  file: string;
  document: SourceDocument;
  /** Its place in the document: empty, unless it is an item of a `List`. */
  at: ValuePath;
  object: JsonObject;
  /** The object as the file has it, where `object` is judged under another `apiVersion`. */
  written?: JsonObject;
}

export const lineIn = ({ document, at }: Manifest, path: ValuePath = []): number => document.lineOf([...at, ...path]);

export const nameOf = (object: JsonObject): string =>
  asString(dig(object, 'metadata', 'name')) ?? asString(dig(object, 'metadata', 'generateName')) ?? '';

/** The objects that a document stands for, each with its place in it. */
export function objectsIn(value: Json, at: ValuePath = []): Pick<Manifest, 'at' | 'object'>[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => objectsIn(item, [...at, index]));
  if (!isObject(value)) return [];
  return Array.isArray(value.items) ? objectsIn(value.items, [...at, 'items']) : [{ at, object: value }];
}

function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
}

export interface ReadManifests {
  manifests: Manifest[];
  problems: Problem[];
  warnings: Problem[];
}

/** YAML also allows a lone CR to end a line, but the parser that knows positions does not. */
export const endsLinesWithCr = (text: string): boolean => !text.includes('\n') && text.includes('\r');

/** What `helm install --dry-run` and `helm get all` print around the manifests, up to the next one. */
const HELM_PROSE =
  /^(?:(?:NOTES|HOOKS|MANIFEST):\r?$|Release ".*" (?:has been upgraded|does not exist)|NAME: .*\r?\nLAST DEPLOYED: )[\s\S]*?(?=^---\r?\n# Source: |$(?![\s\S]))/gm;

function documentsIn(text: string): DocumentText[] {
  const prose = [...text.matchAll(HELM_PROSE)];
  const starts = [0, ...prose.map(({ 0: skipped, index }) => index + skipped.length)];
  return starts.flatMap((start, nth) =>
    splitDocuments(text.slice(start, prose[nth]?.index)).map((part) => ({ ...part, offset: start + part.offset })),
  );
}

function readFile({ file, text: saved }: SampleFile, { manifests, problems, warnings }: ReadManifests): void {
  const text = endsLinesWithCr(saved) ? saved.replaceAll('\r', '\n') : saved;
  const lineAt = lineFinder(text);
  for (const part of documentsIn(text)) {
    const linesBefore = lineAt(part.offset) - 1;
    const { documents, errors } = parseDocuments(part.text);
    for (const { line, message } of errors) problems.push({ file, line: linesBefore + line, message });
    // Only a stream of JSON objects has several documents between two separators.
    const starts = documents.length > 1 ? lineStarts(part.text) : [];
    for (const [index, { value, line, repeatsKey }] of documents.entries()) {
      const firstLine = index === 0 ? 1 : line;
      const start = starts[firstLine - 1] ?? 0;
      const own = part.text.slice(start, starts[(documents[index + 1]?.line ?? 0) - 1]);
      const document = new SourceDocument(own, part.offset + start, linesBefore + firstLine, linesBefore + line);
      for (const found of objectsIn(value)) manifests.push({ file, document, ...found });
      const repeats = repeatsKey ? repeatedKeys(document.nodes(), document.firstLine) : undefined;
      for (const problem of repeats?.problems ?? []) problems.push({ file, ...problem });
      for (const warning of repeats?.warnings ?? []) warnings.push({ file, ...warning });
    }
  }
}

/** Every object in the files. A document that cannot be read is a problem, and spoils no other. */
export function readManifests(files: readonly SampleFile[]): ReadManifests {
  const read: ReadManifests = { manifests: [], problems: [], warnings: [] };
  for (const file of files) {
    if (file.text.length > LIMITS.fileBytes) read.problems.push({ file: file.file, message: FILE_TOO_LARGE });
    else readFile(file, read);
  }
  return read;
}
