import { posix } from 'node:path';
import { keepsUnder } from '../crd/helm-holes';
import { asString, dig, type Json } from '../crd/json';
import type { ChartCopy } from '../crd/snapshot';
import { parseDocuments } from '../crd/yaml';
import type { Copy } from './eligible';
import { foldersAbove, isAside, isTestData } from './places';
import type { Scan } from './scan';

/** What Helm charts and kustomizations say about the definitions in them. */

export interface Chart {
  folder: string;
  name: string;
  appVersion?: string;
  values(): Promise<Json | undefined>;
}

/** Gives the chart that a file lies in. */
export function chartFinder(
  files: ReadonlySet<string>,
  textOf: (file: string) => Promise<string | undefined>,
): (file: string) => Promise<Chart | undefined> {
  const parse = async (file: string): Promise<Json | undefined> =>
    files.has(file) ? parseDocuments((await textOf(file)) ?? '').documents[0]?.value : undefined;
  const readChart = async (folder: string): Promise<Chart> => {
    const chart = await parse(posix.join(folder, 'Chart.yaml'));
    let values: Promise<Json | undefined> | undefined;
    return {
      folder,
      name: asString(dig(chart, 'name')) ?? posix.basename(folder),
      appVersion: asString(dig(chart, 'appVersion')),
      values: () => (values ??= parse(posix.join(folder, 'values.yaml'))),
    };
  };
  const charts = new Map<string, Promise<Chart>>();
  return async (file) => {
    const folder = foldersAbove(file).find((above) => files.has(posix.join(above, 'Chart.yaml')));
    if (folder === undefined) return undefined;
    if (!charts.has(folder)) charts.set(folder, readChart(folder));
    return charts.get(folder);
  };
}

export async function chartCopyOf({ name, file, keepPolicy }: Copy, chart: Chart): Promise<ChartCopy> {
  const dependsOnValues = keepPolicy?.conditions?.length || keepPolicy?.annotationValues.length;
  return {
    name,
    chart: chart.name,
    file,
    inTemplates: file.startsWith(posix.join(chart.folder, 'templates/')),
    keepPolicy: keepPolicy ? keepsUnder(keepPolicy, dependsOnValues ? await chart.values() : undefined) : false,
  };
}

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
