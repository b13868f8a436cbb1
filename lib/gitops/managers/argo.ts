import { join } from 'pathe';
import { asList, asString, asStrings, dig, isObject, type Json, toJson } from '../../base/json';
import { memoiseObject } from '../../base/memo';
import { code } from '../../base/prose';
import type { ValuePath } from '../../crd/path';
import { parseJson } from '../../crd/yaml-json';
import { nameOf } from '../../migrate/manifests';
import { helmGlob } from '../../snapshot/charts/patterns';
import { isKind, overlaid } from '../overlays';
import { type Resource, valueAt } from '../patches';
import type { Installer, Pin, Pinned, Spot, Values } from '../pin';
import { chartAt, releaseAt, textIn, unlessTemplated } from '../pinned';
import type { Tree } from '../tree';
import { inlineValues, setValue, stacked, unreadValues, valuesInFile, valuesInText } from '../values';

/** One source of an Application, or of one that an ApplicationSet generates. */
interface Source {
  key: string;
  resource: Resource;
  source: Json;
  installer: Installer;
  versionSpot(): Spot;
}

const PARAMETER = /\{\{ *\.?([\w.-]+) *\}\}/g;

function installerOf(spec: Json | undefined, source: Json): Installer {
  const options = asStrings(dig(spec, 'syncPolicy', 'syncOptions'));
  return {
    tool: 'Argo CD',
    crdsFolder: dig(source, 'helm', 'skipCrds') === true ? 'skipped' : 'applied',
    toApplyCrds: 'Remove `skipCrds`, or update them where they are managed.',
    clientSide: !options.includes('ServerSideApply=true') && !options.includes('Replace=true'),
  };
}

/** `element` is the place of a list generator's element, whose parameters fill the template. */
function sourcesIn(resource: Resource, specPath: ValuePath, element?: ValuePath): Source[] {
  const parameters = element && valueAt(resource.object, element);
  const fill = (text: string): string =>
    text.replace(PARAMETER, (written, name: string) => {
      const value = textIn(dig(parameters, ...name.split('.')));
      return value === undefined ? written : toJson(value).slice(1, -1);
    });
  const spec = parseJson(fill(toJson(valueAt(resource.object, specPath) ?? null)));
  const listed = asList(dig(spec, 'sources')).map((_, index): ValuePath => ['sources', index]);
  const application = element ? fill(asString(dig(resource.object, 'spec', 'template', 'metadata', 'name')) ?? '') : '';
  return (listed.length > 0 ? listed : [['source']]).flatMap((path) => {
    const source = valueAt(spec, path);
    if (!isObject(source)) return [];
    const versionSpot = (): Spot => {
      const version = [...specPath, ...path, 'targetRevision'];
      const [[, name] = []] = String(valueAt(resource.object, version)).matchAll(PARAMETER);
      return resource.spotOf(element && name ? [...element, ...name.split('.')] : version);
    };
    const key = toJson([resource.root, nameOf(resource.object), application, source.chart ?? source.path]);
    return [{ key, resource, source, installer: installerOf(spec, source), versionSpot }];
  });
}

function sourcesOfSet(resource: Resource): Source[] {
  const template = ['spec', 'template', 'spec'];
  const elementsUnder = (path: ValuePath): ValuePath[] =>
    asList(valueAt(resource.object, path)).flatMap((generator, index) => [
      ...asList(dig(generator, 'list', 'elements')).map((_, nth) => [...path, index, 'list', 'elements', nth]),
      ...['matrix', 'merge'].flatMap((kind) => elementsUnder([...path, index, kind, 'generators'])),
    ]);
  const elements = elementsUnder(['spec', 'generators']);
  return elements.length > 0
    ? elements.flatMap((element) => sourcesIn(resource, template, element))
    : sourcesIn(resource, template);
}

const sourcesOf = memoiseObject((tree: Tree): Source[] =>
  overlaid(tree).resources.flatMap((resource) => {
    if (isKind(resource, 'argoproj.io', 'Application')) return sourcesIn(resource, ['spec']);
    return isKind(resource, 'argoproj.io', 'ApplicationSet') ? sourcesOfSet(resource) : [];
  }),
);

/** The paths that an ApplicationSet's git generators read. */
const generatorGlobs = ({ object }: Resource): string[] =>
  [...toJson(dig(object, 'spec', 'generators') ?? null).matchAll(/"path":"([^"]+)"/g)].map(([, glob = '']) => glob);

/** How Argo CD installs a folder of this repository, if an Application or a generator names it. */
export const argoInstallerOf = (tree: Tree, folder: string): Installer | undefined =>
  sourcesOf(tree).find(({ source, resource }) =>
    [...asStrings([dig(source, 'path') ?? null]), ...generatorGlobs(resource)].some((glob) =>
      helmGlob(join('.', glob, '.'))(folder),
    ),
  )?.installer;

function pinnedBy(source: Json): Pinned | undefined {
  const [url = '', chart, path, revision] = ['repoURL', 'chart', 'path', 'targetRevision'].map((key) =>
    textIn(dig(source, key)),
  );
  // Argo CD names a registry of charts without a scheme.
  if (chart) return chartAt(url.includes('://') ? url : `oci://${url}`, chart, revision);
  // Without a path, a source only lends its files of values.
  return path || url.startsWith('oci://') ? releaseAt(url, revision ?? 'HEAD', path) : undefined;
}

/** `$name/path` is a file of another source, which is nearly always the repository that holds the Application. */
function valuesOf(tree: Tree, helm: Json | undefined): Values {
  const files = asStrings(dig(helm, 'valueFiles')).filter((file) => file !== 'values.yaml');
  const inline = dig(helm, 'valuesObject') ?? dig(helm, 'values');
  return stacked([
    ...files.map((file) =>
      file.startsWith('$')
        ? valuesInFile(tree, join('.', file.replace(/^[^/]*/, '')))
        : unreadValues(`the chart's ${code(file)}`),
    ),
    typeof inline === 'string' ? valuesInText('`helm.values`', inline) : inlineValues(inline),
    ...asList(dig(helm, 'parameters')).map((parameter) =>
      setValue(String(dig(parameter, 'name')), dig(parameter, 'value'), dig(parameter, 'forceString') === true),
    ),
  ]);
}

/** What may fill a placeholder: the values of the chart around it, its generators, and the files that those read. */
function inputsOf(tree: Tree, resource: Resource): unknown {
  // In a generator of files, `*` crosses folders.
  const globs = generatorGlobs(resource)
    .filter((glob) => /\.\w+$/.test(glob))
    .map((glob) => helmGlob(glob.replace(/\*+/g, '**')));
  const read = [...tree.texts].filter(([path]) => globs.some((matches) => matches(path)));
  return [tree.chartValuesOf(resource.file), dig(resource.object, 'spec', 'generators'), read];
}

export const argoPins = (tree: Tree): Pin[] =>
  sourcesOf(tree).flatMap(({ key, resource, source, installer, versionSpot }) => {
    const pinned = pinnedBy(source);
    if (!pinned) return [];
    return {
      ...versionSpot(),
      key,
      name: textIn(dig(source, 'chart')) ?? nameOf(resource.object),
      pinned: unlessTemplated(pinned, () => inputsOf(tree, resource)),
      values: valuesOf(tree, dig(source, 'helm')),
      installer,
    };
  });
