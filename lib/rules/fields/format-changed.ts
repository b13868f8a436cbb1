import { formatCheck } from '../../admission/formats';
import { code } from '../../base/prose';
import { kindsOf } from '../../diff/kinds';
import { judgeKeywords } from '../../proof/judge-keywords';
import { keywordsFollow } from '../../proof/logic/implied';
import { fieldExample, INTEGER, STRING } from '../example';
import { crdDocs, type Rule } from '../rule';
import { judged } from '../wording';

const INT32 = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };

export const formatChanged: Rule = {
  id: 'format-changed',
  title: 'Format changed',
  severity: 'breaking',
  explanation:
    'The API server checks a fixed set of string formats, such as `date-time`, `uri` and `ipv4`, and ignores all others. It does not check number formats, but an operator cannot decode a number that is too large for its type.',
  remedy: 'Write the value in the new format.',
  reference: crdDocs('validation'),
  examples: [
    fieldExample('breaking', 'A format that the server checks', ['expires', STRING], {}, { format: 'date-time' }),
    fieldExample('caution', 'A narrower integer', ['size', INTEGER], { format: 'int64' }, { format: 'int32' }),
    fieldExample('safe', 'A format that the server ignores', ['memory', STRING], {}, { format: 'quantity' }),
  ],
  field(change, context) {
    if (change.kind !== 'edited' || !change.node.edits.includes('format')) return undefined;
    const { node, old } = change;
    const { format } = change.next;
    if (!format) return { severity: 'safe', change: `no longer has the format ${code(old.format ?? '')}` };
    const edit = old.format
      ? `had the format ${code(old.format)} and now has ${code(format)}`
      : `now has the format ${code(format)}`;
    const kinds = kindsOf(old);
    if (kinds.includes('string') && formatCheck(format))
      return {
        change: edit,
        ...judged(
          judgeKeywords({ ...context, node }, { type: old.type, format }),
          'Manifests with other values are rejected.',
        ),
      };
    const narrower = format === 'float' || (format === 'int32' && !keywordsFollow(node, INT32, context.old.prunes));
    if (!narrower || !kinds.includes('integer'))
      return { severity: 'safe', change: edit, consequence: 'The API server does not check it.' };
    return {
      severity: 'caution',
      change: edit,
      consequence: 'The API server still accepts larger numbers, but the operator may fail to read them.',
      remedy: `Keep the value within what ${code(format)} holds.`,
    };
  },
};
