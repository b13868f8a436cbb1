import { decodeText } from '../base/decode';
import type { JsonObject } from '../base/json';
import { type DefinitionDocument, readDefinitionDocuments } from '../crd/read';
import type { Parsed } from './assemble';

export const wholeDefinitions = (documents: DefinitionDocument[]): Parsed<JsonObject>['definitions'] =>
  documents
    .filter((document) => !document.incomplete)
    .map(({ name, line, manifest, hidden }) => ({ name, line, manifest, ...(hidden && { hidden }) }));

export function parseFile(bytes: Buffer, isTemplate: boolean): Parsed<JsonObject> {
  const { documents, errors } = readDefinitionDocuments(decodeText(bytes), isTemplate);
  return { definitions: wholeDefinitions(documents), errors };
}
