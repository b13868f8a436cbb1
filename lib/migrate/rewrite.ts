import { type JsonObject, jsonEqual } from '../base/json';
import { parseDocuments } from '../crd/yaml';
import { parseNodes } from '../crd/yaml-nodes';
import { type Edit, editKey, type Migration, withEdit } from './edits';
import { type Manifest, objectsIn } from './manifests';
import { MAX_EDITS, nextEdit, type Refusal } from './rehearse';
import { applySplices, Source } from './source';
import { splicesFor } from './splices';

/** One manifest on its way through a migration. */
export interface Draft {
  manifest: Manifest;
  migration: Migration;
  object: JsonObject;
  made: Edit[];
  /** By `editKey`. */
  refused: Map<string, Refusal>;
}

const commentMarks = (text: string): number => text.split('#').length;

/** The text with the edits made, if it then reads as exactly what they call for and has lost no comment. */
function attempt(text: string, drafts: readonly Draft[], edits: ReadonlyMap<Draft, Edit>): string | undefined {
  const [document] = parseNodes(text).documents;
  if (!document) return undefined;
  const source = new Source(text, document);
  const splices = [...edits].map(([{ manifest }, edit]) => splicesFor(source, edit, manifest.at));
  const edited = splices.every((found) => found !== undefined) ? applySplices(text, splices.flat()) : undefined;
  if (edited === undefined || commentMarks(edited) < commentMarks(text)) return undefined;
  const read = parseDocuments(edited).documents.flatMap(({ value }) => objectsIn(value).map(({ object }) => object));
  const expected = drafts.map((draft) => {
    const edit = edits.get(draft);
    return edit ? withEdit(draft.object, edit) : draft.object;
  });
  return jsonEqual(read, expected) ? edited : undefined;
}

/** Makes the edits together, since a long `List` is slow to parse, and halves them to find any that fail. */
function makeEdits(text: string, drafts: readonly Draft[], edits: [Draft, Edit][]): string {
  const edited = attempt(text, drafts, new Map(edits));
  if (edited === undefined && edits.length > 1) {
    const half = edits.length >> 1;
    return makeEdits(makeEdits(text, drafts, edits.slice(0, half)), drafts, edits.slice(half));
  }
  for (const [draft, edit] of edits) {
    if (edited === undefined) draft.refused.set(editKey(edit), { edit });
    else Object.assign(draft, { object: withEdit(draft.object, edit), made: [...draft.made, edit] });
  }
  return edited ?? text;
}

function dueEdit(draft: Draft): [Draft, Edit][] {
  const { object, migration, made, refused } = draft;
  const edit = made.length < MAX_EDITS ? nextEdit(object, migration, refused) : undefined;
  return edit ? [[draft, edit]] : [];
}

/** Edits the text of one document until none of its manifests has an edit open. `drafts` record what was done. */
export function rewriteDocument(original: string, drafts: readonly Draft[]): string {
  let text = original;
  for (;;) {
    const edits = drafts.flatMap(dueEdit);
    if (edits.length === 0) return text;
    text = makeEdits(text, drafts, edits);
  }
}
