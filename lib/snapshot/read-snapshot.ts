import { dig, type JsonObject } from '../base/json';
import { definitionFormat } from '../crd/definition';
import { type DefinitionDocument, incompleteMessage, isTemplatePath, readDefinitionDocuments } from '../crd/read';
import type { SampleFile, Snapshot } from '../crd/snapshot';
import { assemble } from './assemble';
import { chooseCopies } from './choose';
import type { SnapshotContext } from './context';
import type { Copy } from './eligible';
import { NO_PRECEDENT } from './gap';
import { NO_GLOBS } from './globs';
import { UNRELEASED } from './moment';
import { type Parsed, wholeDefinitions } from './parse-file';
import { factsOf } from './scan';

const NAMED: SnapshotContext = { origin: 'named', globs: NO_GLOBS, moment: UNRELEASED, precedent: NO_PRECEDENT };

/** A patch sets one or two parts of a CRD. A document that only lacks one is a CRD with a fault, for `crd-rejected` to tell. */
function isMeantWhole({ manifest, incomplete, template }: DefinitionDocument): boolean {
  const parts = ['group', 'names', 'scope', 'versions'].filter((key) => dig(manifest, 'spec', key) !== undefined);
  return !template && incomplete?.kind !== 'templated' && definitionFormat(manifest) !== 'xrd' && parts.length >= 3;
}

/** The snapshot of texts that someone handed over. Each is meant, so a fault anywhere in it is a problem. */
export function snapshotOfFiles(files: readonly SampleFile[]): Snapshot {
  const parsed = new Map<string, Parsed<JsonObject>>();
  const copies: Copy[] = [];
  for (const { file, text } of files) {
    const { documents: read, errors } = readDefinitionDocuments(text, isTemplatePath(file), () => true);
    const documents = read.map((document) =>
      isMeantWhole(document) ? { ...document, incomplete: undefined } : document,
    );
    const namesake = parsed.get(file);
    for (const document of documents) {
      const { name, line, incomplete } = document;
      if (incomplete) errors.push({ line, message: incompleteMessage(name, incomplete) });
      else copies.push({ ...factsOf(document), file, place: '', bundle: false, linked: false, turn: copies.length });
    }
    parsed.set(file, {
      definitions: [...(namesake?.definitions ?? []), ...wholeDefinitions(documents)],
      errors: [...(namesake?.errors ?? []), ...errors],
    });
  }
  const read = { files: { paths: [] }, scans: new Map(), parsed, choice: chooseCopies(copies, NAMED) };
  const { definitions, skipped, problems, chartCopies } = assemble(read, NAMED);
  return { definitions, skipped, problems, chartCopies };
}
