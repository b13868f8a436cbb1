import { type Document, isSeq, type LineCounter } from 'yaml';
import { asList, dig, type JsonObject } from '../../base/json';
import { parsePath, type ValuePath } from '../../crd/path';
import type { SnapshotDefinition } from '../../crd/snapshot';
import { lineOf, type ParsedNodes } from '../../crd/yaml-nodes';
import type { Finding } from '../../rules/finding';

type FindingAddress = Pick<Finding, 'version' | 'path' | 'at'>;

/** Where a version or one of its fields is written in a definition's own document. */
function documentPath(manifest: JsonObject, { version, path, at }: FindingAddress): ValuePath {
  if (at) return at;
  if (version === null) return ['metadata', 'name'];
  const versions = asList(dig(manifest, 'spec', 'versions'));
  const index = versions.findIndex((entry) => dig(entry, 'name') === version);
  if (path === null) return ['spec', 'versions', index];
  const root = dig(versions[index], 'schema') ? ['spec', 'versions', index, 'schema'] : ['spec', 'validation'];
  const steps = parsePath(path).flatMap((step) =>
    typeof step === 'string' ? ['properties', step] : step.each === 'item' ? 'items' : 'additionalProperties',
  );
  return [...root, 'openAPIV3Schema', ...steps];
}

/** The way from a `List` to the definition in it. */
function itemPath(document: Document, name: string): ValuePath {
  const items = document.get('items');
  if (!isSeq(items)) return [];
  return ['items', items.items.findIndex((_, index) => items.getIn([index, 'metadata', 'name']) === name)];
}

const endLine = (lines: LineCounter, { range }: Document.Parsed): number => lines.linePos(range[1]).line;

/** The line of a place in the definition's parsed file. For a field that is gone, it is the line of what held it. */
export function lineOfPlace(
  { documents, lines }: ParsedNodes,
  definition: SnapshotDefinition,
  place: FindingAddress,
): number {
  const holds = (document: Document.Parsed): boolean =>
    endLine(lines, document) >= definition.line &&
    document.getIn([...itemPath(document, definition.name), 'metadata', 'name']) === definition.name;
  const document = documents.find(holds);
  // A Helm template is not YAML until it is rendered.
  if (!document) return definition.line;
  return lineOf(lines, document, [...itemPath(document, definition.name), ...documentPath(definition.manifest, place)]);
}
