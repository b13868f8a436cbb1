import { codeValue } from '../../base/prose';
import type { Schema } from '../../crd/schema';
import { judgeKeywords } from '../../proof/judge-keywords';
import { findString } from '../../proof/strings/find';
import { fieldExample, STRING } from '../example';
import { crdDocs, type Rule } from '../rule';
import { judged } from '../wording';

const TIMEOUT: [string, typeof STRING] = ['timeout', STRING];

/** Then only a proof can show that the new pattern does harm. */
const tooLargeToCompare = ({ pattern, minLength, maxLength, enum: values }: Schema, next: string): boolean =>
  !values &&
  findString({ matching: pattern ? [pattern] : [], notMatching: [next], minLength, maxLength }) === 'unknown';

export const patternChanged: Rule = {
  id: 'pattern-changed',
  title: 'Pattern changed',
  severity: 'breaking',
  explanation:
    'The API server refuses a string in which the RE2 pattern finds no match. crdlog compares what two patterns match, not how they are written.',
  remedy: 'Rewrite values that do not match the new pattern.',
  reference: crdDocs('validation'),
  examples: [
    fieldExample('breaking', 'A unit goes', TIMEOUT, { pattern: '^[0-9]+(s|m|h)$' }, { pattern: '^[0-9]+(s|m)$' }),
    fieldExample(
      'safe',
      'A unit arrives, in another spelling',
      TIMEOUT,
      { pattern: '^[0-9]+(s|m)$' },
      { pattern: '^\\d+[smh]$' },
    ),
  ],
  field(change, context) {
    if (change.kind !== 'edited' || !change.node.edits.includes('pattern')) return undefined;
    const { node, old, next } = change;
    if (!next.pattern) return { severity: 'safe', change: `no longer has to match ${codeValue(old.pattern ?? '')}` };
    const { pattern } = next;
    const judgement = judgeKeywords(
      { ...context, node, proofs: context.proofs || tooLargeToCompare(old, pattern) },
      { pattern },
    );
    const unproven = judgement.outcome === 'harmful' && !judgement.proof && tooLargeToCompare(old, pattern);
    return {
      change: old.pattern
        ? `had to match ${codeValue(old.pattern)} and must now match ${codeValue(next.pattern)}`
        : `must now match ${codeValue(next.pattern)}`,
      ...judged(
        unproven ? { outcome: 'too-costly' } : judgement,
        old.pattern ? 'Some values that matched are now rejected.' : 'Manifests with other values are rejected.',
      ),
    };
  },
};
