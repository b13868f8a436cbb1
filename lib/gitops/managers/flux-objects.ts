import { dirname, join } from 'pathe';
import { asList, asString, dig, isObject, type Json } from '../../base/json';
import { nameOf } from '../../migrate/manifests';
import { isAt } from '../../snapshot/files';
import { isKind, overlaid } from '../overlays';
import { applyPatches, inlinePatches, namespaceOf, type Patch, type Resource } from '../patches';
import { textIn } from '../pinned';
import type { Tree } from '../tree';

export const isFlux = (resource: Resource, kind: string): boolean => isKind(resource, 'toolkit.fluxcd.io', kind);

/** With those that it hands on to the Kustomizations under it, which is how repositories set defaults for all. */
function patchesIn(holder: Json, spotOf: Patch['spotOf']): Patch[] {
  return asList(dig(holder, 'spec', 'patches'))
    .flatMap((entry, index) =>
      inlinePatches(asString(dig(entry, 'patch')) ?? '', dig(entry, 'target'), () =>
        spotOf(['spec', 'patches', index, 'patch']),
      ),
    )
    .flatMap((patch) => (dig(patch.body, 'spec', 'patches') ? patchesIn(patch.body, patch.spotOf) : [patch]));
}

/** A repository's objects as Flux applies them: once for each Kustomization that patches them. */
export function fluxObjects(tree: Tree): Resource[] {
  const { resources } = overlaid(tree);
  const appliers = resources
    .filter((resource) => isFlux(resource, 'Kustomization'))
    .map(({ object, file, spotOf }) => ({
      id: `${file}#${nameOf(object)}`,
      folder: join('.', asString(dig(object, 'spec', 'path')) ?? '.', '.'),
      patches: patchesIn(object, spotOf),
    }));
  return resources.flatMap((resource) => {
    const covering = appliers.filter(({ folder }) => isAt(resource.root, folder));
    const outcomes = covering.map((applier) => ({ ...applier, result: applyPatches([resource], applier.patches) }));
    const patching = outcomes.filter(({ result }) => result[0] !== resource);
    const alsoPlain = outcomes.some(
      (one) => !patching.includes(one) && patching.some(({ folder }) => folder === one.folder),
    );
    const variants = patching.flatMap(({ id, result }) => result.map((one) => ({ ...one, root: `${one.root} ${id}` })));
    return patching.length === 0 || alsoPlain ? [resource, ...variants] : variants;
  });
}

function sharedFolders(a: string, b: string): number {
  const [left, right] = [dirname(a).split('/'), dirname(b).split('/')];
  const differs = left.findIndex((step, i) => step !== right[i]);
  return differs === -1 ? left.length : differs;
}

/** The object that a reference means. Several clusters may each have one of that name, so the nearest is taken. */
export function referenced(all: Resource[], from: Resource, reference: Json | undefined): Resource | undefined {
  const namespace = asString(dig(reference, 'namespace')) ?? namespaceOf(from);
  const nearness = (other: Resource): number =>
    1000 * Number(namespaceOf(other) === namespace) +
    100 * Number(other.root === from.root) +
    sharedFolders(other.root, from.root) +
    sharedFolders(other.file, from.file) / 100;
  return all
    .filter(({ object }) => object.kind === dig(reference, 'kind') && nameOf(object) === dig(reference, 'name'))
    .sort((a, b) => nearness(b) - nearness(a))[0];
}

/** Every value that the repository gives to a variable of `postBuild`. */
export function valuesOfVariable(all: Resource[], name: string): string[] {
  const given = all
    .filter((resource) => isFlux(resource, 'Kustomization'))
    .flatMap((resource) => {
      const postBuild = dig(resource.object, 'spec', 'postBuild');
      const maps = asList(dig(postBuild, 'substituteFrom')).map((from) => referenced(all, resource, from)?.object);
      return [dig(postBuild, 'substitute'), ...maps.map((map) => (map?.sops ? null : (map?.stringData ?? map?.data)))];
    });
  return [...new Set(given.filter(isObject).flatMap((map) => textIn(dig(map, name)) ?? []))];
}
