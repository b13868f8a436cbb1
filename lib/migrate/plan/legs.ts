import { dig, jsonEqual, toJson } from '../../base/json';
import { type Definition, storageVersion, versionOf } from '../../crd/definition';
import { TEMPLATED } from '../../crd/helm';
import { isTemplatePath } from '../../crd/read';
import { installedDefinition, type Snapshot, type SnapshotDefinition } from '../../crd/snapshot';
import { bridgeOf, crdsOf, fullVersion, migrationOf, replacementOf } from '../../rules/procedures/choose';
import { procedure } from '../../rules/procedures/registry';
import type { Procedure } from '../../rules/procedures/types';
import { maturity } from '../versions';
import { hopOf } from './route';
import type { Blocker, Closing } from './types';

/** A definition that the cluster has at some point of the upgrade. */
export interface Installed {
  definition: Definition;
  stored: readonly string[];
}

export interface Stop {
  tag: string;
  snapshot: Snapshot;
  /** The definitions to install there. */
  installs: SnapshotDefinition[];
}

/** The way from one stop to the next. */
export interface Leg extends Stop {
  before: ReadonlyMap<string, Installed>;
  after: ReadonlyMap<string, Installed>;
  /** What the stored objects need before the release can be installed. */
  procedures: Procedure[];
  blockers: Blocker[];
  /** What closes the way back: the procedures, or else the install. */
  closing: { procedures?: Closing; install?: Closing };
}

type Crossing = { procedure?: Procedure; stored: readonly string[]; to?: string };

const shapeOf = ({ versions, conversionWebhook }: Definition) => ({ versions, webhook: conversionWebhook });

/** Server-side apply fails on an object whose `managedFields` name a version that is gone. */
function relabelling(old: Definition, next: Definition): Procedure | undefined {
  const kept = next.versions.map(({ name }) => name);
  const to = [fullVersion(old), ...kept].find((name) => name && kept.includes(name) && versionOf(old, name)?.served);
  if (!to || old.versions.every(({ name }) => kept.includes(name))) return undefined;
  return procedure('relabel-owners', { crds: crdsOf(old), to, kept });
}

function cross({ definition: old, stored }: Installed, next: Definition, stop: Stop): Crossing | Blocker {
  const where = { release: stop.tag, crd: old.name };
  const storage = storageVersion(next)?.name ?? '';
  const isSame = old.scope === next.scope && old.kind === next.kind;
  const hop = isSame ? hopOf({ ...shapeOf(old), stored }, shapeOf(next)) : undefined;
  if (hop?.migration)
    return { procedure: migrationOf(old, hop.migration, next.versions), stored: hop.stored, to: hop.migration.to };
  if (hop) return { procedure: relabelling(old, next), stored: hop.stored };
  const newer = stored.find((name) => next.versions.every((version) => maturity(name) > maturity(version.name)));
  if (newer) return { ...where, kind: 'newer', version: newer };
  const last = (isSame && bridgeOf(old, next)) || replacementOf(old, next, stop.snapshot);
  return last ? { procedure: last, stored: [storage], to: storage } : { ...where, kind: 'immutable' };
}

function legTo(stop: Stop, before: Leg['before'], start: Leg['before']): Leg {
  const after = new Map(before);
  const leg: Leg = { ...stop, before, after, procedures: [], blockers: [], closing: {} };
  for (const source of stop.installs) {
    const [definition, here] = [installedDefinition(source), before.get(source.name)];
    const crossing = here ? cross(here, definition, stop) : { stored: [storageVersion(definition)?.name ?? ''] };
    if ('kind' in crossing) {
      leg.blockers.push(crossing);
      continue;
    }
    const { procedure: needed, stored, to }: Crossing = crossing;
    const crd = source.name;
    after.set(crd, { definition, stored });
    if (needed) leg.procedures.push(needed);
    if (needed?.id === 'replace-crd') leg.closing.procedures ??= { kind: 'deleted', crd };
    const first = start.get(crd)?.definition;
    const version = first && stored.find((name) => !versionOf(first, name));
    if (version) leg.closing[version === to ? 'procedures' : 'install'] ??= { kind: 'stored', crd, version };
  }
  return leg;
}

export function legsOf(start: Leg['before'], stops: readonly Stop[]): Leg[] {
  const legs: Leg[] = [];
  for (const stop of stops) legs.push(legTo(stop, legs.at(-1)?.after ?? start, start));
  return legs;
}

/** Whether the release's own copy can be applied as it is, and would not undo how the cluster reaches a webhook. */
export function isApplicable(source: SnapshotDefinition, live: Definition | undefined): boolean {
  const { manifest, hidden, webhookPatch, file } = source;
  if (installedDefinition(source).format === 'xrd' || hidden || toJson(manifest).includes(TEMPLATED)) return false;
  const [own, inUse] = [manifest, live?.manifest].map((one) =>
    dig(one, 'spec', 'conversion', 'webhook', 'clientConfig'),
  );
  if (!live?.conversionWebhook) return !webhookPatch && !(own && isTemplatePath(file));
  const keys = [['url'], ['caBundle'], ['service', 'name'], ['service', 'namespace']];
  return keys.every((key) => dig(own, ...key) === undefined || jsonEqual(dig(own, ...key), dig(inUse, ...key)));
}
