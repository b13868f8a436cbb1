import { fromBase64 } from '@exodus/bytes/base64.js';
import { decodeText } from '../../base/decode';
import { asList, asString, dig, type Json } from '../../base/json';
import { code } from '../../base/prose';
import { TEMPLATED } from '../../crd/helm';
import { nameOf } from '../../migrate/manifests';
import { namespaceOf, type Resource, valueAt } from '../patches';
import type { Installer, Pin, Pinned, Spot, Values } from '../pin';
import { chartAt, releaseAt, textIn, unlessTemplated, unresolved } from '../pinned';
import type { Tree } from '../tree';
import { inlineValues, setValue, stacked, unreadValues, valuesInText } from '../values';
import { fluxObjects, isFlux, referenced, valuesOfVariable } from './flux-objects';

type Located = Spot & { pinned: Pinned };

/** The keys of `spec.ref`, in the order in which Flux heeds them. */
const REFS = ['commit', 'digest', 'name', 'semver', 'tag', 'branch'];
const VARIABLE = /\$\{(\w+)(?::?[=-]([^}]*))?\}/g;
const CRDS_POLICIES: Record<string, Installer['crdsFolder']> = { CreateReplace: 'applied', Create: 'created' };

function urlOf({ object }: Resource): string {
  const url = asString(dig(object, 'spec', 'url')) ?? '';
  return dig(object, 'spec', 'insecure') === true ? url.replace(/^oci:/, 'oci+http:') : url;
}

/** A GitRepository or an OCIRepository holds the version itself. */
function pinnedBy(source: Resource, folder?: string): Located {
  const ref = dig(source.object, 'spec', 'ref');
  const key = REFS.find((name) => textIn(dig(ref, name))) ?? 'tag';
  const version = textIn(dig(ref, key))?.replace(/^refs\/(?:tags|heads)\//, '');
  const unnamed = source.object.kind === 'OCIRepository' ? 'latest' : 'master';
  return { ...source.spotOf(['spec', 'ref', key]), pinned: releaseAt(urlOf(source), version ?? unnamed, folder) };
}

const missing = (reference: Json | undefined, ...basis: unknown[]): Pinned =>
  unresolved(
    `Its source ${code(`${dig(reference, 'kind')}/${dig(reference, 'name')}`)} is not in this repository, or is of a kind that crdlog does not read.`,
    reference,
    ...basis,
  );

/** `path` leads to the spec of a HelmChart, which a HelmRelease may hold inline. */
function chartIn(all: Resource[], holder: Resource, path: string[]): Located {
  const spec = valueAt(holder.object, path);
  const [chart = '', version] = [textIn(dig(spec, 'chart')), textIn(dig(spec, 'version'))];
  const source = referenced(all, holder, dig(spec, 'sourceRef'));
  if (source && isFlux(source, 'GitRepository')) return pinnedBy(source, chart);
  const pinned =
    source && isFlux(source, 'HelmRepository')
      ? chartAt(urlOf(source), chart, version)
      : missing(dig(spec, 'sourceRef'), chart, version);
  return { ...holder.spotOf([...path, 'version']), pinned };
}

function chartOf(all: Resource[], release: Resource): Located {
  const reference = dig(release.object, 'spec', 'chartRef');
  if (!reference) return chartIn(all, release, ['spec', 'chart', 'spec']);
  const source = referenced(all, release, reference);
  if (source && isFlux(source, 'HelmChart')) return chartIn(all, source, ['spec']);
  if (source && isFlux(source, 'OCIRepository')) return pinnedBy(source);
  return { ...release.spotOf(['spec', 'chartRef']), pinned: missing(reference) };
}

function entryOf({ object }: Resource, key: string): string | undefined {
  if (object.sops) return undefined;
  const data = asString(dig(object, 'data', key));
  if (data === undefined || object.kind !== 'Secret') return data ?? asString(dig(object, 'stringData', key));
  return /^(?:[\w+/]{4})*(?:[\w+/]{2}==|[\w+/]{3}=)?$/.test(data) ? decodeText(fromBase64(data)) : undefined;
}

/** Inline values beat those of `valuesFrom`, but for its single values. */
function valuesOf(all: Resource[], release: Resource): Values {
  const spec = dig(release.object, 'spec');
  const layers = asList(dig(spec, 'valuesFrom')).map((reference) => {
    const map = referenced(all, release, reference);
    const text = map && entryOf(map, asString(dig(reference, 'valuesKey')) ?? 'values.yaml');
    const path = asString(dig(reference, 'targetPath'));
    const source = code(`${dig(reference, 'kind')}/${dig(reference, 'name')}`);
    return { last: Boolean(path), values: path ? setValue(path, text ?? TEMPLATED) : valuesInText(source, text) };
  });
  const those = (last: boolean): Values[] => layers.filter((layer) => layer.last === last).map(({ values }) => values);
  const files = asList(dig(spec, 'chart', 'spec', 'valuesFiles')).filter(
    (file) => !/(?:^|\/)values\.yaml$/.test(`${file}`),
  );
  const inChart = files.map((file) => unreadValues(`the chart's ${code(String(file))}`));
  return stacked([...inChart, ...those(false), inlineValues(dig(spec, 'values')), ...those(true)]);
}

function helmInstaller({ object }: Resource): Installer {
  const upgrade = dig(object, 'spec', 'upgrade');
  return {
    tool: 'Flux',
    crdsFolder: CRDS_POLICIES[String(dig(upgrade, 'crds'))] ?? 'skipped',
    toApplyCrds: 'Set `spec.upgrade.crds: CreateReplace` in the HelmRelease.',
    helmRelease: 'own',
    takesOwnership: dig(upgrade, 'disableTakeOwnership') !== true,
  };
}

/** Fills in the variables to which the repository gives one value. */
function substituted(all: Resource[], pinned: Pinned): Pinned {
  if (pinned.kind !== 'release') return pinned;
  const candidates: string[][] = [];
  const fill = (text: string): string =>
    text.replace(VARIABLE, (written, name: string, fallback?: string) => {
      const values = valuesOfVariable(all, name);
      candidates.push(values);
      return values.length > 1 ? written : (values[0] ?? fallback ?? written);
    });
  const filled = { ...pinned, repo: fill(pinned.repo), version: fill(pinned.version) };
  return unlessTemplated(filled, () => candidates);
}

/** HelmReleases, and the Git and OCI repositories that no HelmRelease takes its chart from. */
export function fluxPins(tree: Tree): Pin[] {
  const all = fluxObjects(tree);
  const ofKind = (kind: string): Resource[] => all.filter((resource) => isFlux(resource, kind));
  const pinOf = (user: Resource, { pinned, ...spot }: Located, rest: Pick<Pin, 'installer' | 'values'>): Pin => ({
    ...spot,
    ...rest,
    key: [user.root, user.object.kind, namespaceOf(user), nameOf(user.object)].join(' '),
    name: nameOf(user.object),
    pinned: unlessTemplated(substituted(all, pinned), () => tree.chartValuesOf(user.file)),
  });
  const plain = { installer: { tool: 'Flux', crdsFolder: 'applied' } } as const;
  const isRepository = (source: Resource): boolean =>
    isFlux(source, 'GitRepository') || isFlux(source, 'OCIRepository');
  const used = [
    ...ofKind('HelmRelease').map((release) =>
      pinOf(release, chartOf(all, release), { installer: helmInstaller(release), values: valuesOf(all, release) }),
    ),
    ...ofKind('Kustomization').flatMap((user) => {
      const source = referenced(all, user, dig(user.object, 'spec', 'sourceRef'));
      const folder = asString(dig(user.object, 'spec', 'path'));
      return source && isRepository(source) ? [pinOf(user, pinnedBy(source, folder), plain)] : [];
    }),
  ];
  const taken = new Set(used.map(({ file, line }) => `${file}:${line}`));
  const sources = all.filter(isRepository).map((source) => pinOf(source, pinnedBy(source), plain));
  return [...used, ...sources.filter(({ file, line }) => !taken.has(`${file}:${line}`))];
}
