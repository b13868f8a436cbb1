import { codeValue } from '../../crd/prose';
import { judgeKeywords } from '../../proof/judge-keywords';
import { findString } from '../../proof/strings/find';
import { fieldExample, STRING } from '../example';
import { crdDocs, type Rule } from '../rule';
import { judged } from '../wording';

const TIMEOUT: [string, typeof STRING] = ['timeout', STRING];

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
    const { minLength, maxLength } = old;
    const answer = findString({
      matching: old.pattern ? [old.pattern] : [],
      notMatching: [next.pattern],
      minLength,
      maxLength,
    });
    const tooLarge = answer === 'unknown' && !old.enum;
    const judgement = judgeKeywords(
      { ...context, node, proofs: context.proofs || tooLarge },
      { pattern: next.pattern },
    );
    const unproven = tooLarge && judgement.outcome === 'harmful' && !judgement.proof;
    return {
      change: old.pattern
        ? `had to match ${codeValue(old.pattern)} and must now match ${codeValue(next.pattern)}`
        : `must now match ${codeValue(next.pattern)}`,
      ...judged(
        unproven ? { outcome: 'undecided' } : judgement,
        old.pattern ? 'Some values that matched are now rejected.' : 'Manifests with other values are rejected.',
      ),
    };
  },
};
