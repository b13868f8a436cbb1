import { memoiseObject } from '../../base/memo';
import { code, shorten } from '../../base/prose';
import type { Schema } from '../../crd/schema';
import { fieldExample, STRING } from '../example';
import type { Rule } from '../rule';

/** A notice about the field itself, not about one of its values or neighbours. */
const NOTICE =
  /(?:^|[\n.]\s*)[*_([]*(?:deprecated\b[*_)\]]*\s*(?:[:.,-]|in\b|use\b|$)|this (?:field|option|property) (?:is|has been) (?:now )?deprecated)[^\n]*/i;

const noticeOf = ({ description = '' }: Schema): string | undefined =>
  NOTICE.exec(description)?.[0].replace(/^[.\s]+/, '');

const mentionsDeprecation = memoiseObject(({ description = '' }: Schema): boolean => /deprecat/i.test(description));

export const isNewlyDeprecated = (old: Schema, next: Schema): boolean =>
  mentionsDeprecation(next) && !mentionsDeprecation(old) && noticeOf(next) !== undefined;

export const fieldDeprecated: Rule = {
  id: 'field-deprecated',
  title: 'Field deprecated',
  severity: 'docs',
  explanation: 'A CRD can deprecate a field only in its description. The field works as before, and nobody is warned.',
  remedy: 'Move away from the field before a later release removes it.',
  reference: 'https://kubernetes.io/docs/reference/using-api/deprecation-policy/',
  examples: [
    fieldExample(
      'docs',
      'A notice arrives',
      ['token', STRING],
      { description: 'The token.' },
      { description: 'The token. Deprecated: use tokenRef.' },
    ),
  ],
  field(change) {
    if (
      change.kind !== 'edited' ||
      !change.node.edits.includes('description') ||
      !isNewlyDeprecated(change.old, change.next)
    )
      return undefined;
    return {
      change: 'is now deprecated',
      hint: `Its description says ${code(shorten(noticeOf(change.next) ?? '', 200))}.`,
    };
  },
};
