import { basename, dirname, join } from 'pathe';
import { asList, asString, asStrings, dig, isObject, type Json, type JsonObject } from '../../base/json';
import type { ChartLine } from '../../crd/chart';
import { parseDocuments } from '../../crd/yaml';
import { type Files, textOf } from '../files';
import { foldersAbove } from '../places';
import { helmIgnore } from './patterns';
import { UNKNOWN } from './template/values';

export interface Dependency {
  name: string;
  alias?: string;
  conditions: string[];
  tags: string[];
  imports: Json[];
  repository: string;
  at: ChartLine;
}

export interface Chart {
  folder: string;
  name: string;
  metadata: JsonObject;
  dependencies: Dependency[];
}

/** A chart as Helm loads it from a folder. */
export interface LoadedChart extends Chart {
  /** From the chart's folder, without those of its subcharts. */
  paths: string[];
  /** The files that a `.helmignore` leaves out, from the root of the source. */
  ignored: Map<string, ChartLine>;
  subcharts: LoadedChart[];
}

type Ignore = (file: string) => ChartLine | undefined;

const MAX_SUBCHARTS = 500;

export const inFolder = (folder: string, file: string): string | undefined =>
  folder === '.' ? file : file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : undefined;

/** A file whose content is not at hand may say anything. */
export const readText = async (files: Files, file: string): Promise<string> => (await textOf(files, file)) ?? UNKNOWN;

/** The entries of `dependencies` in a Chart.yaml or requirements.yaml. */
function dependenciesIn(file: string, text: string, document: Json | undefined): Dependency[] {
  const lines = text.split('\n');
  const start = lines.findIndex((line) => line.startsWith('dependencies'));
  return asList(dig(document, 'dependencies')).map((entry) => {
    const name = asString(dig(entry, 'name')) ?? '';
    const alias = asString(dig(entry, 'alias'));
    const isNamedOn = (line: string, i: number): boolean =>
      i >= start &&
      [...line.matchAll(/\b(?:name|alias): *["']?([\w.-]+)/g)].some(([, word]) => word === (alias ?? name));
    return {
      name,
      alias,
      conditions: (asString(dig(entry, 'condition')) ?? '').trim().split(',').filter(Boolean),
      tags: asStrings(dig(entry, 'tags')),
      imports: asList(dig(entry, 'import-values')),
      repository: asString(dig(entry, 'repository')) ?? '',
      at: { file, line: Math.max(0, start, lines.findIndex(isNamedOn)) + 1, action: alias ?? name },
    };
  });
}

/** The Helm charts among a set of files, each read when it is first needed. */
export class Charts {
  readonly folders: ReadonlySet<string>;
  private readonly read = new Map<string, Promise<Chart>>();
  private readonly paths: ReadonlySet<string>;

  constructor(readonly files: Files) {
    this.paths = new Set(files.paths);
    this.folders = new Set(files.paths.filter((file) => /(?:^|\/)Chart\.yaml$/.test(file)).map(dirname));
  }

  /** The folders of the charts that are in no other's `charts/`. */
  get roots(): string[] {
    return [...this.folders].filter((folder) => this.holderOf(folder) === undefined);
  }

  /** The release for which the innermost chart around a file says it is. */
  async appVersionAt(file: string): Promise<string | undefined> {
    const folder = foldersAbove(file).find((above) => this.folders.has(above));
    return folder === undefined ? undefined : asString((await this.chartIn(folder)).metadata.appVersion);
  }

  chartIn(folder: string): Promise<Chart> {
    const chart = this.read.get(folder) ?? this.readChart(folder);
    this.read.set(folder, chart);
    return chart;
  }

  /** The folders of a chart and of the dependencies that lie elsewhere in the source. */
  async extent(folder: string, found = new Set<string>()): Promise<Set<string>> {
    if (found.has(folder)) return found;
    found.add(folder);
    for (const subchart of await this.subchartsOf(folder)) await this.extent(subchart, found);
    return found;
  }

  async load(folder: string, above: string[] = [], outer?: Ignore, count = { charts: 0 }): Promise<LoadedChart> {
    // Helm reads only the outermost `.helmignore` of a folder, while a dependency elsewhere is packed under its own.
    const ignore = outer ?? (await this.ignoreIn(folder));
    const inside = this.files.paths.flatMap((file) => inFolder(folder, file) ?? []);
    const ignored = new Map<string, ChartLine>();
    const paths = inside.filter((path) => {
      const at = ignore(join(folder, path));
      if (at) ignored.set(join(folder, path), at);
      return !at && !/^(?:charts\/|templates\/\.)/.test(path);
    });
    const subcharts: LoadedChart[] = [];
    for (const subchart of await this.subchartsOf(folder)) {
      if (above.includes(subchart) || ignored.has(join(subchart, 'Chart.yaml')) || ++count.charts > MAX_SUBCHARTS)
        continue;
      const held = this.holderOf(subchart) === folder;
      subcharts.push(await this.load(subchart, [...above, folder], held ? ignore : undefined, count));
    }
    return { ...(await this.chartIn(folder)), paths, ignored, subcharts };
  }

  private holderOf(folder: string): string | undefined {
    const holder = dirname(dirname(folder));
    return basename(dirname(folder)) === 'charts' && this.folders.has(holder) ? holder : undefined;
  }

  /** A dependency that has not been fetched is looked for where `file://` points, or else among the chart's neighbours. */
  private async subchartsOf(folder: string): Promise<string[]> {
    const chartsAmong = (test: (other: string) => boolean): Promise<Chart[]> =>
      Promise.all([...this.folders].filter((other) => other !== folder && test(other)).map((at) => this.chartIn(at)));
    const held = await chartsAmong((other) => this.holderOf(other) === folder && !/^[_.]/.test(basename(other)));
    const found = new Set(held);
    for (const { name, repository } of (await this.chartIn(folder)).dependencies) {
      if (held.some((chart) => chart.name === name)) continue;
      const path = repository.startsWith('file://') ? join(folder, repository.slice(7), '.') : undefined;
      const near = await chartsAmong((other) => (path ? other === path : dirname(other) === dirname(folder)));
      const chart = near.find((other) => other.name === name);
      if (chart) found.add(chart);
    }
    return [...found].map((chart) => chart.folder);
  }

  private async ignoreIn(folder: string): Promise<Ignore> {
    const file = join(folder, '.helmignore');
    const ignore = helmIgnore(file, await this.textOf(file));
    return (path) => ignore(inFolder(folder, path) ?? path);
  }

  private async textOf(file: string): Promise<string> {
    return this.paths.has(file) ? readText(this.files, file) : '';
  }

  private async readChart(folder: string): Promise<Chart> {
    const [chart, requirements] = await Promise.all(
      ['Chart.yaml', 'requirements.yaml'].map(async (name) => {
        const text = await this.textOf(join(folder, name));
        const document = parseDocuments(text).documents[0]?.value;
        return { document, dependencies: dependenciesIn(join(folder, name), text, document) };
      }),
    );
    const metadata = isObject(chart?.document) ? chart.document : {};
    const dependencies = [...(chart?.dependencies ?? []), ...(requirements?.dependencies ?? [])];
    return { folder, name: asString(metadata.name) ?? basename(folder), metadata, dependencies };
  }
}
