import { serverMessage } from '../../admission/install/fault';
import { code } from '../../base/prose';
import { object, STRING, specExample } from '../example';
import type { Rule } from '../rule';
import { brought, placedAt } from './faults';

export const keywordUnknown: Rule = {
  id: 'keyword-unknown',
  title: 'The API server does not know a key',
  severity: 'caution',
  explanation:
    'The API server drops the keys of a CRD that it does not know, so a misspelt keyword has no effect. A client that asks for strict field validation, as kubectl does, is refused instead, unless the key lies under `items` or `additionalProperties`.',
  remedy: 'Correct or remove the key.',
  reference: 'https://kubernetes.io/docs/reference/using-api/api-concepts/#field-validation',
  examples: [
    specExample('caution', 'A keyword is misspelt', object({}), object({ name: { ...STRING, maxlength: 63 } })),
  ],
  affects: 'cluster',
  install: (context) =>
    brought(context, ({ unknown }) => unknown).map((found) => ({
      ...placedAt(context.next, found.at),
      change: `has the key ${code(String(found.at.at(-1)))}, which the API server does not know`,
      consequence: found.silent
        ? 'It has no effect.'
        : 'It has no effect, and `kubectl apply` refuses the CRD unless given `--validate=false`.',
      error: found.silent ? undefined : serverMessage(found),
      remedy: found.remedy,
    })),
};
