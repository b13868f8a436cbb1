import { dirname, join } from 'pathe';
import { asList, asString, asStrings, dig, type Json } from '../../base/json';
import type { Manifest } from '../../migrate/manifests';
import { kustomizationsOf } from '../overlays';
import type { Installer, Pin, Pinned, Values } from '../pin';
import { chartAt, releaseAt, textIn, unlessTemplated } from '../pinned';
import { spotIn, type Tree } from '../tree';
import { inlineValues, stacked, valuesInFile } from '../values';

const KUSTOMIZE: Installer = { tool: 'kustomize', crdsFolder: 'applied', clientSide: true };

const REMOTE = /^(?:git::)?((?:[a-z+]+:\/\/[^/]+\/|[\w-]+@[^:/]+[:/]|github\.com[:/]))([^?]*)(?:\?(.*))?$/;
const VERSION_LIKE = /\b[\da-f]{7,40}\b|v?\d+(?:\.\d+)+(?:-[a-z]+[\d.]*\d)?/g;

/** `//` or `.git` ends the repository's part of a path. Without either, kustomize takes two folders. */
const REPOSITORY_AND_FOLDER = [/^(.*?)\/\/(.*)$/, /^(.*?\.git|.*?_git\/[^/]+)(?:\/(.*))?$/, /^([^/]+\/[^/]+)\/(.*)$/];

function pinnedBy(entry: string): Pinned | undefined {
  const [, start, path = '', query = ''] = REMOTE.exec(entry) ?? [];
  if (!start) return undefined;
  const parameters = new URLSearchParams(query);
  const ref = parameters.get('ref') ?? parameters.get('version');
  const isWeb = /^https?:/.test(start);
  if (isWeb && (/\.(?:ya?ml|json)$/.test(path) || (!ref && !/\/\/|\.git\b/.test(path))))
    return { kind: 'address', url: entry };
  const [, repository = path, folder] = REPOSITORY_AND_FOLDER.map((form) => form.exec(path)).find(Boolean) ?? [];
  const host = start.startsWith('github.com') ? 'https://github.com/' : start;
  return releaseAt(host + repository, ref ?? 'HEAD', folder);
}

const remotePins = (kustomization: Manifest): Pin[] =>
  ['resources', 'bases', 'components', 'crds'].flatMap((key) =>
    asList(kustomization.object[key]).flatMap((entry, index) => {
      const pinned = typeof entry === 'string' && pinnedBy(entry);
      if (!pinned) return [];
      const unversioned = entry.replace(/\?.*/, '').replace(VERSION_LIKE, '');
      return {
        ...spotIn(kustomization, [key, index]),
        key: `${kustomization.file} ${unversioned}`,
        name: entry.replace(/\?.*/, '').split('/').findLast(Boolean) ?? '',
        pinned: unlessTemplated(pinned, () => null),
        installer: KUSTOMIZE,
      };
    }),
  );

function valuesOf(tree: Tree, folder: string, chart: Json): Values {
  const inFiles = (files: string[]): Values[] => files.map((file) => valuesInFile(tree, join(folder, file)));
  const [file, inline] = [
    inFiles(asStrings([dig(chart, 'valuesFile') ?? null])),
    inlineValues(dig(chart, 'valuesInline')),
  ];
  const merge = dig(chart, 'valuesMerge');
  const own = merge === 'replace' ? [inline] : merge === 'merge' ? [inline, ...file] : [...file, inline];
  return stacked([...own, ...inFiles(asStrings(dig(chart, 'additionalValuesFiles')))]);
}

const chartPins = (tree: Tree, kustomization: Manifest): Pin[] =>
  asList(kustomization.object.helmCharts).flatMap((chart, index): Pin[] => {
    const [name = '', repo] = [asString(dig(chart, 'name')), asString(dig(chart, 'repo'))];
    if (!repo) return [];
    const crdsFolder = dig(chart, 'includeCRDs') === true ? 'applied' : 'skipped';
    return [
      {
        ...spotIn(kustomization, ['helmCharts', index, 'version']),
        key: `${kustomization.file} ${name} ${dig(chart, 'releaseName')}`,
        name,
        pinned: unlessTemplated(chartAt(repo, name, textIn(dig(chart, 'version'))), () => null),
        values: valuesOf(tree, dirname(kustomization.file), chart),
        installer: { ...KUSTOMIZE, crdsFolder, toApplyCrds: 'Set `includeCRDs: true`.' },
      },
    ];
  });

/** Remote resources and `helmCharts`. */
export const kustomizePins = (tree: Tree): Pin[] =>
  kustomizationsOf(tree).flatMap((kustomization) => [...remotePins(kustomization), ...chartPins(tree, kustomization)]);
