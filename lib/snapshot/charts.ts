import * as posix from 'pathe';
import { asList, asString, dig, type Json } from '../base/json';
import { keepsUnder } from '../crd/helm-holes';
import type { ChartCopy } from '../crd/snapshot';
import { parseDocuments } from '../crd/yaml';
import type { Copy } from './eligible';
import { foldersAbove } from './places';
import type { Scan } from './scan';

export interface Chart {
  folder: string;
  name: string;
  appVersion?: string;
  dependencies: string[];
  values(): Promise<Json | undefined>;
}

/** The Helm charts among a set of files, each read when it is first needed. */
export class Charts {
  readonly #folders: Set<string>;
  readonly #read = new Map<string, Promise<Chart>>();

  constructor(
    private readonly files: ReadonlySet<string>,
    private readonly scans: ReadonlyMap<string, Scan>,
    private readonly textOf: (file: string) => Promise<string | undefined>,
  ) {
    this.#folders = new Set(
      [...files].filter((file) => /(?:^|\/)Chart\.yaml$/.test(file)).map((file) => posix.dirname(file)),
    );
  }

  /** The innermost chart that a file lies in. */
  async around(file: string): Promise<Chart | undefined> {
    const folder = foldersAbove(file).find((above) => this.#folders.has(above));
    return folder === undefined ? undefined : this.#chartIn(folder);
  }

  /** A copy as each chart that ships it has it. */
  async copiesOf({ name, file, keepPolicy }: Copy): Promise<ChartCopy[]> {
    const chart = await this.around(file);
    if (!chart) return [];
    const dependsOnValues = keepPolicy?.conditions?.length || keepPolicy?.annotationValues.length;
    const kept = keepPolicy ? keepsUnder(keepPolicy, dependsOnValues ? await chart.values() : undefined) : false;
    const templates = posix.join(chart.folder, 'templates/');
    const embedder = file.startsWith(templates)
      ? undefined
      : this.#embedderOf(posix.relative(chart.folder, file), templates);
    const facts = { inTemplates: file.startsWith(templates) || !!embedder, keepPolicy: kept || !!embedder?.keeps };
    const shippers = facts.inTemplates ? await this.#shippersOf(chart) : [chart];
    return shippers.map((shipper) => ({ name, chart: shipper.name, file, ...facts }));
  }

  /** What a template says of a chart's file that it renders through `.Files`. */
  #embedderOf(path: string, templates: string): Scan['embeds'] {
    const isNamedBy = (glob: string): boolean => {
      const [start = ''] = glob.split(/[*?{[%]/);
      return start === glob ? path === glob : path.startsWith(start) && (start !== '' || !path.startsWith('crds/'));
    };
    for (const [file, { embeds }] of this.scans)
      if (file.startsWith(templates) && embeds?.globs.some(isNamedBy)) return embeds;
    return undefined;
  }

  /** A subchart is rendered by the chart that holds it, and a dependency by its neighbours too. */
  async #shippersOf(chart: Chart): Promise<Chart[]> {
    const parent = posix.dirname(chart.folder);
    if (posix.basename(parent) === 'charts' && this.#folders.has(posix.dirname(parent)))
      return this.#shippersOf(await this.#chartIn(posix.dirname(parent)));
    const neighbours = [...this.#folders].filter(
      (folder) => folder !== chart.folder && posix.dirname(folder) === parent,
    );
    const charts = await Promise.all(neighbours.map((folder) => this.#chartIn(folder)));
    return [chart, ...charts.filter(({ dependencies }) => dependencies.includes(chart.name))];
  }

  #chartIn(folder: string): Promise<Chart> {
    const chart = this.#read.get(folder) ?? this.#readChart(folder);
    this.#read.set(folder, chart);
    return chart;
  }

  async #readChart(folder: string): Promise<Chart> {
    const chart = await this.#parse(posix.join(folder, 'Chart.yaml'));
    let values: Promise<Json | undefined> | undefined;
    return {
      folder,
      name: asString(dig(chart, 'name')) ?? posix.basename(folder),
      appVersion: asString(dig(chart, 'appVersion')),
      dependencies: asList(dig(chart, 'dependencies')).flatMap((dependency) => asString(dig(dependency, 'name')) ?? []),
      values: () => (values ??= this.#parse(posix.join(folder, 'values.yaml'))),
    };
  }

  async #parse(file: string): Promise<Json | undefined> {
    return this.files.has(file) ? parseDocuments((await this.textOf(file)) ?? '').documents[0]?.value : undefined;
  }
}
