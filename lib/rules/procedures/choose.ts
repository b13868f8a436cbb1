import { memoiseObject } from '../../base/memo';
import { type Definition, storageVersion, versionOf } from '../../crd/definition';
import type { Snapshot } from '../../crd/snapshot';
import { procedure } from './registry';
import type { Versions } from './stops';
import type { Switch } from './storage';
import type { Procedure } from './types';

/** The CRDs that a cluster has for a definition. Crossplane makes a second one for an XRD's claim. */
export const crdsOf = ({ name, claim, group }: Definition): string[] =>
  claim ? [name, `${claim.plural}.${group}`] : [name];

export const backupOf = (definition: Definition): Procedure | undefined =>
  procedure('back-up', { crds: crdsOf(definition) });

/** The version in which objects are read and written whole. */
export const fullVersion = (definition: Definition): string | undefined =>
  [storageVersion(definition), ...definition.versions].find((version) => version?.served)?.name;

export function migrationOf(
  definition: Definition,
  move: { to: string; switch: Switch },
  there: Versions,
  stop?: string,
): Procedure | undefined {
  const how = definition.format === 'xrd' && move.switch !== 'done' ? 'xrd' : move.switch;
  const input = { crds: crdsOf(definition), to: move.to, switch: how, kept: there.map(({ name }) => name) };
  return procedure('migrate-storage', input, stop);
}

/** Where no release has both versions, the live CRD can be given the new one, unless a webhook would have to know it. */
export function bridgeOf(old: Definition, next: Definition): Procedure | undefined {
  const to = storageVersion(next)?.name;
  if (!to || old.conversionWebhook || old.format === 'xrd') return undefined;
  return migrationOf(old, { to, switch: 'add' }, next.versions);
}

/** Where the objects of one definition go in another, keeping their version if they can. */
function copyInput(old: Definition, next: Definition): { from: string; to: string; kind?: string } | undefined {
  const from = fullVersion(old);
  const to = from && versionOf(next, from)?.served ? from : fullVersion(next);
  return from && to ? { from, to, kind: old.kind === next.kind ? undefined : next.kind } : undefined;
}

/** Copies of Crossplane's objects would provision everything a second time, so an XRD gets only a backup. */
export function copyOf(old: Definition, next: Definition): Procedure | undefined {
  const copy = copyInput(old, next);
  if (!copy || old.format === 'xrd' || old.scope !== next.scope) return backupOf(old);
  const plural = old.plural === next.plural ? undefined : next.plural;
  return procedure('copy-objects', { crds: [old.name], ...copy, group: next.group, plural });
}

/** The labels of an API group that could name a project. */
export const namesIn = (group: string): string[] =>
  group
    .split('.')
    .slice(0, -1)
    .filter((label) => label !== 'k8s' && label !== 'x-k8s');

const BORROWED_FOLDER = /(^|\/)(docs?|examples?|external|third[-_]party|vendor)\//;

const groupOf = (crd: string): string => crd.slice(crd.indexOf('.') + 1);

const originsIn = memoiseObject(({ definitions }: Snapshot) => ({
  groups: [...new Set(definitions.map(({ name }) => groupOf(name)))],
  borrowed: new Set(definitions.filter(({ file }) => BORROWED_FOLDER.test(file)).map(({ name }) => name)),
}));

/**
 * Whether a release may only carry a copy of another project's CRD. Nothing in a CRD names its owner, so any doubt
 * counts: API groups that share no name, or a folder in which such copies are kept.
 */
export function mayBeForeign(name: string, release: Snapshot): boolean {
  const { groups, borrowed } = originsIn(release);
  const others = groups.filter((group) => group !== groupOf(name));
  const isOneProject =
    others.length === 0 ||
    namesIn(groupOf(name)).some((label) => others.every((group) => namesIn(group).includes(label)));
  return !isOneProject || borrowed.has(name);
}

/** The last resort. It is not offered for another project's CRD, nor for an XRD, whose cloud resources would go too. */
export function replacementOf(old: Definition, next: Definition, release: Snapshot): Procedure | undefined {
  const copy = copyInput(old, next);
  if (!copy || copy.from !== storageVersion(old)?.name || old.format === 'xrd') return undefined;
  if (mayBeForeign(next.name, release)) return undefined;
  const was = { scope: old.scope, kind: old.kind };
  return procedure('replace-crd', { crds: [old.name], ...copy, was, scope: next.scope });
}
