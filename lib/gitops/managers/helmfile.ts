import { dirname, join } from 'pathe';
import { asList, asString, dig, isObject, type Json, type JsonObject } from '../../base/json';
import { code } from '../../base/prose';
import type { Manifest } from '../../migrate/manifests';
import type { Pin, Pinned, Values } from '../pin';
import { chartAt, releaseAt, textIn, unlessTemplated, unresolved } from '../pinned';
import { spotIn, type Tree } from '../tree';
import { inlineValues, setValue, stacked, unreadValues, valuesInFile } from '../values';

/** A helmfile may take its repositories and templates from others. Its own come first. */
const nearestFirst = (all: Manifest[], { file }: Manifest): JsonObject[] =>
  [...all.filter((other) => other.file === file), ...all].map(({ object }) => object);

function pinnedBy(chart: string, version: string | undefined, helmfiles: JsonObject[]): Pinned {
  if (chart.startsWith('oci://')) {
    const [, repo = chart, tag] = /^(.*\/[^/:@]+)(?::([^@]+))?(?:@.*)?$/.exec(chart) ?? [];
    return releaseAt(repo, version ?? tag ?? '*');
  }
  if (/^https?:\/\//.test(chart)) return { kind: 'address', url: chart };
  const [, url, folder, ref] = /^git::(.*?)(?:(?<!:)\/\/|@(?!.*@))([^?]*)\?(?:.*&)?ref=([^&]+)/.exec(chart) ?? [];
  if (url && ref) return releaseAt(url, ref, folder);
  const [name, ...path] = chart.split('/');
  const repository = helmfiles.flatMap((one) => asList(one.repositories)).find((one) => dig(one, 'name') === name);
  const address = asString(dig(repository, 'url'));
  if (!address) return unresolved(`No helmfile here names the repository of its chart ${code(chart)}.`, chart, version);
  const isBare = dig(repository, 'oci') === true && !address.includes('://');
  return chartAt(isBare ? `oci://${address}` : address, path.join('/'), version);
}

function valuesOf(tree: Tree, folder: string, release: JsonObject): Values {
  const set = (key: string): Values[] =>
    asList(release[key]).map((entry) => setValue(String(dig(entry, 'name')), dig(entry, 'value'), key === 'setString'));
  return stacked([
    ...asList(release.values).map((entry) =>
      typeof entry === 'string' ? valuesInFile(tree, join(folder, entry)) : inlineValues(entry),
    ),
    ...asList(release.secrets).map((entry) => unreadValues(code(String(entry)))),
    ...set('set'),
    ...set('setString'),
  ]);
}

function withInherited(release: Json, helmfiles: JsonObject[]): JsonObject {
  const templates = asList(dig(release, 'inherit')).map((entry) =>
    helmfiles.map((one) => dig(one, 'templates', String(dig(entry, 'template')))).find(Boolean),
  );
  return Object.assign({}, ...[...templates, release].filter(isObject));
}

/** The `releases` of a helmfile, whatever the file is called. */
export function helmfilePins(tree: Tree): Pin[] {
  const files = tree.filesWhere(
    (name, text) =>
      /helmfile/.test(name) || (/^(?:releases|repositories):/m.test(text) && /\b(?:chart|url):/.test(text)),
  );
  const all = files.flatMap((file) => tree.manifestsIn(file));
  return all.flatMap((helmfile) =>
    asList(helmfile.object.releases).flatMap((written, index): Pin[] => {
      const helmfiles = nearestFirst(all, helmfile);
      const release = withInherited(written, helmfiles);
      const [name = '', chart = '', version] = [release.name, release.chart, release.version].map(textIn);
      const folder = dirname(helmfile.file);
      const isLocal = /^[./]/.test(chart) || tree.texts.has(join(folder, chart, 'Chart.yaml'));
      if (!chart || isLocal || release.installed === false) return [];
      const environments = helmfiles.flatMap((one) =>
        Object.values(isObject(one.environments) ? one.environments : {}),
      );
      const inputs = [helmfile.object, ...environments].flatMap((holder) => asList(dig(holder, 'values')));
      const read = (): unknown =>
        inputs.map((input) => (typeof input === 'string' ? tree.texts.get(join(folder, input)) : input));
      const takesOwnership = (release.takeOwnership ?? dig(helmfile.object, 'helmDefaults', 'takeOwnership')) === true;
      return [
        {
          ...spotIn(helmfile, ['releases', index, version ? 'version' : 'chart']),
          key: `${helmfile.file} ${release.namespace} ${name}`,
          name,
          pinned: unlessTemplated(pinnedBy(chart, version, helmfiles), read),
          values: valuesOf(tree, folder, release),
          installer: { tool: 'helmfile', crdsFolder: 'skipped', helmRelease: 'own', takesOwnership },
        },
      ];
    }),
  );
}
