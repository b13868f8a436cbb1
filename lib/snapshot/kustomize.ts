import { dirname, join } from 'pathe';
import { compilePattern } from '../admission/pattern';
import { asList, asString, asStrings, dig, isObject, type Json } from '../base/json';
import type { ValuePath } from '../crd/path';
import type { SnapshotDefinition } from '../crd/snapshot';
import { parseDocuments } from '../crd/yaml';
import { isAt } from './files';
import type { Placed } from './gap';
import { isAside, isTestData } from './places';

const SETS_WEBHOOK = /(?:strategy["']?(?::|\s+value:)\s*["']?Webhook)/;

/** What a patch does to a definition. */
export interface PatchEffect {
  /** It sets a conversion webhook. */
  webhook?: true;
  /** The places that it sets or removes. */
  touches?: ValuePath[];
}

interface Patch extends PatchEffect {
  /** Its file. Without one it is written inline. */
  path?: string;
  /** A regular expression for the names of the definitions that it aims at. Without one, the patch names them. */
  names?: string;
}

export interface Kustomization {
  resources: string[];
  patches: Patch[];
}

/** What `patchesOn` needs to know of a file. */
interface Facts extends PatchEffect {
  kustomization?: Kustomization;
  copies?: { name: string }[];
}

/** A merge patch replaces a list whole. */
const leavesOf = (value: Json | undefined, at: ValuePath): ValuePath[] =>
  isObject(value) ? Object.entries(value).flatMap(([key, child]) => leavesOf(child, [...at, key])) : [at];

function pointerPath(pointer: string): ValuePath {
  const steps = pointer.replace(/\/-$/, '').split('/').slice(1);
  return steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~')));
}

const MAY_PATCH_A_CRD =
  /ResourceDefinition|path["']?:\s*["']?\/(?:metadata\/|spec\/(?:version|valid|conv|pres|names|scope|subres|addit))/;

/** What a text would do as a merge patch or a JSON patch. */
export function readPatch(text: string): PatchEffect {
  const documents = MAY_PATCH_A_CRD.test(text) ? parseDocuments(text).documents : [];
  const touches = documents.flatMap(({ value }) => {
    if (Array.isArray(value))
      return value.flatMap((step) => (dig(step, 'op') ? [pointerPath(String(dig(step, 'path')))] : []));
    if (dig(value, 'kind') !== 'CustomResourceDefinition') return [];
    return [['metadata', 'annotations'], ['metadata', 'labels'], ['spec']].flatMap((at) =>
      dig(value, ...at) === undefined ? [] : leavesOf(dig(value, ...at), at),
    );
  });
  return { ...(SETS_WEBHOOK.test(text) && { webhook: true }), ...(touches.length > 0 && { touches }) };
}

export function readKustomization(text: string): Kustomization {
  const kustomization = parseDocuments(text).documents[0]?.value;
  const patches = ['patches', 'patchesStrategicMerge', 'patchesJson6902']
    .flatMap((key) => asList(dig(kustomization, key)))
    .flatMap((entry): Patch[] => {
      const written = asString(entry) ?? asString(dig(entry, 'path')) ?? asString(dig(entry, 'patch')) ?? '';
      const aimsAtAll = dig(entry, 'target', 'kind') === 'CustomResourceDefinition';
      const names = asString(dig(entry, 'target', 'name')) ?? (aimsAtAll ? '.*' : undefined);
      if (!/\n|^\s*[-[{]/.test(written)) return [{ path: written, names }];
      const inline = parseDocuments(written).documents[0]?.value;
      return [{ ...readPatch(written), names: names ?? asString(dig(inline, 'metadata', 'name')) }];
    });
  const annotations = ['metadata', 'annotations'];
  // A transformer is a file or a plugin that may set any annotation.
  const annotated = dig(kustomization, 'transformers') ? null : (dig(kustomization, 'commonAnnotations') ?? {});
  const touches = leavesOf(annotated, annotations);
  return {
    resources: ['resources', 'bases'].flatMap((key) => asStrings(dig(kustomization, key))),
    patches: touches.length ? [...patches, { names: '.*', touches }] : patches,
  };
}

/** The names of the definitions that a kustomization builds. A folder without a kustomization counts whole. */
function namesBuiltBy(file: string, files: ReadonlyMap<string, Facts>): Set<string> {
  const [kustomizations, places] = [new Set([file]), [] as string[]];
  for (const current of kustomizations)
    for (const resource of files.get(current)?.kustomization?.resources ?? []) {
      const place = join(dirname(current), resource, '.');
      const inner = ['yaml', 'yml'].map((end) => join(place, `kustomization.${end}`)).find((path) => files.has(path));
      if (inner) kustomizations.add(inner);
      else places.push(place);
    }
  const built = [...files].filter(([path, { copies }]) => copies?.length && places.some((place) => isAt(path, place)));
  return new Set(built.flatMap(([, { copies = [] }]) => copies.map(({ name }) => name)));
}

type Completion = Pick<SnapshotDefinition, 'webhookPatch' | 'unsettled'>;

/** For each definition's name, what the kustomizations do to it. */
export function patchesOn(files: ReadonlyMap<string, Facts>, definitions: readonly Placed[]): Map<string, Completion> {
  const found = new Map<string, Completion>();
  for (const [file, { kustomization }] of files) {
    if (!kustomization || isTestData(file) || isAside(file)) continue;
    let built: string[] | undefined;
    for (const { path, names, ...inline } of kustomization.patches) {
      const patchFile = path === undefined ? file : join(dirname(file), path);
      const { webhook, touches = [], copies = [] }: Facts = path === undefined ? inline : (files.get(patchFile) ?? {});
      if (!webhook && touches.length === 0) continue;
      const aimedAt = (): string[] => {
        if (!names) return copies.map(({ name }) => name);
        if (definitions.some(({ name }) => name === names)) return [names];
        const pattern = compilePattern(`^(?:${names})$`);
        built ??= [...namesBuiltBy(file, files)];
        return built.filter((name) => pattern?.(name));
      };
      for (const name of aimedAt()) {
        const { unsettled = [], ...known } = found.get(name) ?? {};
        found.set(name, {
          ...known,
          ...(webhook && { webhookPatch: patchFile }),
          unsettled: [...unsettled, ...touches],
        });
      }
    }
  }
  return found;
}
