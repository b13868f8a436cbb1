import { code } from '../../base/prose';
import { crdExample } from '../example';
import { copyOf } from '../procedures/choose';
import { crdDocs, type Rule } from '../rule';

export const crdRenamed: Rule = {
  id: 'crd-renamed',
  title: 'CRD renamed',
  severity: 'breaking',
  explanation:
    'With another group or plural it is another resource to Kubernetes. Existing objects stay under the old name, where the operator no longer looks.',
  remedy: 'Back up the objects, create them again under the new name, and update RBAC rules that name the resource.',
  reference: crdDocs('create-a-customresourcedefinition'),
  examples: [
    crdExample('breaking', 'Another group', { group: 'widgets.example.com' }, { group: 'widgets.example.org' }),
  ],
  definition({ old, next }) {
    if (old.name === next.name) return undefined;
    const rewrite = old.group === next.group ? '' : `, change the group in \`apiVersion\` to ${code(next.group)}`;
    return {
      change: `is now ${code(next.name)}`,
      consequence: 'Existing objects are not carried over.',
      movedTo: next.name,
      remedy: `Back up the objects${rewrite}, and create them again. Update RBAC rules that name the resource.`,
      procedures: [copyOf(old, next)],
    };
  },
};
