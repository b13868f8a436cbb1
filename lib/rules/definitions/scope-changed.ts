import { code } from '../../base/prose';
import { crdExample } from '../example';
import { crdDocs, type Rule } from '../rule';
import { lastResort } from './last-resort';

export const scopeChanged: Rule = {
  id: 'scope-changed',
  title: 'Scope changed',
  severity: 'breaking',
  explanation:
    'The API server refuses to change whether an established CRD is namespaced, and Crossplane refuses the same for an XRD.',
  remedy: 'Back up the objects, delete and install the definition, and create them again in the new scope.',
  reference: crdDocs('create-a-customresourcedefinition'),
  examples: [crdExample('breaking', 'From namespaced to cluster-wide', {}, { scope: 'Cluster' })],
  affects: 'cluster',
  definition(context) {
    const { old, next } = context;
    if (old.scope === next.scope) return undefined;
    return {
      change: `had the scope ${code(old.scope)} and now has ${code(next.scope)}`,
      consequence: 'It cannot be updated in place, and deleting it deletes its objects.',
      error:
        next.format === 'xrd'
          ? undefined
          : `spec.scope: Invalid value: ${JSON.stringify(next.scope)}: field is immutable`,
      ...lastResort(context),
    };
  },
};
