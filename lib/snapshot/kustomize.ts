import { posix } from 'node:path';
import { isAside, isTestData } from './places';
import type { Scan } from './scan';

/** For each definition's name, the patch with which a kustomization gives it a conversion webhook. */
export function webhookPatches(scans: ReadonlyMap<string, Scan>): Map<string, string> {
  const found = new Map<string, string>();
  for (const [kustomization, { patches }] of scans) {
    if (!patches || isTestData(kustomization) || isAside(kustomization)) continue;
    for (const { path, target } of patches) {
      const file = path === undefined ? kustomization : posix.join(posix.dirname(kustomization), path);
      const patch = scans.get(file);
      if (!patch?.webhook) continue;
      for (const name of target ? [target] : (patch.copies ?? []).map((copy) => copy.name)) found.set(name, file);
    }
  }
  return found;
}
