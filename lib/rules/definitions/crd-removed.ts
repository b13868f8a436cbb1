import { groupBy } from '../../base/group';
import { memoiseObject } from '../../base/memo';
import { code, listOf } from '../../base/prose';
import { type Definition, storageVersion } from '../../crd/definition';
import { installedDefinition, type Snapshot } from '../../crd/snapshot';
import { widget } from '../example';
import { backupOf, copyOf, fullVersion, namesIn } from '../procedures/choose';
import { crdDocs, type Rule } from '../rule';

const remainingIn = memoiseObject(({ definitions }: Snapshot) => {
  const all = definitions.map(installedDefinition);
  return { groups: new Set(all.map(({ group }) => group)), byKind: groupBy(all, ({ kind }) => kind) };
});

/** The same kind in another group, where a project offered both for a while and has now retired this group. */
function heirOf(gone: Definition, next: Snapshot): Definition | undefined {
  const { groups, byKind } = remainingIn(next);
  if (groups.has(gone.group)) return undefined;
  const heirs = (byKind.get(gone.kind) ?? []).filter(
    (other) =>
      other.scope === gone.scope &&
      namesIn(other.group).some((label) => namesIn(gone.group).includes(label)) &&
      hasFieldsOf(other, gone),
  );
  return heirs.length === 1 ? heirs[0] : undefined;
}

const specFields = (definition: Definition): string[] => [
  ...(storageVersion(definition)?.schema?.properties?.get('spec')?.properties?.keys() ?? []),
];

/** A provider has many kinds of one name, such as `Cluster`, which their fields tell apart. */
function hasFieldsOf(heir: Definition, gone: Definition): boolean {
  const [had, has] = [specFields(gone), specFields(heir)];
  return had.filter((name) => has.includes(name)).length >= had.length * 0.8;
}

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
  removed(definition, { unreadable, snapshots }) {
    const kind = code(definition.kind);
    const heir = heirOf(definition, snapshots.next);
    if (heir)
      return {
        change: `was removed, and its kind lives on in ${code(heir.group)}`,
        consequence: 'Manifests that name the old group are rejected, and existing objects are not carried over.',
        movedTo: heir.name,
        remedy: `Change \`apiVersion\` to ${code(`${heir.group}/${fullVersion(heir)}`)}, and create the objects there. Update RBAC rules that name the group.`,
        procedures: [copyOf(definition, heir)],
      };
    return {
      hint: unreadable.length
        ? `It may still be in ${listOf([...new Set(unreadable)].map(code), 3, 'or')}, which could not be read.`
        : undefined,
      change: 'was removed',
      consequence: `Manifests of the kind ${kind} are rejected, and deleting the CRD deletes its objects.`,
      remedy: `Back up your ${kind} objects and stop using the kind.`,
      procedures: [backupOf(definition)],
    };
  },
};
