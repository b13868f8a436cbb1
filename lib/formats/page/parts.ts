import { diffArrays, diffWordsWithSpace } from 'diff';
import { isObject, toJson } from '../../base/json';
import { type CelRule, type Schema, typeLabel } from '../../crd/schema';
import type { AlignedNode } from '../../diff/align';
import type { Keyword } from '../../diff/equal';

export type Side = 'old' | 'next';

/** A piece of what a row says. With `only`, one side says it and the other does not. */
export interface Part {
  text: string;
  only?: Side;
}

export interface Constraint {
  label: string;
  changed: boolean;
  /** One for each value: an enum has several. */
  parts: Part[];
}

/** Past this many edits a text was rewritten, and marking its words would cost time and tell nothing. */
const MAX_EDITS = 120;

const sideOf = (change: { added: boolean; removed: boolean }): Side | undefined =>
  change.added ? 'next' : change.removed ? 'old' : undefined;

const replaced = (old: string[], next: string[]): Part[] => [
  ...old.map((text): Part => ({ text, only: 'old' })),
  ...next.map((text): Part => ({ text, only: 'next' })),
];

function listParts(old: string[], next: string[]): Part[] {
  const changes = diffArrays(old, next, { maxEditLength: MAX_EDITS });
  return (
    changes?.flatMap((change) => change.value.map((text) => ({ text, only: sideOf(change) }))) ?? replaced(old, next)
  );
}

/** Both sides of a node. An added or removed node stands for its missing side, since its whole row is marked. */
const sidesOf = ({ old, next }: AlignedNode): [Schema, Schema] => [old ?? next ?? {}, next ?? old ?? {}];

export function typeParts(node: AlignedNode): Part[] {
  const [old, next] = sidesOf(node);
  return listParts([typeLabel(old)], [typeLabel(next)]);
}

export function requiredParts(node: AlignedNode): Part[] {
  if (!node.wasRequired && !node.isRequired) return [];
  const changed = node.old && node.next && node.wasRequired !== node.isRequired;
  return [{ text: 'required', only: changed ? (node.isRequired ? 'next' : 'old') : undefined }];
}

/** The description, word by word. */
export function descriptionParts(node: AlignedNode): Part[] {
  const [old = '', next = ''] = sidesOf(node).map((schema) => schema.description?.replace(/\s+/g, ' ').trim());
  if (old === next) return old ? [{ text: old }] : [];
  const changes = diffWordsWithSpace(old, next, { maxEditLength: MAX_EDITS });
  if (!changes) return replaced(old ? [old] : [], next ? [next] : []);
  return joinEdits(changes.map((change) => ({ text: change.value, only: sideOf(change) })));
}

/** Joins edits that only a space keeps apart, so that a changed phrase reads as one. */
function joinEdits(parts: Part[]): Part[] {
  const joined: Part[] = [];
  let edit = { old: '', next: '' };
  const flush = (): void => {
    // A space that ends both sides of an edit is no part of it.
    const spaced = edit.old.endsWith(' ') && edit.next.endsWith(' ');
    const trim = (text: string): string[] => [spaced ? text.slice(0, -1) : text].filter(Boolean);
    joined.push(...replaced(trim(edit.old), trim(edit.next)), ...(spaced ? [{ text: ' ' }] : []));
    edit = { old: '', next: '' };
  };
  for (const [index, part] of parts.entries()) {
    if (part.only) edit[part.only] += part.text;
    else if (part.text === ' ' && index > 0 && index < parts.length - 1)
      edit = { old: `${edit.old} `, next: `${edit.next} ` };
    else {
      flush();
      joined.push(part);
    }
  }
  flush();
  return joined;
}

/** Cuts unchanged text down to the words around each edit. */
export const aroundEdits = (parts: Part[], reach = 48): Part[] =>
  parts.map((part, index) => {
    if (part.only || part.text.length <= reach * 2) return part;
    const head = index > 0 ? part.text.slice(0, reach).replace(/\S*$/, '') : '';
    const tail = index < parts.length - 1 ? part.text.slice(-reach).replace(/^\S*/, '') : '';
    return { text: `${head}…${tail}` };
  });

/** Keywords that a row shows in a place of their own, or as its children. */
const SHOWN_ELSEWHERE: ReadonlySet<Keyword> = new Set([
  'type',
  'intOrString',
  'description',
  'required',
  'properties',
  'items',
]);

const LABELS: Partial<Record<Keyword, string>> = {
  validations: 'rule',
  preserveUnknownFields: 'keeps unknown fields',
  embeddedResource: 'embedded resource',
  listType: 'list type',
  listMapKeys: 'list keys',
  mapType: 'map type',
};

function withoutMaps(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutMaps);
  if (!isObject(value)) return value;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutMaps(item)]));
}

const valueText = (value: unknown): string => (typeof value === 'string' && value ? value : toJson(withoutMaps(value)));

function ruleText({ rule, message, ...rest }: CelRule): string {
  const notes = [message ?? [], Object.entries(rest).map(([key, value]) => `${key}: ${value}`)].flat();
  return [rule.replace(/\s+/g, ' ').trim(), ...notes].join(' — ');
}

function valuesOfKeyword(schema: Schema, keyword: Keyword): string[] {
  const value = schema[keyword];
  if (value === undefined || (keyword === 'additionalProperties' && typeof value === 'object')) return [];
  if (keyword === 'validations') return schema.validations?.map(ruleText) ?? [];
  if (keyword === 'default' || keyword === 'example') return [toJson(value)];
  return Array.isArray(value) ? value.map(valueText) : [valueText(value)];
}

/** What a node demands of its value, on either side. */
export function constraintsOf(node: AlignedNode): Constraint[] {
  const [old, next] = sidesOf(node);
  return ([...new Set([...Object.keys(next), ...Object.keys(old)])] as Keyword[])
    .filter((keyword) => !SHOWN_ELSEWHERE.has(keyword))
    .map((keyword) => {
      const changed = node.edits.includes(keyword);
      const values = valuesOfKeyword(next, keyword);
      const parts = changed ? listParts(valuesOfKeyword(old, keyword), values) : values.map((text) => ({ text }));
      return { label: LABELS[keyword] ?? keyword, changed, parts };
    })
    .filter((constraint) => constraint.parts.length > 0);
}
