import { groupAndVersion } from '../admission/served';
import type { JsonObject } from '../base/json';
import { type ApiVersion, type Definition, versionOf } from '../crd/definition';
import type { CheckResult, KnownChange } from './types';

const STABILITY: Record<string, number> = { alpha: 0, beta: 1 };

/** Orders `v1alpha1`, `v1beta1`, `v1`, `v2alpha1`. NaN for a name of another form. */
export function maturity(version: string): number {
  const [, major, stage = '', step = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  return (Number(major) * 3 + (STABILITY[stage] ?? 2)) * 1000 + Number(step);
}

/** The served versions that are not deprecated, newest first. */
const currentVersions = ({ versions }: Definition): ApiVersion[] =>
  versions
    .filter(({ served, deprecated }) => served && !deprecated)
    .sort((a, b) => maturity(b.name) - maturity(a.name));

/** Whether the object's version, though served, is on its way out. An alpha preview supersedes only other alphas. */
export function standingOf(
  definition: Definition | undefined,
  object: JsonObject,
): Pick<CheckResult, 'deprecated' | 'replacement'> {
  const own = versionOf(definition, groupAndVersion(object).version);
  if (!definition || !own?.served) return {};
  const current = currentVersions(definition);
  const newer = current.find(
    ({ name, storage }) =>
      maturity(name) > maturity(own.name) && (storage || !name.includes('alpha') || own.name.includes('alpha')),
  );
  const next = newer ?? (own.deprecated ? current[0] : undefined);
  return { deprecated: own.deprecated || undefined, replacement: next && `${definition.group}/${next.name}` };
}

/** The served version that stands for `version`: itself, one that `changes` say replaced it, or a newer storage version. */
export function servedInPlaceOf(
  version: string,
  definition: Definition,
  changes: readonly KnownChange[],
): string | undefined {
  const versions = new Set([version]);
  for (const known of versions)
    for (const { version: left, path, movedTo } of changes)
      if (left === known && !path && movedTo) versions.add(movedTo.replace(/.*\//, ''));
  const storage = definition.versions.find((candidate) => candidate.storage)?.name ?? '';
  if (maturity(storage) > maturity(version)) versions.add(storage);
  return [...versions].find((candidate) => versionOf(definition, candidate)?.served);
}

/** Whether a definition serves what was asked for as `v1` or as `example.com/v1`. Answers with the whole `apiVersion`. */
export function servedAs(definition: Definition, wanted: string): string | undefined {
  const apiVersion = wanted.includes('/') ? wanted : `${definition.group}/${wanted}`;
  const serves = definition.versions.some(({ name, served }) => served && `${definition.group}/${name}` === apiVersion);
  return serves ? apiVersion : undefined;
}
