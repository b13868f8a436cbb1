import { asList, asString, asStrings, dig, isObject, type JsonObject } from '../../base/json';
import { definitionFormat, storageVersion, toDefinition } from '../../crd/definition';
import { crdsOf } from '../../rules/procedures/choose';
import type { LiveDefinition, Manager } from './types';

/** An XRD stands for the CRDs that Crossplane makes of it, and those say what is stored. */
export function liveDefinitions(manifests: readonly JsonObject[]): LiveDefinition[] {
  const isXrd = (manifest: JsonObject): boolean => definitionFormat(manifest) === 'xrd';
  const byName = (some: JsonObject[]): [string, JsonObject][] => some.map((one) => [toDefinition(one).name, one]);
  const crds = new Map(byName(manifests.filter((manifest) => !isXrd(manifest))));
  return [...new Map([...crds, ...byName(manifests.filter(isXrd))])].map(([name, manifest]) => {
    const definition = toDefinition(manifest);
    const stored = crdsOf(definition).flatMap((crd) => asStrings(dig(crds.get(crd), 'status', 'storedVersions')));
    return { name, manifest, stored: [...new Set([...stored, storageVersion(definition)?.name ?? []].flat())] };
  });
}

/** By the marks that each tool leaves. Flux and Argo CD come before Helm, since they install its charts. */
export function managerOf({ metadata }: JsonObject): Manager | undefined {
  const [labels, annotations] = [dig(metadata, 'labels'), dig(metadata, 'annotations')];
  const marks = { ...(isObject(labels) && labels), ...(isObject(annotations) && annotations) };
  const mark = (key: string): string | undefined => asString(dig(marks, key));
  const named = (prefix: string): string | undefined =>
    mark(`${prefix}name`) && [mark(`${prefix}namespace`), mark(`${prefix}name`)].filter(Boolean).join('/');
  const keyWith = (prefix: string): string | undefined =>
    Object.keys(marks)
      .find((key) => key.startsWith(prefix))
      ?.slice(prefix.length);
  const writers = asList(dig(metadata, 'managedFields')).map((entry) => asString(dig(entry, 'manager')) ?? '');

  // Operator Lifecycle Manager puts this prefix on the CRDs of any operator that it installs.
  const olm = keyWith('operators.coreos.com/') ?? mark('olm.operatorframework.io/owner-name');
  if (olm || mark('olm.managed') || keyWith('operatorframework.io/installed-alongside-'))
    return { tool: 'olm', name: olm };
  const revision = asList(dig(metadata, 'ownerReferences')).find((owner) =>
    asString(dig(owner, 'apiVersion'))?.startsWith('pkg.crossplane.io/'),
  );
  if (revision) return { tool: 'crossplane', name: asString(dig(revision, 'name'))?.replace(/-[0-9a-f]{12}$/, '') };
  const [helm, fluxHelm, flux] = [
    'meta.helm.sh/release-',
    'helm.toolkit.fluxcd.io/',
    'kustomize.toolkit.fluxcd.io/',
  ].map(named);
  if (fluxHelm) return { tool: helm ? 'flux-helm' : 'flux-helm-crds', name: fluxHelm };
  if (flux) return { tool: 'flux', name: flux };
  const application = mark('argocd.argoproj.io/tracking-id')?.split(':')[0] ?? mark('argocd.argoproj.io/instance');
  if (application || writers.some((writer) => writer.startsWith('argocd-')))
    return { tool: 'argo-cd', name: application };
  if (helm) return { tool: 'helm', name: helm };
  return writers.includes('helm') ? { tool: 'helm-crds' } : undefined;
}
