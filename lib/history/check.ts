import { groupAndVersion } from '../admission/served';
import type { JsonObject } from '../base/json';
import { installedDefinition, type SampleFile } from '../crd/snapshot';
import { checkRead } from '../migrate/check';
import { fixManifests } from '../migrate/fix';
import { type CandidateRelease, highestRelease } from '../migrate/highest';
import { type ReadManifests, readManifests } from '../migrate/manifests';
import { kindKey, Target } from '../migrate/target';
import type { CheckOptions, CheckOutcome, FixOutcome, KnownChange } from '../migrate/types';
import { Upgrade } from '../migrate/upgrade';
import { maturity } from '../migrate/versions';
import type { VersionChoice } from '../report/types';
import type { History } from './types';

/** What a project's other releases know. The CLI reads it from the store, and the page through its backend. */
export interface Past extends Pick<History, 'releases' | 'snapshot' | 'definition'> {
  /** `pastChanges` up to the release in use today or, without one, up to the target. */
  changes: readonly KnownChange[];
}

/** What manifests are held against. */
export type CheckBasis = Omit<CheckOptions, 'history' | 'retired'> & { past?: Past };

/** The questions that can be put about some manifests. Each is worked out when it is asked. */
export interface Check {
  /** Whether the files hold any object with a kind, or something that could not be read. */
  hasContent: boolean;
  /** With `relabel`, manifests of one API version are judged as if only their `apiVersion` had been changed. */
  outcome(relabel?: VersionChoice): CheckOutcome;
  /** The served API versions that some of the manifests could move to, newest first. */
  apiVersions(): string[];
  fix(apiVersion?: string): FixOutcome;
  /** Null where no release takes them all. Undefined without a past, or without any of the project's kinds. */
  highestRelease(): Promise<string | null | undefined>;
}

/** The past changes, with the ways from version to version that each release forced. The store keeps no record of those. */
async function changesFor(past: Past, unserved: readonly JsonObject[]): Promise<KnownChange[]> {
  const kinds = new Set(unserved.map(({ kind }) => kind));
  // A version or a definition that moves leaves manifests behind, and one may have to pass through several.
  const stranding = new Set(past.changes.filter(({ path, movedTo }) => !path && movedTo).map(({ since }) => since));
  if (kinds.size === 0 || stranding.size === 0) return [...past.changes];
  const { forcedChanges } = await import('./forced-changes');
  const forced = await Promise.all(
    past.releases.map(async ({ tag, baseline }) => {
      if (!baseline || !stranding.has(tag)) return [];
      const [old, next] = await Promise.all([past.snapshot(baseline), past.snapshot(tag)]);
      return forcedChanges(old, next, kinds).map((change) => ({ ...change, since: tag }));
    }),
  );
  const order = new Map(past.releases.map(({ tag }, index) => [tag, index]));
  const position = ({ since = '' }: KnownChange): number => order.get(since) ?? 0;
  return [...past.changes, ...forced.flat()].sort((a, b) => position(a) - position(b));
}

function candidates(past: Past, claims: boolean): CandidateRelease[] {
  const usable = past.releases.filter(({ prerelease, deleted, gap }) => !prerelease && !deleted && !gap);
  // Of releases with the same definitions, only the highest need be tried.
  const distinct = usable.filter(({ snapshot }, index) => snapshot !== usable[index + 1]?.snapshot);
  return distinct.map(({ tag, definitions }) => ({
    tag,
    async definitionsOf(objects) {
      const keys = new Set(objects.map(kindKey));
      const groups = new Set(objects.map((object) => groupAndVersion(object).group));
      // An outline does not name its claim's kind, so for claims the whole group is read.
      const wanted = definitions.filter(({ group, kind }) =>
        claims ? groups.has(group) : keys.has(`${group}/${kind}`),
      );
      const loaded = await Promise.all(wanted.map(({ name }) => past.definition(tag, name)));
      return loaded.filter((definition) => definition !== undefined);
    },
  }));
}

function relabelled(read: ReadManifests, upgrade: Upgrade, { from, to }: VersionChoice): ReadManifests {
  const manifests = read.manifests.map((manifest) => {
    const { object } = manifest;
    const heir = groupAndVersion(object).version === from ? upgrade.heirOf(object) : undefined;
    return heir ? { ...manifest, object: { ...object, apiVersion: `${heir.group}/${to}` }, written: object } : manifest;
  });
  return { ...read, manifests };
}

/** The one way in for `crdlog check` and for the page's Check tab. */
export async function openCheck(files: readonly SampleFile[], { past, ...basis }: CheckBasis): Promise<Check> {
  const read = readManifests(files);
  const objects = read.manifests.map(({ object }) => object);
  const target = new Target(basis.to);
  const retired = past?.releases.flatMap(({ definitions }) => definitions);
  const groups = new Set(retired?.map(({ group }) => group));
  const unserved = objects.filter((object) => groups.has(groupAndVersion(object).group) && !target.schemaOf(object));
  const options: CheckOptions = {
    ...basis,
    history: past && (await changesFor(past, unserved)),
    retired,
  };
  const upgrade = new Upgrade(options);
  return {
    hasContent: objects.some(({ kind }) => kind) || read.problems.length > 0,
    outcome: (relabel) => checkRead(relabel ? relabelled(read, upgrade, relabel) : read, upgrade),
    apiVersions() {
      const others = objects.flatMap((object) =>
        (upgrade.heirOf(object)?.versions ?? []).filter(
          ({ name, served }) => served && name !== groupAndVersion(object).version,
        ),
      );
      return [...new Set(others.map(({ name }) => name))].sort((a, b) => maturity(b) - maturity(a));
    },
    fix: (apiVersion) => fixManifests(files, options, apiVersion),
    async highestRelease() {
      const checked = objects.filter((object) => upgrade.covers(object));
      const claims = [basis.to, basis.from].some((side) => side?.definitions.some((d) => installedDefinition(d).claim));
      return past && checked.length ? highestRelease(candidates(past, claims), checked, basis.kubernetes) : undefined;
    },
  };
}
