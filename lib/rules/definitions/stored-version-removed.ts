import { code, listOf } from '../../base/prose';
import { crdExample, widgetVersion } from '../example';
import { type DefinitionContext, type Rule, type Ruling, versioningDocs, type Waypoint } from '../rule';
import { backupCommand, shellWord } from '../wording';
import { splitVersions } from './versions';

const storageOf = ({ versions }: Pick<Waypoint, 'versions'>): string | undefined =>
  versions.find(({ storage }) => storage)?.name;
const has = ({ versions }: Pick<Waypoint, 'versions'>, name: string | undefined): boolean =>
  versions.some((version) => version.name === name);

const migration = (name: string, stored: string): string[] => [
  `kubectl get ${shellWord(name)} --all-namespaces -o json | kubectl replace -f -`,
  `kubectl patch crd ${shellWord(name)} --subresource=status --type=merge -p ${shellWord(JSON.stringify({ status: { storedVersions: [stored] } }))}`,
];

/** The releases at which objects stored as `version` can be rewritten, until they are in one that the new CRD has. */
function stopsFor(version: string, { old, next, between }: DefinitionContext): Waypoint[] | undefined {
  const stops: Waypoint[] = [];
  let ahead: Waypoint[] = [{ tag: '', versions: old.versions }, ...between];
  for (let stored = version; !has(next, stored); ) {
    const usable = ahead.filter((release) => has(release, stored) && storageOf(release) !== stored);
    // Migrating before the upgrade is the least work, and otherwise the furthest stop saves the most.
    const stop = usable.find((release) => !release.tag && has(next, storageOf(release))) ?? usable.at(-1);
    if (!stop) return undefined;
    stops.push(stop);
    ahead = ahead.slice(ahead.indexOf(stop) + 1);
    stored = storageOf(stop) ?? '';
  }
  return stops;
}

function wayOut(version: string, context: DefinitionContext): Pick<Ruling, 'remedy' | 'commands'> {
  const { name } = context.old;
  const stops = stopsFor(version, context);
  if (!stops)
    return {
      remedy:
        'No release on the way has both this version and another to store objects in. Back up the objects, delete the CRD, which deletes them, then install the new one and create them again.',
      commands: [backupCommand(name), `kubectl delete crd ${shellWord(name)}`],
    };
  const tags = stops.flatMap(({ tag }) => (tag ? [code(tag)] : []));
  const where = tags.length ? `Stop at ${listOf(tags)} on the way. There,` : 'Before you upgrade,';
  const commands = stops.flatMap((stop) => [
    ...(stops.length > 1 && stop.tag ? [`# at ${shellWord(stop.tag)}`] : []),
    ...migration(name, storageOf(stop) ?? ''),
  ]);
  return { remedy: `${where} rewrite the stored objects and trim \`status.storedVersions\`.`, commands };
}

export const storedVersionRemoved: Rule = {
  id: 'stored-version-removed',
  title: 'Stored version removed',
  severity: 'breaking',
  explanation:
    'A cluster records in `status.storedVersions` every version that was ever the storage version, even if it holds no objects, and refuses a CRD that lacks one of them. The list never shrinks by itself.',
  remedy: 'At a release that has both versions, rewrite every object and then trim `status.storedVersions`.',
  reference: versioningDocs('upgrade-existing-objects-to-a-new-stored-version'),
  examples: [
    crdExample(
      'breaking',
      'The storage version is replaced',
      { versions: [widgetVersion('v1alpha1', { storage: true })] },
      {},
    ),
  ],
  affects: 'cluster',
  definition(context) {
    const { old, next, earlier } = context;
    if (old.name !== next.name) return undefined;
    return splitVersions(context).removed.flatMap(({ name, storage }): Ruling[] => {
      const last = earlier.findLast((release) => storageOf(release) === name);
      if (!storage && !last) return [];
      return [
        {
          version: name,
          change:
            storage || !last
              ? 'was the storage version and is gone'
              : `was the storage version up to ${code(last.tag)} and is gone`,
          consequence: storage
            ? 'The API server refuses the new CRD.'
            : 'A cluster that ran such a release refuses the new CRD until its objects are migrated.',
          error: `The CustomResourceDefinition ${JSON.stringify(old.name)} is invalid: status.storedVersions[0]: Invalid value: ${JSON.stringify(name)}: missing from spec.versions; ${name} was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in ${name} and removes ${name} from status.storedVersions`,
          ...wayOut(name, context),
        },
      ];
    });
  },
};
