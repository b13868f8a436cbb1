import { code, listOf } from '../../base/prose';
import type { Schema } from '../../crd/schema';
import { judgeKeywords } from '../../proof/judge-keywords';
import { keywordsFollow } from '../../proof/logic/implied';
import { proveReordering } from '../../proof/prove-reordering';
import { fieldExample, object, STRING } from '../example';
import type { Rule, Ruling } from '../rule';

const HOSTS: [string, { type: string; items: typeof STRING }] = ['hosts', { type: 'array', items: STRING }];
const SET = { 'x-kubernetes-list-type': 'set' };

const keysOf = ({ listMapKeys = [] }: Schema): string => listOf(listMapKeys.map(code));

const inWords = (schema: Schema): string =>
  schema.listType === 'map'
    ? `a list keyed by ${keysOf(schema)}`
    : schema.listType === 'set'
      ? 'a set'
      : 'a plain list';

/** Whether a list that met the old demand for uniqueness always meets the new one. */
function isNoStricter(old: Schema, next: Schema): boolean {
  if (!next.listType) return true;
  if (next.listType === 'set') return Boolean(old.listType);
  return old.listMapKeys?.every((key) => next.listMapKeys?.includes(key)) ?? false;
}

export const listTypeChanged: Rule = {
  id: 'list-type-changed',
  title: 'List type changed',
  severity: 'breaking',
  explanation:
    'A set refuses repeated items, and a keyed list refuses repeated keys. The list type also decides whether server-side apply merges the items of several owners or replaces the whole list.',
  remedy: 'Remove repeated items, and check the tools that each apply part of this list.',
  reference: 'https://kubernetes.io/docs/reference/using-api/server-side-apply/#merge-strategy',
  examples: [
    fieldExample('breaking', 'A list becomes a set', HOSTS, {}, SET),
    fieldExample(
      'breaking',
      'A list gets a key',
      ['groups', { type: 'array', items: object({ name: STRING }, { required: ['name'] }) }],
      {},
      { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
    ),
    fieldExample('caution', 'A set becomes a plain list', HOSTS, SET, {}),
  ],
  field(change, context) {
    if (change.kind !== 'edited' || !change.node.edits.some((edit) => edit === 'listType' || edit === 'listMapKeys'))
      return undefined;
    const { node, old, next } = change;
    const edit = `was ${inWords(old)} and is now ${inWords(next)}`;
    const merges: Ruling = {
      severity: 'caution',
      change: edit,
      consequence: next.listType
        ? 'Server-side apply now merges its items differently.'
        : 'Server-side apply now replaces the whole list.',
      remedy: 'Check the tools that each apply part of this list.',
    };
    const reordering = next.listType ? undefined : proveReordering({ ...context, node });
    if (reordering)
      return {
        change: edit,
        consequence: 'Its order now counts in a rule on updates, so updates that reorder it are refused.',
        remedy: 'Keep its items in the order in which they are stored.',
        proof: reordering,
      };
    if (isNoStricter(old, next) || keywordsFollow(node, { maxItems: 1 }, context.old.prunes)) return merges;
    const { listType, listMapKeys } = next;
    const { outcome, proof } = judgeKeywords({ ...context, node }, { type: 'array', listType, listMapKeys });
    if (outcome !== 'harmful') return merges;
    const repeated = listType === 'map' ? `two items with the same ${keysOf(next)}` : 'a repeated item';
    const remedy = listType === 'map' ? `Give each item its own ${keysOf(next)}.` : 'Remove repeated items.';
    return { change: edit, consequence: `Manifests with ${repeated} are rejected.`, remedy, proof };
  },
};
