import { canonicalJson } from '../../base/json';
import { listOf } from '../../base/prose';
import type { Schema } from '../../crd/schema';
import { split } from '../../diff/split';
import { fieldExample, STRING } from '../example';
import { crdDocs, type Rule } from '../rule';
import { isNewlyDeprecated } from './field-deprecated';

const WORDS: { keyword: keyof Schema; word: string }[] = [
  { keyword: 'description', word: 'description' },
  { keyword: 'title', word: 'title' },
  { keyword: 'example', word: 'example' },
  { keyword: 'externalDocs', word: 'documentation link' },
];

const messagesDiffer = (old: Schema, next: Schema): boolean =>
  split(
    old.validations ?? [],
    next.validations ?? [],
    ({ rule, optionalOldSelf }) => `${optionalOldSelf} ${rule}`,
  ).shared.some(([before, after]) => canonicalJson(before) !== canonicalJson(after));

export const descriptionChanged: Rule = {
  id: 'description-changed',
  title: 'Description changed',
  severity: 'docs',
  explanation:
    'Descriptions, titles, examples and the messages of rules change nothing that the API server accepts or stores.',
  remedy: 'Read it: a description can announce a change in what the operator does.',
  reference: crdDocs('publish-validation-schema-in-openapi'),
  examples: [
    fieldExample(
      'docs',
      'New wording',
      ['colour', STRING],
      { description: 'The colour.' },
      { description: 'The colour of the case.' },
    ),
  ],
  field(change) {
    if (change.kind !== 'edited' || !change.node.edits.length) return undefined;
    const { node, old, next } = change;
    const parts = WORDS.filter(
      ({ keyword }) => node.edits.includes(keyword) && !(keyword === 'description' && isNewlyDeprecated(old, next)),
    ).map(({ word }) => word);
    if (node.edits.includes('validations') && messagesDiffer(old, next)) parts.push('rule message');
    return parts.length ? { change: `has a different ${listOf(parts)}` } : undefined;
  },
};
