import { decodeText } from '../base/decode';
import type { JsonObject } from '../base/json';
import { definitionFormat } from '../crd/definition';
import { type DefinitionDocument, readDefinitionDocuments } from '../crd/read';
import type { SnapshotDefinition } from '../crd/snapshot';
import type { ParseError } from '../crd/yaml';
import type { Unread } from './files';

type ParsedDefinition<M> = Pick<SnapshotDefinition, 'name' | 'line' | 'hidden' | 'unsettled'> & { manifest: M };

/** A file's whole definitions. `M` is a manifest, or the address of a stored one. */
export interface Parsed<M> {
  definitions: (ParsedDefinition<M> & { legacy: boolean })[];
  errors?: ParseError[];
  unread?: Unread;
}

export const isLegacy = (manifest: JsonObject): boolean => definitionFormat(manifest) === 'crd-v1beta1';

export const wholeDefinitions = (documents: DefinitionDocument[]): Parsed<JsonObject>['definitions'] =>
  documents
    .filter((document) => !document.incomplete)
    .map(({ name, line, manifest, hidden, unsettled }) => ({
      name,
      line,
      manifest,
      legacy: isLegacy(manifest),
      ...(hidden && { hidden }),
      ...(unsettled && { unsettled }),
    }));

export function parseFile(bytes: Uint8Array, isTemplate: boolean): Parsed<JsonObject> {
  const { documents, errors } = readDefinitionDocuments(decodeText(bytes), isTemplate);
  return { definitions: wholeDefinitions(documents), errors };
}

/** The document behind a copy. Of several in one format the last counts, as with `kubectl apply`. */
export function definitionOf<M>(
  parsed: Parsed<M> | undefined,
  copy: { name: string; legacy: boolean },
): ParsedDefinition<M> | undefined {
  const found = parsed?.definitions.findLast(({ name, legacy }) => name === copy.name && !legacy === !copy.legacy);
  if (!found) return undefined;
  const { legacy: _, ...definition } = found;
  return definition;
}
