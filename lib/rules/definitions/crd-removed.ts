import { code, listOf } from '../../base/prose';
import { widget } from '../example';
import { crdDocs, type Rule } from '../rule';
import { backupCommand } from '../wording';

export const crdRemoved: Rule = {
  id: 'crd-removed',
  title: 'CRD removed',
  severity: 'breaking',
  explanation:
    'A fresh install refuses manifests of this kind. On an upgraded cluster, deleting the CRD deletes all its objects, and tools that prune will do so unasked.',
  remedy: 'Back up the objects, and move to whatever replaces them before the CRD is deleted.',
  reference: crdDocs('delete-a-customresourcedefinition'),
  examples: [
    {
      title: 'A kind goes',
      severity: 'breaking',
      old: [widget(), widget(undefined, { names: { kind: 'Gadget', plural: 'gadgets' } })],
      next: [widget()],
    },
  ],
  removed: ({ name, kind }, { unreadable }) => ({
    hint: unreadable.length
      ? `It may still be in ${listOf([...new Set(unreadable)].map(code), 3, 'or')}, which could not be read.`
      : undefined,
    change: 'was removed',
    consequence: `Manifests of the kind ${code(kind)} are rejected, and deleting the CRD deletes its objects.`,
    remedy: `Back up your ${code(kind)} objects and stop using the kind.`,
    commands: [backupCommand(name)],
  }),
};
