import { basename, dirname, join } from 'pathe';
import { asList, asString, asStrings, dig, type JsonObject } from '../base/json';
import { memoiseObject, memoiseText } from '../base/memo';
import type { Manifest } from '../migrate/manifests';
import { layered } from '../snapshot/charts/layers';
import { applyPatches, inlinePatches, type Patch, type Resource, resourceOf } from './patches';
import { spotIn, type Tree } from './tree';

/** As much of kustomize as it takes to find a version or a value that an overlay sets. */

const KUSTOMIZATIONS = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const MAY_MATTER = /toolkit\.fluxcd\.io\/|argoproj\.io\/|kind"?: *["']?(?:ConfigMap|Secret)\b/;
/** Folders that include each other several times multiply their objects. */
const MAX_RESOURCES = 20_000;
const GENERATORS = { configMapGenerator: 'ConfigMap', secretGenerator: 'Secret' };

export const kustomizationsOf = (tree: Tree): Manifest[] =>
  tree.filesWhere((name) => KUSTOMIZATIONS.includes(name)).flatMap((file) => tree.manifestsIn(file).slice(0, 1));

export interface Overlaid {
  resources: Resource[];
  /** Files that hold only parts of objects. */
  patchFiles: ReadonlySet<string>;
}

function generated(tree: Tree, manifest: Manifest): Resource[] {
  return Object.entries(GENERATORS).flatMap(([key, kind]) =>
    asList(manifest.object[key]).map((entry): Resource => {
      const fromFiles = asStrings(dig(entry, 'files')).map((source) => {
        const [path = '', name = basename(path)] = source.split('=').reverse();
        return [name, tree.texts.get(join(dirname(manifest.file), path)) ?? null];
      });
      const literals = asStrings(dig(entry, 'literals')).map((literal) => literal.split(/=(.*)/s));
      const stringData = Object.fromEntries([...fromFiles, ...literals]);
      const metadata = { name: dig(entry, 'name') ?? '' };
      return { ...resourceOf(manifest), object: { apiVersion: 'v1', kind, metadata, stringData } };
    }),
  );
}

/** The objects of Flux and Argo CD, and the maps that give them values, with each overlay's patches applied. */
export const overlaid = memoiseObject((tree: Tree): Overlaid => {
  const included = new Set<string>();
  const patchFiles = new Set<string>();
  const open = new Set<string>();
  const byFolder = new Map(kustomizationsOf(tree).map((manifest) => [dirname(manifest.file), manifest]));
  const objectsIn = (file: string): Resource[] =>
    MAY_MATTER.test(tree.texts.get(file) ?? '') ? tree.manifestsIn(file).map(resourceOf) : [];

  function patchesOf(manifest: Manifest): Patch[] {
    return ['patchesStrategicMerge', 'patches', 'patchesJson6902'].flatMap((key) =>
      asList(manifest.object[key]).flatMap((entry, index) => {
        const [target, written] = [dig(entry, 'target'), asString(entry) ?? asString(dig(entry, 'path')) ?? ''];
        const text = written.includes('\n') ? written : asString(dig(entry, 'patch'));
        if (text) return inlinePatches(text, target, () => spotIn(manifest, [key, index, 'patch']));
        const file = join(dirname(manifest.file), written);
        patchFiles.add(file);
        return inlinePatches(tree.texts.get(file) ?? '', target, () => ({ file, line: 0 }));
      }),
    );
  }

  /** A component works on what its parent has gathered so far, which is `given`. */
  function build(folder: string, given: Resource[] = []): Resource[] {
    const manifest = byFolder.get(folder);
    if (!manifest || open.has(folder)) return given;
    open.add(folder);
    const places = (key: string): string[] => asStrings(manifest.object[key]).map((entry) => join(folder, entry, '.'));
    const parts = [...places('bases'), ...places('resources')];
    for (const place of [...parts, ...places('components')]) included.add(place);
    const own = parts.flatMap((place) => (byFolder.has(place) ? built(place) : objectsIn(place)));
    const gathered = [...given, ...own, ...generated(tree, manifest)].slice(0, MAX_RESOURCES);
    const composed = places('components').reduce((all, component) => build(component, all), gathered);
    const namespace = asString(manifest.object.namespace);
    const placed = (object: JsonObject): JsonObject =>
      namespace ? layered([object, { metadata: { namespace } }]) : object;
    open.delete(folder);
    return applyPatches(composed, patchesOf(manifest)).map((resource) => ({
      ...resource,
      object: placed(resource.object),
      root: manifest.file,
    }));
  }
  const built: (folder: string) => Resource[] = memoiseText((folder) => build(folder), 100_000);

  const outputs = [...byFolder.keys()].map((folder) => ({ folder, resources: built(folder) }));
  const loose = [...tree.texts.keys()].filter(
    (file) => !included.has(file) && !patchFiles.has(file) && !KUSTOMIZATIONS.includes(basename(file)),
  );
  const outermost = outputs.filter(({ folder }) => !included.has(folder)).flatMap(({ resources }) => resources);
  return { resources: [...outermost, ...loose.flatMap(objectsIn)], patchFiles };
});

export const isKind = ({ object }: Resource, group: string, kind: string): boolean =>
  object.kind === kind && Boolean(asString(object.apiVersion)?.split('/')[0]?.endsWith(group));
