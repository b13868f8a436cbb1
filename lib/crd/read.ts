import { asList, asString, dig, isObject, type JsonObject } from '../base/json';
import { code } from '../base/prose';
import { definitionFormat, toDefinition } from './definition';
import { stripActions, TEMPLATED } from './helm';
import { settleHoles } from './helm-holes';
import type { Problem, SnapshotDefinition } from './snapshot';
import { type DocumentText, objectsOf, type ParseError, parseDocuments } from './yaml';

/** What keeps a document from being a whole definition. */
export type MissingPart = { kind: 'key' | 'templated'; path: string } | { kind: 'versions'; unnamed: boolean };

/** A CRD or XRD document, whether or not it is whole. */
export interface DefinitionDocument extends Omit<SnapshotDefinition, 'file'> {
  /** Why it cannot be installed as it stands, as with a kustomize patch. */
  incomplete?: MissingPart;
  /** Set when the file had Helm actions. */
  template?: true;
}

export const mentionsDefinition = (text: string): boolean => text.includes('ResourceDefinition');

/** Helm renders everything under `templates/`; elsewhere, braces in a file that parses are only text. */
export const isTemplatePath = (file: string): boolean => /(?:^|[/\\])templates[/\\]/.test(file);

const PLACEHOLDER = new RegExp(`${TEMPLATED}|\\$[{(]|\\{\\{`);

/** Whether a text holds a variable or an action that some tool fills in. */
export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

function missingPart(manifest: JsonObject): MissingPart | undefined {
  for (const path of ['spec.group', 'spec.names.kind', 'spec.names.plural']) {
    const value = asString(dig(manifest, ...path.split('.')));
    if (!value) return { kind: 'key', path };
    if (PLACEHOLDER.test(value)) return { kind: 'templated', path };
  }
  const versions = asList(dig(manifest, 'spec', 'versions'));
  if (versions.length === 0)
    return asString(dig(manifest, 'spec', 'version')) ? undefined : { kind: 'versions', unnamed: false };
  return versions.every((version) => asString(dig(version, 'name'))) ? undefined : { kind: 'versions', unnamed: true };
}

export function describeMissingPart(missing: MissingPart): string {
  if (missing.kind === 'versions') return missing.unnamed ? 'one of its versions has no name' : 'it has no versions';
  return missing.kind === 'key' ? `it has no ${code(missing.path)}` : `a template sets its ${code(missing.path)}`;
}

export function nameOf(manifest: JsonObject): string {
  const written = asString(dig(manifest, 'metadata', 'name'));
  if (written && !PLACEHOLDER.test(written)) return written;
  const { plural, group } = toDefinition(manifest);
  return `${plural}.${group}`;
}

interface Documents {
  documents: DefinitionDocument[];
  errors: ParseError[];
}

function readPlain(text: string, wanted: (document: DocumentText) => boolean): Documents {
  const { documents, errors } = parseDocuments(text, wanted);
  const found = documents.flatMap(({ value, line }) =>
    objectsOf(value)
      .filter(isObject)
      .filter(definitionFormat)
      .map((manifest) => ({ name: nameOf(manifest), line, manifest, incomplete: missingPart(manifest) })),
  );
  return { documents: found, errors };
}

function readTemplate(text: string, wanted: (document: DocumentText) => boolean): Documents {
  const stripped = stripActions(text);
  const lines = stripped.text.split('\n');
  const { documents, errors } = readPlain(stripped.text, wanted);
  const settled = documents.map((document): DefinitionDocument => {
    let end = document.line;
    while (end < lines.length && !lines[end]?.startsWith('---')) end++;
    const open = settleHoles(document.manifest, stripped, lines, [document.line, end + 1]);
    // A copy, as `nameOf` may have normalised the document while it still had its holes.
    return { ...document, manifest: { ...document.manifest }, template: true, ...open };
  });
  return { documents: settled, errors };
}

/** Every CRD and XRD document of a file, with Helm actions taken out where it has them. */
export function readDefinitionDocuments(
  text: string,
  isTemplate: boolean,
  wanted = (document: DocumentText): boolean => mentionsDefinition(document.text),
): Documents {
  if (!text.includes('{{')) return readPlain(text, wanted);
  const plain = isTemplate ? undefined : readPlain(text, wanted);
  if (plain?.errors.length === 0) return plain;
  const template = readTemplate(text, wanted);
  return plain && plain.errors.length <= template.errors.length ? plain : template;
}

export const toSnapshotDefinition = (
  file: string,
  { name, line, manifest, hidden, unsettled }: DefinitionDocument,
): SnapshotDefinition => ({ name, file, line, manifest, ...(hidden && { hidden }), ...(unsettled && { unsettled }) });

export const incompleteMessage = (name: string, missing: MissingPart): string =>
  `${name === '.' ? 'A definition' : code(name)} is not whole: ${describeMissingPart(missing)}. If it is a patch or a template, render it first.`;

/** The whole definitions in a file. A file that cannot be read is a problem, never an exception. */
export function readDefinitions(
  file: string,
  text: string,
): { definitions: SnapshotDefinition[]; problems: Problem[] } {
  const { documents, errors } = readDefinitionDocuments(text, isTemplatePath(file), () => true);
  const incomplete = documents.flatMap(({ name, line, incomplete: reason }) =>
    reason ? [{ line, message: incompleteMessage(name, reason) }] : [],
  );
  return {
    definitions: documents.filter((found) => !found.incomplete).map((found) => toSnapshotDefinition(file, found)),
    problems: [...errors, ...incomplete].map((problem) => ({ file, ...problem })),
  };
}
