import { groupAndVersion } from '../admission/served';
import type { JsonObject } from '../base/json';
import { installedDefinition, type Snapshot } from '../crd/snapshot';
import { rangeReport } from '../history/range';
import type { History, Release } from '../history/types';
import { type CandidateRelease, highestRelease } from '../migrate/highest';
import { Target } from '../migrate/target';
import type { KnownChange } from '../migrate/types';
import { compareSnapshots } from '../report/compare';
import type { CheckInputs, CheckRequest } from './check';
import { effectiveGlobs } from './config';
import { openServices } from './context';
import { requireDefinitions } from './paths';
import { snapshotOfRef } from './sources';

/** The releases that lead to `tag`, one comparison after another, lowest first. */
function releasesUpTo({ releases }: History, tag: string | null | undefined): Release[] {
  const byTag = new Map(releases.map((release) => [release.tag, release]));
  const chain: Release[] = [];
  for (let release = byTag.get(tag ?? ''); release; release = byTag.get(release.baseline ?? '')) chain.unshift(release);
  return chain;
}

/** The ways from version to version that a release forces on some objects. The store keeps no record of these. */
async function forcedMigrations(
  history: History,
  from: string,
  to: string,
  objects: readonly JsonObject[],
): Promise<KnownChange[]> {
  const kinds = new Set(objects.map(({ kind }) => kind));
  async function narrowed(tag: string): Promise<Snapshot> {
    const snapshot = await history.snapshot(tag);
    const definitions = snapshot.definitions.filter((source) => {
      const { kind, claim } = installedDefinition(source);
      return kinds.has(kind) || (claim && kinds.has(claim.kind));
    });
    return { ...snapshot, definitions };
  }
  const { migrations } = compareSnapshots(await narrowed(from), await narrowed(to), { from, to, proofs: false });
  return migrations.filter(({ forced }) => forced).flatMap(({ findings }) => findings);
}

/** What one release changed. `unserved` are the objects whose version the target does not serve. */
async function changesOf(
  history: History,
  { tag, baseline }: Release,
  unserved: readonly JsonObject[],
): Promise<KnownChange[]> {
  const changes = (await history.changes(tag)).filter(({ severity, movedTo }) => movedTo || severity === 'breaking');
  // An object may have to pass through several versions that each replaced the last.
  const strands = unserved.length > 0 && changes.some(({ path, movedTo }) => !path && movedTo);
  const between = strands && baseline ? await forcedMigrations(history, baseline, tag, unserved) : [];
  return [...changes, ...between].map((change) => ({ ...change, since: tag }));
}

function candidates(history: History, objects: readonly JsonObject[]): CandidateRelease[] {
  const groups = new Set(objects.map((object) => groupAndVersion(object).group));
  const usable = history.releases.filter(({ prerelease, deleted, gap }) => !prerelease && !deleted && !gap);
  // Of releases with the same definitions, only the highest need be tried.
  const distinct = usable.filter(({ snapshot }, index) => snapshot !== usable[index + 1]?.snapshot);
  return distinct.map(({ tag, definitions }) => ({
    tag,
    async definitions() {
      const wanted = definitions.filter(({ group }) => groups.has(group));
      const loaded = await Promise.all(wanted.map(({ name }) => history.definition(tag, name)));
      return loaded.filter((definition) => definition !== undefined);
    },
  }));
}

/** A repository's release or other ref as the target, with what its history knows. */
export async function settingOfRefs(
  { repo, to: ref }: { repo: string; to: string },
  { from: fromRef, config, globs, onProgress }: CheckRequest,
  objects: readonly JsonObject[],
): Promise<CheckInputs> {
  const services = await openServices();
  const reading = { globs: effectiveGlobs(config, globs), onProgress };
  const old = fromRef === undefined ? undefined : await snapshotOfRef(services, repo, fromRef, reading);
  const next = await snapshotOfRef(services, repo, ref, { ...reading, previous: old });
  requireDefinitions(next, `${repo} at ${next.label}`);
  const { history } = next;

  const how = { proofs: false, renames: config.renames };
  const report =
    history && old?.release && next.release
      ? await rangeReport(history, old.label, next.label, how)
      : old && compareSnapshots(old.snapshot, next.snapshot, { from: old.label, to: next.label, ...how });
  const setting = {
    from: old?.label ?? null,
    to: next.label,
    options: { to: next.snapshot, from: old?.snapshot, report },
  };
  if (!history) return setting;

  const target = new Target(next.snapshot);
  const unserved = objects.filter((object) => !target.schemaOf(object));
  const past = releasesUpTo(history, (old ?? next).release?.tag);
  const changes = await Promise.all(past.map((release) => changesOf(history, release, unserved)));
  return {
    ...setting,
    options: {
      ...setting.options,
      history: changes.flat(),
      retired: history.releases.flatMap(({ definitions }) => definitions),
    },
    highest: (checked) => highestRelease(candidates(history, checked), checked),
  };
}
