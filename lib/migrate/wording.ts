import { isObject, type Json } from '../base/json';
import { code, codeValue, listOf, shorten } from '../base/prose';
import { formatPath } from '../crd/path';
import { describeConversion, describeSuccessors } from '../rules/successors';
import { type Edit, staysInPlace } from './edits';
import type { Refusal } from './rehearse';
import type { Clue, Issue } from './types';

/** Prose. `path` is that of the issue. */
export function describeClue(clue: Clue, path: string): string {
  const since = 'since' in clue && clue.since ? ` in ${code(clue.since)}` : '';
  switch (clue.kind) {
    case 'moved':
      return describeSuccessors(clue.places, path, since);
    case 'removed':
      return `It was removed${since}.${clue.nearest ? ` Did you mean ${code(clue.nearest)}?` : ''}`;
    case 'other-version':
      return `It is a field of ${code(clue.version)}, and no counterpart is known in this version.`;
    case 'not-stored':
      return 'The storage version lacks this field, and no webhook converts it.';
    case 'misspelt':
      return `Did you mean ${code(clue.nearest)}?`;
    case 'unknown-kind':
      return `These definitions have no such kind in this group. The nearest is ${code(clue.nearest)}.`;
    case 'replaced':
      return `Its replacement is ${code(clue.apiVersion)}.`;
    case 'unserved':
      return `Use ${listOf(clue.served.map(code), 6, 'or')}.`;
    case 'retired':
      return since ? `The kind went away${since}.` : 'This release does not serve the kind.';
  }
}

const isScalar = (value: Json): boolean => !isObject(value) && !Array.isArray(value);

/** Prose that follows "Changed" or "Moved". */
function describeEdit(edit: Edit): string {
  const { path, to, was, value, conversion } = edit;
  const source = code(formatPath(path));
  const values = isScalar(value) && was !== value ? `from ${codeValue(was)} to ${codeValue(value)}` : undefined;
  const form = values ?? (conversion && conversion.kind !== 'values' ? describeConversion(conversion) : undefined);
  if (staysInPlace(edit)) return values ? `${source} ${values}` : `${source} to be written ${form}`;
  return `${source} to ${code(formatPath(to))}${form ? `, ${values ? 'and its value ' : ''}${form}` : ''}`;
}

export const describeMade = (edit: Edit): string =>
  `${staysInPlace(edit) ? 'Changed' : 'Moved'} ${describeEdit(edit)}.`;

export function describeRefusal({ edit, violation }: Refusal): string {
  const task = `${staysInPlace(edit) ? 'Change' : 'Move'} ${describeEdit(edit)}`;
  return violation
    ? `${task} once this is mended, which the target would reject: ${code(shorten(violation.message, 300))}.`
    : `${task} yourself. crdlog cannot do it safely as the text is laid out, as when an anchor shares the value.`;
}

function nextStep(clue: Clue | undefined): string | undefined {
  if (clue?.kind === 'misspelt' || (clue?.kind === 'removed' && clue.nearest)) return undefined;
  if (clue?.kind === 'not-stored') return 'Keep the manifest in the storage version until a webhook does.';
  if (clue?.kind !== 'moved') return 'Put its value elsewhere, or delete it.';
  if (clue.taken) return 'Merge it with what is there.';
  return clue.places.every(({ certain }) => certain) ? 'Write it there yourself.' : 'Check that before you move it.';
}

/** Prose: what a person has to do about an issue that no edit mended. */
export function describeTask({ effect, path, message, clue, hint, finding }: Issue): string {
  const parts =
    effect === 'rejected'
      ? [`${code(message)}.`, hint ?? finding?.message]
      : [`${code(path)} would be dropped.`, hint, nextStep(clue)];
  return parts.filter(Boolean).join(' ');
}
