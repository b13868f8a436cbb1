import { basename, dirname, join } from 'pathe';
import { asList, asString, dig, type Json } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { isAt } from '../../snapshot/files';
import { isManifestFile } from '../../snapshot/places';
import { type Allowance, type Entries, unpack, withoutWrapper } from '../archive/unpack';
import { DeliveryError } from '../source';
import { jsonIn, type Registry } from './registry';

const MAX_INDEX_DEPTH = 3;
const MAX_LAYERS = 256;
const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';
const CHART_CONFIG = 'application/vnd.cncf.helm.config.v1+json';
const IMAGE_CONFIGS = ['application/vnd.oci.image.config.v1+json', 'application/vnd.docker.container.image.v1+json'];
const OLM_MANIFESTS = 'operators.operatorframework.io.bundle.manifests.v1';
const CROSSPLANE_FILE = 'package.yaml';

const text = (value: Json | undefined, ...keys: string[]): string => asString(dig(value, ...keys)) ?? '';

/** Definitions are the same on every platform, so of an index this takes linux/amd64, as Crossplane does. */
async function manifestOf(registry: Registry, digest: string, depth = 0): Promise<Json> {
  const manifest = await registry.manifest(digest);
  const listed = asList(dig(manifest, 'manifests'));
  if (listed.length === 0 || depth === MAX_INDEX_DEPTH) return manifest;
  const platformOf = (entry: Json): string =>
    `${text(entry, 'platform', 'os')}/${text(entry, 'platform', 'architecture')}`;
  const chosen =
    listed.find((entry) => platformOf(entry) === 'linux/amd64') ??
    // Attestations are listed under this platform, and extensions of a package under none.
    listed.find((entry) => !['unknown/unknown', '/'].includes(platformOf(entry))) ??
    listed.find((entry) => platformOf(entry) === '/');
  return manifestOf(registry, text(chosen ?? listed[0], 'digest'), depth + 1);
}

async function imageConfigOf(registry: Registry, manifest: Json): Promise<Json | undefined> {
  if (!IMAGE_CONFIGS.includes(text(manifest, 'config', 'mediaType'))) return undefined;
  return jsonIn(await registry.blob(text(manifest, 'config', 'digest'), LIMITS.fileBytes), registry.name);
}

/** When it was published, or empty. Reproducible builds give the start of an epoch, which says nothing. */
export async function dateOf(registry: Registry, digest: string): Promise<string> {
  const manifest = await manifestOf(registry, digest);
  const created =
    text(manifest, 'annotations', 'org.opencontainers.image.created') ||
    text(await imageConfigOf(registry, manifest), 'created');
  return new Date(created).getUTCFullYear() > 2000 ? new Date(created).toISOString() : '';
}

/** Lays a layer over those below it. A file named `.wh.NAME` deletes NAME, and `.wh..wh..opq` all in its folder. */
function layOver(below: Entries, layer: Entries): void {
  const isWhiteout = (path: string): boolean => basename(path).startsWith('.wh.');
  for (const path of [...layer.keys()].filter(isWhiteout)) {
    const hidden = join(dirname(path), basename(path).replace(/^\.wh\.(?:\.wh\.\.opq$)?/, ''));
    for (const lower of below.keys()) if (isAt(lower, hidden)) below.delete(lower);
  }
  for (const [path, bytes] of layer) if (!isWhiteout(path)) below.set(path, bytes);
}

/** A layer that is no archive is one file, as `oras push` and `flux push` make them. */
async function readLayer(registry: Registry, layer: Json, allowance: Allowance): Promise<Entries> {
  const digest = text(layer, 'digest');
  const entries = await unpack(`${registry.name}@${digest}`, await registry.blob(digest), allowance);
  const [content, title] = [entries.get(''), text(layer, 'annotations', 'org.opencontainers.image.title')];
  if (!content) return entries;
  const fallback = /ya?ml|flux/.test(text(layer, 'mediaType')) ? 'manifests.yaml' : 'layer';
  return new Map([[isManifestFile(title) ? join('/', title).slice(1) : fallback, content]]);
}

/** Of an image's files, those that its installer reads. Any other artifact is taken whole. */
function installedPart(entries: Entries, config?: Json): Entries {
  const place =
    text(config, 'config', 'Labels', OLM_MANIFESTS) || (entries.has(CROSSPLANE_FILE) ? CROSSPLANE_FILE : '.');
  const folder = join('/', place, '.').slice(1).replace(/\/$/, '') || '.';
  return new Map([...entries].filter(([path]) => isAt(path, folder)));
}

/** The files of a Helm chart, a Flux artifact, a Crossplane package, an OLM bundle or any other artifact. */
export async function readArtifact(registry: Registry, reference: string, allowance: Allowance): Promise<Entries> {
  const manifest = await manifestOf(registry, await registry.digestOf(reference));
  const layers = asList(dig(manifest, 'layers'));
  if (layers.length === 0 || layers.length > MAX_LAYERS)
    throw new DeliveryError(`${registry.name}:${reference} has no layers, or over ${MAX_LAYERS}.`, 'damaged');

  const isChart = text(manifest, 'config', 'mediaType') === CHART_CONFIG;
  const chart = layers.find((layer) => text(layer, 'mediaType') === CHART_LAYER) ?? (isChart ? layers[0] : undefined);
  if (chart) return withoutWrapper(await readLayer(registry, chart, allowance));

  // A provider's other layers hold its program, which is far larger.
  const base = layers.find((layer) => text(layer, 'annotations', 'io.crossplane.xpkg') === 'base');
  if (base) return installedPart(await readLayer(registry, base, allowance));

  const entries: Entries = new Map();
  for (const layer of layers) layOver(entries, await readLayer(registry, layer, allowance));
  const config = await imageConfigOf(registry, manifest);
  return config ? installedPart(entries, config) : entries;
}
