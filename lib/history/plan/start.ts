import { UserError } from '../../base/error';
import { code } from '../../base/prose';
import { toDefinition, versionOf } from '../../crd/definition';
import { installedDefinition } from '../../crd/snapshot';
import type { Installed } from '../../migrate/plan/legs';
import type { ClusterState, Position } from '../../migrate/plan/types';
import { storageOf } from '../../rules/procedures/stops';
import { findRelease } from '../tags';
import type { Release } from '../types';
import type { Copy, PlanHistory } from './copies';
import { isBorrowed, locate } from './locate';
import type { Start } from './stops';

/** Without a cluster, any version that a release up to `from` stored in may still be stored. */
export async function startOfRelease(history: PlanHistory, from: Release): Promise<Start> {
  if (from.gap) throw new UserError(`${code(from.tag)} is a gap in the record. ${from.gap} Choose another release.`);
  const earlier = history.releases
    .slice(0, history.releases.indexOf(from) + 1)
    .filter((one) => one === from || !one.prerelease);
  const storages = new Map<string, Set<string>>();
  for (const { name, versions } of earlier.flatMap(({ definitions }) => definitions))
    storages.set(name, (storages.get(name) ?? new Set<string>()).add(storageOf(versions) ?? ''));
  const installed = new Map<string, Installed>();
  for (const definition of (await history.snapshot(from.tag)).definitions.map(installedDefinition)) {
    const stored = [...(storages.get(definition.name) ?? [])].filter((name) => versionOf(definition, name));
    if (!isBorrowed(definition.name, history, from)) installed.set(definition.name, { definition, stored });
  }
  const takes: Start['takes'] = (release, name) => installed.has(name) || !isBorrowed(name, history, release);
  return { from, installed, injected: new Set(), takes };
}

export async function startOfCluster(
  history: PlanHistory,
  copies: ReadonlyMap<string, Copy[]>,
  cluster: ClusterState,
  target: Release,
): Promise<Start & { position: Position }> {
  const definitions = cluster.definitions.filter(({ name }) => copies.has(name));
  if (definitions.length === 0)
    throw new UserError(
      `The cluster has none of the CRDs of ${history.project.name}. Check that it is the right cluster and the right project.`,
      'not-found',
    );
  const position = await locate(history, copies, { ...cluster, definitions }, target);
  const from = findRelease(history, position.release);
  const matches = new Map(position.definitions.map((match) => [match.name, match]));
  const installed = new Map<string, Installed>();
  const injected = new Set<string>();
  for (const { name, manifest, stored } of definitions) {
    const { untouched, releases = [] } = matches.get(name) ?? {};
    if (untouched) continue;
    const definition = toDefinition(manifest);
    installed.set(name, { definition, stored });
    const copy = definition.conversionWebhook && copies.get(name)?.find(({ tags }) => tags.includes(releases[0] ?? ''));
    if (copy && !(await copy.load())?.conversionWebhook) injected.add(name);
  }
  const order = new Map(history.releases.map(({ tag }, index) => [tag, index]));
  const known = new Set(from.definitions.map(({ name }) => name));
  const takes: Start['takes'] = (release, name) => {
    const match = matches.get(name);
    // What the cluster did without so far, it goes on doing without.
    if (!match) return (position.mixed || !known.has(name)) && !isBorrowed(name, history, release);
    return !match.untouched && (order.get(match.releases[0] ?? '') ?? 0) <= (order.get(release.tag) ?? 0);
  };
  return { from, position, installed, injected, takes };
}
