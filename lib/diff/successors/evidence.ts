import { distance } from 'fastest-levenshtein';
import { memoiseObject } from '../../base/memo';
import type { Schema } from '../../crd/schema';
import type { AlignedNode } from '../align';
import { type Form, formOf, isManual } from './form';
import { areOpposed, coverage, hasWord, isGeneric, isNumber, keyWords, type Name, readName } from './names';
import { censusOf, elementOf, enumKey, fieldsOf, shapeLikeness, textLikeness, wordingOf } from './traits';
import { nameOf, rootOf } from './tree';
import type { Orphan } from './types';

/** What speaks for one field being the successor of another. Likenesses run from 0 to 1. */
export interface Evidence {
  /** Of the names, where a word may have gone into a parent's name or come out of one. */
  name: number;
  /** How much of the old name the new place accounts for, its description included. */
  recalled: number;
  /** How much of the new name the old place accounts for. */
  explained: number;
  text?: number;
  shape?: number;
  /** Whether the old object has so many fields that another does not have the same ones by chance. */
  distinctive: boolean;
  /** Whether both allow the same few values. */
  sameValues: boolean;
  /** The objects that the field leaves, and those that it enters. */
  up: number;
  down: number;
  /** Whether it enters or leaves a list or a map, so that it is not plain which item is meant. */
  changesItem: boolean;
  /** How much of the name of the object that it enters was in its own name or in its old parent's. */
  context: number;
  /** How many of the fields that left its old parent have a namesake in its new one, itself included. */
  company: number;
  generic: boolean;
  form: Form;
}

/** Small shapes, such as a reference to a secret's key, recur by chance. */
const DISTINCTIVE_SHAPE = 6;

interface Way {
  left: Name[];
  entered: Name[];
  /** The object that holds both places. */
  around: Name;
  changesItem: boolean;
}

function wayBetween({ home, lostParents, node }: Orphan, target: AlignedNode): Way {
  const [from, to] = [home.path, target.path.slice(0, -1)];
  const fork = from.findIndex((step, index) => step !== to[index]);
  const shared = fork < 0 ? from.length : fork;
  const names = (steps: readonly unknown[]): Name[] => steps.filter((step) => typeof step === 'string').map(readName);
  const lostSteps = lostParents.length ? node.path.slice(node.path.lastIndexOf(lostParents[0] ?? '', -2), -1) : [];
  const [leaving, entering] = [[...from.slice(shared), ...lostSteps], to.slice(shared)];
  return {
    left: names(leaving),
    entered: names(entering),
    around: names(from.slice(0, shared)).at(-1) ?? readName(''),
    changesItem: [...leaving, ...entering].some((step) => typeof step !== 'string'),
  };
}

const harmonic = (a: number, b: number): number => a + b && (2 * a * b) / (a + b);

const isSlip = (a: Name, b: Name): boolean =>
  a.flat.length >= 12 && Math.abs(a.flat.length - b.flat.length) < 2 && distance(a.flat, b.flat) <= 2;

/** `apiToken` holds a token and `apiTokenRef.name` does not, while `class` may well hold a name. */
const holdsName = (name: Name, { description = '' }: Schema): boolean =>
  /(?:name|ref)$/.test(name.flat) || /\bname\b/i.test(description);

function nameEvidence(
  [name, old]: [Name, Schema],
  [other, next]: [Name, Schema],
  { left, entered, around }: Way,
): Pick<Evidence, 'name' | 'recalled' | 'explained'> {
  if (name.flat === other.flat || isSlip(name, other)) return { name: 1, recalled: 1, explained: 1 };
  const credit = (own: Name, parents: Name[]) => (word: string) =>
    hasWord(own, word) || parents.some((parent) => hasWord(parent, word)) ? 1 : hasWord(around, word) ? 0.8 : 0;
  const [inNew, inOld] = [credit(other, entered), credit(name, left)];
  const parent = entered.at(-1);
  // A bare `name` takes its meaning from its parent.
  const borrows = other.flat === 'name' && parent && holdsName(name, old);
  const explained = borrows ? coverage(parent, inOld) : coverage(other, inOld);
  const described = wordingOf(next).all;
  const sameKeyWords = keyWords(name).length > 0 && keyWords(name).join() === keyWords(other).join();
  // That both are a `max` of something makes no two fields alike.
  const related = name.words.some((word) => word !== 'max' && word !== 'min' && !isNumber(word) && inNew(word));
  return {
    name: related ? Math.max(harmonic(coverage(name, inNew), explained), sameKeyWords ? 0.8 : 0) : 0,
    recalled: coverage(name, (word) => Math.max(inNew(word), Number(described.has(word)))),
    explained,
  };
}

function textEvidence(source: AlignedNode, target: AlignedNode, old: Schema, next: Schema): number | undefined {
  const text = textLikeness(old, next);
  if (!text || text < 0.5) return text;
  // The description of a shared type, such as a reference to a secret, says nothing of the field that has it.
  const { old: oldRoot = {}, next: nextRoot = {} } = rootOf(source);
  const shared = censusOf(oldRoot).boilerplate.has(old.description) && source.step !== target.step;
  return shared && censusOf(nextRoot).boilerplate.has(next.description) ? 0.45 : text;
}

function contextOf(name: Name, { left, entered }: Way): number {
  const [before, after] = [left.at(-1), entered.at(-1)];
  const words = after ? keyWords(after) : [];
  const known = words.filter((word) => hasWord(name, word) || (before && hasWord(before, word)));
  return words.length && known.length / words.length;
}

const companies = memoiseObject((oldParent: AlignedNode) => {
  const leavers = new Set(oldParent.children.filter(({ next }) => !next).map((field) => nameOf(field).flat));
  return memoiseObject(
    ({ children }: AlignedNode) => children.filter((field) => field.next && leavers.has(nameOf(field).flat)).length,
  );
});

const companyOf = ({ node: { parent } }: Orphan, target: AlignedNode): number =>
  parent && target.parent ? companies(parent)(target.parent) : 0;

/** Undefined where the two cannot be one field. */
export function evidenceFor(orphan: Orphan, target: AlignedNode): Evidence | undefined {
  const [{ old }, { next }] = [orphan.node, target];
  if (!old || !next || (orphan.node.path[0] === 'status') !== (target.path[0] === 'status')) return undefined;
  const [name, other] = [nameOf(orphan.node), nameOf(target)];
  if (areOpposed(name, other)) return undefined;
  const way = wayBetween(orphan, target);
  const form = formOf({ name, schema: old }, { name: other, schema: next });
  const names = nameEvidence([name, old], [other, next], way);
  const toGroup = form.conversion?.kind === 'api-version-to-group';
  if (toGroup && way.left.length + way.entered.length > 0) return undefined;
  return {
    ...names,
    name: toGroup ? 1 : names.name,
    text: toGroup ? 1 : textEvidence(orphan.node, target, old, next),
    shape: isManual(form) && !old.properties && !old.items ? undefined : shapeLikeness(old, next),
    distinctive: fieldsOf(old).nested.size >= DISTINCTIVE_SHAPE,
    sameValues: (elementOf(old).enum?.length ?? 0) > 1 && enumKey(old) === enumKey(next),
    up: way.left.length,
    down: way.entered.length,
    changesItem: way.changesItem,
    context: contextOf(name, way),
    company: way.left.length + way.entered.length > 0 ? companyOf(orphan, target) : 0,
    generic: isGeneric(name),
    form,
  };
}

/** Ranks places for one field, and fields for one place. */
export function scoreOf(evidence: Evidence): number {
  const { name, recalled, text, shape, sameValues, up, down, changesItem, context, company, form } = evidence;
  const likeness = 0.4 * name + 0.05 * recalled + 0.3 * (text ?? 0.4) + 0.2 * (shape ?? (sameValues ? 1 : 0.6));
  const way = 0.02 * (up + down) + (changesItem ? 0.06 : 0) + (up && down ? 0.1 * (1 - context) : -0.02 * context);
  const together = name >= 0.75 ? 0.02 * Math.min(4, Math.max(0, company - 1)) : 0;
  return Math.max(0, Math.min(1, likeness + together - way - (isManual(form) ? 0.2 : 0)));
}
