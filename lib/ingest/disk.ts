import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../crd/decode';
import type { JsonObject } from '../crd/json';
import { LIMITS } from '../crd/limits';
import { type DefinitionDocument, isTemplatePath, readDefinitionDocuments } from '../crd/read';
import type { FileSet, Parsed } from './assemble';
import { type Scan, scanFile, tooLarge } from './scan';

export const wholeDefinitions = (documents: DefinitionDocument[]): Parsed<JsonObject>['definitions'] =>
  documents
    .filter((document) => !document.incomplete)
    .map(({ name, line, manifest, hidden }) => ({ name, line, manifest, ...(hidden && { hidden }) }));

export function parseFile(bytes: Buffer, isTemplate: boolean): Parsed<JsonObject> {
  const { documents, errors } = readDefinitionDocuments(decodeText(bytes), isTemplate);
  return { definitions: wholeDefinitions(documents), errors };
}

function scanOnDisk(path: string, isTemplate: boolean): Scan {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return {};
    return stats.size > LIMITS.fileBytes ? tooLarge() : scanFile(readFileSync(path), isTemplate);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { errors: [{ line: 1, message: `The file cannot be opened (${code}). Check its permissions.` }] };
  }
}

/** `files` are relative to `root`. */
export const diskFiles = (root: string, files: readonly string[]): FileSet<JsonObject> => ({
  files,
  scan: async (wanted) => wanted.map((file) => scanOnDisk(join(root, file), isTemplatePath(file))),
  parse: async (file) => parseFile(readFileSync(join(root, file)), isTemplatePath(file)),
  async text(file) {
    try {
      return decodeText(readFileSync(join(root, file)));
    } catch {
      return undefined;
    }
  },
});
