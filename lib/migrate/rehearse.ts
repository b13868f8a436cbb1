import type { Violation } from '../admission/types';
import type { JsonObject } from '../base/json';
import { startsWith } from '../crd/path';
import { type Edit, editKey, type Migration, openEdits, withEdit } from './edits';

/** An edit that is left to a person. Without `violation`, it is the layout of the text that does not allow it. */
export interface Refusal {
  edit: Edit;
  violation?: Violation;
}

/** Configured moves can chase each other in a circle. */
export const MAX_EDITS = 1000;

export function nextEdit(
  object: JsonObject,
  migration: Migration,
  refused: Pick<Set<string>, 'has'>,
): Edit | undefined {
  for (const edit of openEdits(object, migration)) if (!refused.has(editKey(edit))) return edit;
  return undefined;
}

/** Makes every edit that is not refused, on the value alone, and asks the target about the result. */
function play(migration: Migration, refused: ReadonlySet<string>): { edits: Edit[]; violations: Violation[] } {
  const edits: Edit[] = [];
  let object = migration.written;
  for (let edit = nextEdit(object, migration, refused); edit; edit = nextEdit(object, migration, refused)) {
    object = withEdit(object, edit);
    if (edits.push(edit) >= MAX_EDITS) break;
  }
  return { edits, violations: edits.length ? migration.upgrade.to.judge(object).violations : [] };
}

/** The violation that the target has with an edit, in its value or in an object around it. */
function objectionTo(edit: Edit, violations: Violation[], without: () => Violation[]): Violation | undefined {
  const inside = violations.find(({ path }) => startsWith(path, edit.to));
  const around = violations.filter(({ path, keyword }) =>
    startsWith(edit.to, keyword === 'required' ? path.slice(0, -1) : path),
  );
  if (inside || around.length === 0) return inside;
  const anyway = without();
  // The server runs CEL rules only once the types are right, so an edit that mends a type merely uncovers those.
  const rulesRan = anyway.every(({ keyword }) => keyword === 'validations');
  return around.find(
    ({ keyword, message }) =>
      (rulesRan || keyword !== 'validations') && !anyway.some((other) => other.message === message),
  );
}

/** The edits that the target would reject, by key. A new `apiVersion` is never among them: it is what was asked for. */
export function rejectedEdits(migration: Migration): Map<string, Refusal> {
  const refused = new Map<string, Refusal>();
  const refuseOne = (): boolean => {
    const { edits, violations } = play(migration, new Set(refused.keys()));
    // The last first: where a field moved and was then converted, the conversion is what failed.
    for (const edit of violations.length ? edits.toReversed() : []) {
      const without = (): Violation[] => play(migration, new Set([...refused.keys(), editKey(edit)])).violations;
      const violation = edit.path[0] === 'apiVersion' ? undefined : objectionTo(edit, violations, without);
      if (!violation) continue;
      refused.set(editKey(edit), { edit, violation });
      return true;
    }
    return false;
  };
  while (refuseOne());
  return refused;
}
