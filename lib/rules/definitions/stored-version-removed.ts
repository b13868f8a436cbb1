import { code, listOf } from '../../base/prose';
import { crdExample, widgetVersion } from '../example';
import { bridgeOf, migrationOf } from '../procedures/choose';
import { fewestStops, type StorageHop, storageHop, storageOf } from '../procedures/stops';
import { type DefinitionContext, type Rule, type Ruling, versioningDocs, type Waypoint } from '../rule';
import { lastResort } from './last-resort';
import { storedRemovals } from './versions';

/** The way to the new CRD through the fewest releases. Each state has the migration that comes before its release. */
function wayFrom(stored: string[], { old, next, between }: DefinitionContext): (Waypoint & StorageHop)[] | undefined {
  const start: Waypoint & StorageHop = { tag: '', versions: old.versions, stored };
  const way = fewestStops(start, [...between, { tag: '', versions: next.versions }], (here, there) => {
    const hop = storageHop(here.stored, here.versions, there.versions);
    return hop && { ...there, ...hop };
  });
  return way && [start, ...way];
}

function wayOut(stored: string[], context: DefinitionContext): Pick<Ruling, 'remedy' | 'procedures'> {
  const { old, next } = context;
  const way = wayFrom(stored, context);
  const work = 'rewrite the stored objects and trim `status.storedVersions`.';
  if (!way) {
    const bridge = bridgeOf(old, next);
    if (!bridge) return lastResort(context);
    const remedy = `No release on the way serves both versions. Before you upgrade, add the new one to the live CRD, ${work}`;
    return { remedy, procedures: [bridge] };
  }
  const tags = way.flatMap(({ tag }) => (tag ? [code(tag)] : []));
  return {
    remedy: `${tags.length ? `Stop at ${listOf(tags)} on the way. There,` : 'Before you upgrade,'} ${work}`,
    procedures: way.map(
      ({ migration, versions }, index) =>
        migration && migrationOf(old, migration, versions, way[index - 1]?.tag || undefined),
    ),
  };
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
    const { old } = context;
    const removals = storedRemovals(context);
    if (removals.length === 0) return undefined;
    const advice = wayOut([...removals.map(({ name }) => name), storageOf(old.versions) ?? []].flat(), context);
    return removals.map(({ name, until }) => ({
      version: name,
      change: until
        ? `was the storage version up to ${code(until)} and is gone`
        : 'was the storage version and is gone',
      consequence: until
        ? 'A cluster that ran such a release refuses the new CRD until its objects are migrated.'
        : 'The API server refuses the new CRD.',
      error: `The CustomResourceDefinition ${JSON.stringify(old.name)} is invalid: status.storedVersions[0]: Invalid value: ${JSON.stringify(name)}: missing from spec.versions; ${name} was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in ${name} and removes ${name} from status.storedVersions`,
      ...advice,
    }));
  },
};
