import { typeLabel } from '../../crd/schema';
import type { AlignedNode } from '../align';
import { sharedKinds } from '../kinds';
import { byValues, formOf, isManual } from './form';
import { coverage, hasWord, keyWords } from './names';
import { textLikeness } from './traits';
import { fieldsWithin, nameOf } from './tree';
import type { Match } from './types';
import { respellings } from './values';

const MOST_SUGGESTED = 3;
/** What a lone value usually becomes in an object that grows around it. */
const USUAL_NAMES = /^(?:name|value|values|enabled?|list|items|names|include|type|mode)$/;

/** The fields of a new object that could take the value that stood in its place. */
function wrappedIn(source: AlignedNode, holder: AlignedNode, isFree: (place: AlignedNode) => boolean): Match[] {
  const { old = {} } = source;
  const name = nameOf(source);
  const all = fieldsWithin(holder, 2);
  const fitting = all.filter(isFree).flatMap((target) => {
    const [other, next = {}] = [nameOf(target), target.next];
    const form = formOf({ name: { ...name, negative: false }, schema: old }, { name: other, schema: next });
    const direct = target.parent === holder;
    const sameType = typeLabel(old) === typeLabel(next);
    if (isManual(form) || !sameType || target.path.slice(holder.path.length).some((step) => typeof step !== 'string'))
      return [];
    const text = textLikeness(old, next) ?? 0;
    const named = keyWords(other).length > 0 && coverage(other, (word) => Number(hasWord(name, word))) === 1;
    const sameValues = old.enum !== undefined && next.enum !== undefined;
    const hints = [named, sameValues, USUAL_NAMES.test(other.flat), target.isRequired].filter(Boolean).length;
    // A field that allows only some values is no place for free text.
    if ((!direct && hints === 0) || (next.enum && !old.enum && text < 0.5)) return [];
    const score = 0.3 + 0.3 * text + 0.1 * hints - (direct ? 0 : 0.05);
    const certain =
      direct && form.exact && !name.negative && (all.length === 1 || text >= 0.9 || (named && sameValues));
    return { source, to: target.id, target, certain, conversion: form.conversion, basis: 'likeness' as const, score };
  });
  const [best, second, ...others] = fitting.sort((a, b) => b.score - a.score);
  if (!best) return [];
  if (best.score - (second?.score ?? 0) >= 0.05) return [best];
  const tied = [best, second, ...others]
    .filter((match) => match !== undefined)
    .filter(({ score }) => best.score - score < 0.05);
  return tied.length > MOST_SUGGESTED ? [] : tied.map((match) => ({ ...match, certain: false }));
}

/** How the values of a field that keeps its name are written now. `target` is where it is in the new schema. */
export function reshapings(source: AlignedNode, target: AlignedNode, isFree: (place: AlignedNode) => boolean): Match[] {
  const [{ old }, { next }] = [source, target];
  if (!old || !next) return [];
  const here = { source, to: target.id, target, basis: 'likeness' as const, score: 0.9 };
  if (old.enum && next.enum) {
    const found = respellings(old, next);
    return [true, false].flatMap((certain) => {
      const values = found.filter((value) => value.certain === certain);
      return values.length ? { ...here, certain, conversion: byValues(values).conversion } : [];
    });
  }
  const sameKind = sharedKinds(old, next).length > 0;
  if (sameKind && !(old.additionalProperties && next.properties && !next.additionalProperties)) return [];
  const name = nameOf(source);
  const form = formOf({ name, schema: old }, { name, schema: next });
  if (form.conversion && !isManual(form)) return [{ ...here, certain: form.exact, conversion: form.conversion }];
  return next.properties ? wrappedIn(source, target, isFree) : [];
}
