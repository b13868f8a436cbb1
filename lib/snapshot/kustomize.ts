import { dirname, join } from 'pathe';
import { compilePattern } from '../admission/pattern';
import { asList, asString, asStrings, dig } from '../base/json';
import { parseDocuments } from '../crd/yaml';
import { isAt } from './files';
import type { Placed } from './gap';
import { isAside, isTestData } from './places';

export const SETS_WEBHOOK = /(?:strategy["']?(?::|\s+value:)\s*["']?Webhook)/;

interface Patch {
  /** Its file. Without one it is written inline, and sets a webhook. */
  path?: string;
  /** A regular expression for the names of the definitions that it aims at. Without one, the patch names them. */
  names?: string;
}

export interface Kustomization {
  resources: string[];
  patches: Patch[];
}

/** What `webhookPatches` needs to know of a file. */
interface Facts {
  kustomization?: Kustomization;
  webhook?: true;
  copies?: { name: string }[];
}

export function readKustomization(text: string): Kustomization {
  const kustomization = parseDocuments(text).documents[0]?.value;
  const patches = ['patches', 'patchesStrategicMerge', 'patchesJson6902']
    .flatMap((key) => asList(dig(kustomization, key)))
    .flatMap((entry): Patch[] => {
      const written = asString(entry) ?? asString(dig(entry, 'path')) ?? asString(dig(entry, 'patch')) ?? '';
      const aimsAtAll = dig(entry, 'target', 'kind') === 'CustomResourceDefinition';
      const names = asString(dig(entry, 'target', 'name')) ?? (aimsAtAll ? '.*' : undefined);
      if (!written.includes('\n')) return [{ path: written, names }];
      const inline = parseDocuments(written).documents[0]?.value;
      return SETS_WEBHOOK.test(written) ? [{ names: names ?? asString(dig(inline, 'metadata', 'name')) }] : [];
    });
  return { resources: ['resources', 'bases'].flatMap((key) => asStrings(dig(kustomization, key))), patches };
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

/** For each definition's name, the patch with which a kustomization gives it a conversion webhook. */
export function webhookPatches(files: ReadonlyMap<string, Facts>, definitions: readonly Placed[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const [file, { kustomization }] of files) {
    if (!kustomization || isTestData(file) || isAside(file)) continue;
    for (const { path, names } of kustomization.patches) {
      const patchFile = path === undefined ? file : join(dirname(file), path);
      const patch = files.get(patchFile);
      if (!patch?.webhook) continue;
      const aimedAt = (): string[] => {
        if (!names) return (patch.copies ?? []).map(({ name }) => name);
        if (definitions.some(({ name }) => name === names)) return [names];
        const pattern = compilePattern(`^(?:${names})$`);
        return [...namesBuiltBy(file, files)].filter((name) => pattern?.(name));
      };
      for (const name of aimedAt()) found.set(name, patchFile);
    }
  }
  return found;
}
