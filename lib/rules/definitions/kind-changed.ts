import { code } from '../../base/prose';
import { crdExample } from '../example';
import { crdDocs, type Rule } from '../rule';
import { lastResort } from './last-resort';

export const kindChanged: Rule = {
  id: 'kind-changed',
  title: 'Kind changed',
  severity: 'breaking',
  explanation: 'Every manifest names its kind, and the API server refuses to change the kind of an established CRD.',
  remedy: 'Back up the objects, delete and install the CRD, and create them again with the new kind.',
  reference: crdDocs('create-a-customresourcedefinition'),
  examples: [crdExample('breaking', 'Another kind', {}, { names: { kind: 'WidgetSet', plural: 'widgets' } })],
  definition(context) {
    const { old, next } = context;
    if (old.kind === next.kind) return undefined;
    return {
      change: `had the kind ${code(old.kind)} and now has ${code(next.kind)}`,
      consequence: 'Manifests with the old kind are rejected, and the CRD cannot be updated in place.',
      ...lastResort(context),
    };
  },
};
