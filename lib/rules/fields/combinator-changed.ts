import { code, listOf } from '../../base/prose';
import type { Schema } from '../../crd/schema';
import { judgeKeywords } from '../../proof/judge-keywords';
import { fieldExample, object, STRING } from '../example';
import { crdDocs, type Rule } from '../rule';
import { judged } from '../wording';

const COMBINATORS = ['allOf', 'anyOf', 'oneOf', 'not'] as const;
const SOURCE: Parameters<typeof fieldExample>[2] = ['source', object({ git: STRING, image: STRING })];
const EITHER = [{ required: ['git'] }, { required: ['image'] }];

/** The common case, in which each branch only requires fields, can be put in words. */
function choiceOf(branches: Schema[] | Schema | undefined): string | undefined {
  if (!Array.isArray(branches) || !branches.every((branch) => branch.required && Object.keys(branch).length === 1))
    return undefined;
  return listOf(branches.map(({ required = [] }) => required.map(code).join(' with ')));
}

export const combinatorChanged: Rule = {
  id: 'combinator-changed',
  title: 'Schema combinator changed',
  severity: 'breaking',
  explanation:
    '`allOf`, `anyOf`, `oneOf` and `not` put conditions on a value as a whole, most often on which of its fields may be set together.',
  remedy: 'Set the fields in one of the combinations that the new schema allows.',
  reference: crdDocs('specifying-a-structural-schema'),
  examples: [
    fieldExample('breaking', 'Exactly one of two fields', SOURCE, {}, { oneOf: EITHER }),
    fieldExample('safe', 'At least one, where it was exactly one', SOURCE, { oneOf: EITHER }, { anyOf: EITHER }),
  ],
  field(change, context) {
    if (change.kind !== 'edited') return undefined;
    const { node, old, next } = change;
    const edited = COMBINATORS.filter((keyword) => node.edits.includes(keyword));
    const present = edited.filter((keyword) => next[keyword]);
    const [first] = present;
    if (!edited.length) return undefined;
    if (!first) return { severity: 'safe', change: `no longer has its ${listOf(edited.map(code))} condition` };
    const choice = present.length === 1 && (first === 'oneOf' || first === 'anyOf') ? choiceOf(next[first]) : undefined;
    const constraint: Schema = Object.fromEntries(present.map((keyword) => [keyword, next[keyword]]));
    return {
      change: choice
        ? `must now have ${first === 'oneOf' ? 'exactly' : 'at least'} one of ${choice}`
        : `has a ${old[first] ? 'different' : 'new'} ${listOf(present.map(code))} condition`,
      ...judged(judgeKeywords({ ...context, node }, constraint), 'Manifests that do not meet this are rejected.'),
    };
  },
};
