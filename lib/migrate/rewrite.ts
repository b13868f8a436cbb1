import { type JsonObject, jsonEqual } from '../base/json';
import { parseDocuments } from '../crd/yaml';
import { parseNodes } from '../crd/yaml-nodes';
import { describeEdit, type Edit, openEdits, withEdit } from './edits';
import { type Manifest, objectsIn } from './manifests';
import { applySplices, Splicer } from './splices';
import type { Upgrade } from './upgrade';

/** One manifest on its way through a migration. */
export interface Draft {
  manifest: Manifest;
  /** The name of its definition. Undefined for a kind that is passed over. */
  name?: string;
  object: JsonObject;
  made: Edit[];
  /** By description: the edits that the text does not allow. */
  refused: Map<string, Edit>;
}

/** Configured moves can chase each other in a circle. */
const MAX_EDITS = 1000;

const commentMarks = (text: string): number => text.split('#').length;

/** The text with the edits made, if it then reads as exactly what they call for and has lost no comment. */
function attempt(text: string, drafts: readonly Draft[], edits: ReadonlyMap<Draft, Edit>): string | undefined {
  const [document] = parseNodes(text).documents;
  if (!document) return undefined;
  const splicer = new Splicer(text, document);
  const splices = [...edits].map(([{ manifest }, edit]) => splicer.splicesFor(edit, manifest.at));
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
    if (edited === undefined) draft.refused.set(describeEdit(edit), edit);
    else Object.assign(draft, { object: withEdit(draft.object, edit), made: [...draft.made, edit] });
  }
  return edited ?? text;
}

function nextEdit(draft: Draft, upgrade: Upgrade): [Draft, Edit][] {
  if (draft.name === undefined || draft.made.length >= MAX_EDITS) return [];
  for (const edit of openEdits(draft.object, upgrade, draft.name))
    if (!draft.refused.has(describeEdit(edit))) return [[draft, edit]];
  return [];
}

/** Edits the text of one document until none of its manifests has an edit open. `drafts` record what was done. */
export function rewriteDocument(original: string, drafts: readonly Draft[], upgrade: Upgrade): string {
  let text = original;
  for (;;) {
    const edits = drafts.flatMap((draft) => nextEdit(draft, upgrade));
    if (edits.length === 0) return text;
    text = makeEdits(text, drafts, edits);
  }
}
