import { code } from '../../base/prose';
import { type ApiVersion, type Definition, storageVersion } from '../../crd/definition';
import { type Split, split } from '../../diff/split';
import { widgetVersion } from '../example';
import { storageOf } from '../procedures/stops';
import type { DefinitionContext, Ruling } from '../rule';

export const STORED_V1 = widgetVersion('v1', { storage: true });

export const splitVersions = ({ old, next }: DefinitionContext): Split<ApiVersion> =>
  split(old.versions, next.versions, ({ name }) => name);

/** The removed versions that a cluster may have stored in. `until` is the last release that did, if not the old one. */
export function storedRemovals(context: DefinitionContext): { name: string; until?: string }[] {
  if (context.old.name !== context.next.name) return [];
  return splitVersions(context).removed.flatMap(({ name, storage }) => {
    if (storage) return [{ name }];
    const until = context.earlier.findLast(({ versions }) => storageOf(versions) === name)?.tag;
    return until ? [{ name, until }] : [];
  });
}

/** The version that manifests should move to. */
export function preferredVersion(definition: Definition): ApiVersion | undefined {
  const storage = storageVersion(definition);
  const served = definition.versions.filter((version) => version.served);
  return storage?.served && !storage.deprecated
    ? storage
    : (served.findLast((version) => !version.deprecated) ?? served.at(-1));
}

/** What to say when manifests can no longer be written in `version`. */
export function leaving(
  version: ApiVersion,
  next: Definition,
): Pick<Ruling, 'version' | 'consequence' | 'movedTo' | 'remedy'> {
  const successor = preferredVersion(next)?.name;
  return {
    version: version.name,
    consequence: 'Manifests and clients that use it are rejected.',
    movedTo: successor,
    remedy: successor && `Move your manifests to ${code(`${next.group}/${successor}`)}.`,
  };
}
