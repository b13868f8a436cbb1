import { decodeText } from '../base/decode';
import { asString, dig, isObject, type Json } from '../base/json';
import { LIMITS } from '../base/limits';
import { toDefinition } from '../crd/definition';
import { type DefinitionDocument, type MissingPart, mentionsDefinition, readDefinitionDocuments } from '../crd/read';
import { type ParseError, splitDocuments } from '../crd/yaml';
import type { Unread } from './files';
import { type Kustomization, type PatchEffect, readKustomization, readPatch } from './kustomize';
import { isLegacy } from './parse-file';
import { type Skimmed, skim } from './skim';

/** One definition in a file, as far as choosing among copies needs it. */
export interface CopyFacts {
  name: string;
  group: string;
  legacy: boolean;
  /** The releases that its labels, its annotations or the project's image beside it name. */
  releases: string[];
  /** Why it is only a patch or a template. */
  incomplete?: MissingPart;
  /** For an XRD: the API group of its own kind. */
  definedIn?: string;
  templated?: true;
}

/** What a file holds, found without parsing its schemas. */
export interface Scan extends PatchEffect {
  copies?: CopyFacts[];
  /** It holds several objects. */
  bundle?: true;
  errors?: ParseError[];
  /** The API groups of its objects, if it could be a sample. */
  groups?: string[];
  kustomization?: Kustomization;
  unread?: Unread;
}

function releasesNamed(manifest: Json, group: string, images: string[]): string[] {
  const labels = [dig(manifest, 'metadata', 'labels'), dig(manifest, 'metadata', 'annotations')].filter(isObject);
  const labelled = labels
    .flatMap((entries) => Object.entries(entries))
    .filter(([key]) => /version$|release$/i.test(key) && !/kubebuilder|controller-gen/.test(key))
    .flatMap(([, value]) => asString(value) ?? []);
  const words = group
    .split('.')
    .slice(0, -1)
    .filter((word) => word.length > 3);
  const own = images.filter((image) => words.some((word) => image.includes(word)));
  return [...new Set([...labelled, ...own.map((image) => image.slice(image.lastIndexOf(':') + 1))])];
}

export function factsOf(document: DefinitionDocument, images: string[] = [], placeholders = false): CopyFacts {
  const { name, manifest, incomplete, template } = document;
  const { group, format, apiVersion } = toDefinition(manifest);
  return {
    name,
    group,
    legacy: isLegacy(manifest),
    definedIn: format === 'xrd' ? apiVersion.split('/')[0] : undefined,
    releases: releasesNamed(manifest, group, images),
    incomplete,
    templated: template || placeholders ? true : undefined,
  };
}

function scanOf({ documents, others }: Skimmed): Scan {
  const rest = others.filter((text) => /^\s*[^\s#-]|\n[^\s#-]/.test(text)).join('');
  const images = [...rest.matchAll(/\bimage: *["']?([^\s"'@]+:v?\d+\.\d[^\s"'@]*)/g)].map(([, image = '']) => image);
  const placeholders = /(?:image|namespace): *["']?(?:\$\{|\{\{)/.test(rest);
  return {
    copies: documents.map((document) => factsOf(document, images, placeholders)),
    bundle: rest !== '' || documents.length > 1 || undefined,
  };
}

function scanDefinitions(text: string, isTemplate: boolean): Scan {
  const { documents, errors } = readDefinitionDocuments(text, isTemplate);
  const others = splitDocuments(text).flatMap((part) => (mentionsDefinition(part.text) ? [] : [part.text]));
  const declaresOne = /kind["']?\s*:\s*["']?C\w+ResourceDefinition/.test(text);
  return { ...scanOf({ documents, others }), errors: errors.length && declaresOne ? errors : undefined };
}

function scanText(text: string, isTemplate: boolean): Scan {
  if (text.startsWith('version https://git-lfs.github.com/spec/')) return { unread: 'lfs' };
  const scan = mentionsDefinition(text) ? scanDefinitions(text, isTemplate) : {};
  if (text.length > LIMITS.sampleBytes || scan.copies?.some((copy) => !copy.incomplete)) return scan;
  Object.assign(scan, readPatch(text));
  if (/^(?:patches\w*|resources|bases):\s*[-#[]/m.test(text)) scan.kustomization = readKustomization(text);
  const groups = [...text.matchAll(/^[ "-]{0,6}apiVersion"?: *["']?([\w.-]+)\//gm)].map(([, group = '']) => group);
  if (groups.length && !/(?:^|[:-] +|^ +)(?:\{\{|\$[{(])/m.test(text)) scan.groups = [...new Set(groups)];
  return scan;
}

export function scanFile(bytes: Uint8Array, isTemplate: boolean): Scan {
  const skimmed = isTemplate ? undefined : skim(bytes);
  return skimmed ? scanOf(skimmed) : scanText(decodeText(bytes), isTemplate);
}
