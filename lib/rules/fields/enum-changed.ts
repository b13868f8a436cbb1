import { canonicalJson, type Json } from '../../base/json';
import { listOf } from '../../base/prose';
import type { AlignedNode } from '../../diff/align';
import { split } from '../../diff/split';
import { judgeKeywords } from '../../proof/judge-keywords';
import { fieldExample, STRING } from '../example';
import type { Successor } from '../finding';
import { type Action, written } from '../remedies';
import { crdDocs, type Rule } from '../rule';
import { maySuggest } from '../suggest';
import { judged } from '../wording';
import { successorsAt } from './succession';

const MODE: [string, typeof STRING] = ['mode', STRING];

const MOST_LISTED = 8;

const values = (list: Json[], joiner = 'and'): string => listOf(list.map(written), MOST_LISTED, joiner);

function remedyFor(node: AlignedNode, removed: Json[], allowed: Json[], successors: Successor[] = []): Action {
  const spellings = successors
    .flatMap(({ certain, to, conversion }) =>
      certain && to === node.id && conversion?.kind === 'values' ? conversion.values : [],
    )
    .filter(({ to }) => maySuggest(node, to));
  if (removed.length && spellings.length === removed.length) return { kind: 'respell', spellings };
  const listed = allowed.length > MOST_LISTED ? [] : allowed;
  return { kind: 'choose', values: listed.filter((value) => maySuggest(node, value)) };
}

export const enumChanged: Rule = {
  id: 'enum-changed',
  title: 'Allowed values changed',
  severity: 'breaking',
  explanation: 'The API server refuses a value that the enum does not list. Case counts.',
  remedy: 'Use one of the listed values.',
  reference: crdDocs('validation'),
  examples: [
    fieldExample('breaking', 'A value goes', MODE, { enum: ['Fast', 'Safe'] }, { enum: ['Safe'] }),
    fieldExample('breaking', 'An enum arrives', MODE, {}, { enum: ['Fast', 'Safe'] }),
    fieldExample('safe', 'A value arrives', MODE, { enum: ['Safe'] }, { enum: ['Fast', 'Safe'] }),
    fieldExample(
      'safe',
      'It lists all that the pattern allowed',
      MODE,
      { pattern: '^(Fast|Safe)$' },
      { enum: ['Fast', 'Safe'] },
    ),
  ],
  field(change, context) {
    if (change.kind !== 'edited' || !change.node.edits.includes('enum')) return undefined;
    const { node, old, next } = change;
    if (!next.enum) return { severity: 'safe', change: `is no longer limited to ${values(old.enum ?? [])}` };
    const { removed, added } = split(old.enum ?? [], next.enum, canonicalJson);
    if (old.enum && !removed.length) return { severity: 'safe', change: `now also allows ${values(added)}` };
    const { successors, hint } = successorsAt(node, context);
    const remedy = remedyFor(node, removed, next.enum, successors);
    const gained = added.length ? `, and now allows ${values(added)}` : '';
    const harm = old.enum
      ? `Manifests that use ${removed.length > 1 ? 'them' : added.length ? 'the old value' : 'it'} are rejected.`
      : 'Manifests with any other value are rejected.';
    return {
      change: old.enum ? `no longer allows ${values(removed, 'or')}${gained}` : `now allows only ${values(next.enum)}`,
      remedy,
      successors,
      hint: remedy.kind === 'respell' ? undefined : hint,
      ...judged(judgeKeywords({ ...context, node }, { enum: next.enum }), harm),
    };
  },
};
