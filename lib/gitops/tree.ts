import { basename, join } from 'pathe';
import { dig, type Json } from '../base/json';
import { memoiseText } from '../base/memo';
import { stripActions } from '../crd/helm';
import type { ValuePath } from '../crd/path';
import type { Problem } from '../crd/snapshot';
import { parseDocuments } from '../crd/yaml';
import { lineIn, type Manifest, readManifests } from '../migrate/manifests';
import { CHART_FILE, foldersAbove } from '../snapshot/places';
import type { Spot } from './pin';
import { textIn } from './pinned';

const PLAIN_VALUE = /\{\{-? *\$?\.Values\.([\w.]+) *(\| *quote *)?-?\}\}/g;

export const spotIn = (manifest: Manifest, path: ValuePath): Spot => ({
  file: manifest.file,
  line: lineIn(manifest, path),
});

/** The YAML files of a repository at one commit, each parsed when it is first needed. */
export class Tree {
  /** What could not be parsed, of the files that were asked for. */
  readonly problems: Problem[] = [];

  constructor(readonly texts: ReadonlyMap<string, string>) {}

  filesWhere(test: (name: string, text: string) => boolean): string[] {
    return [...this.texts].filter(([file, text]) => test(basename(file), text)).map(([file]) => file);
  }

  /** A template keeps its lines. Its actions become placeholders, but for those that just name a value of its chart. */
  readonly manifestsIn: (file: string) => Manifest[] = memoiseText((file) => {
    const text = this.texts.get(file) ?? '';
    const isTemplate = text.includes('{{') && (file.endsWith('.gotmpl') || this.chartValuesOf(file) !== undefined);
    const plain = isTemplate ? undefined : readManifests([{ file, text }]);
    const read =
      plain && !(plain.problems.length > 0 && text.includes('{{'))
        ? plain
        : readManifests([{ file, text: stripActions(this.withValues(file, text)).text }]);
    this.problems.push(...read.problems);
    return read.manifests;
  }, 100_000);

  /** For a template of a chart: the text of that chart's values. */
  chartValuesOf(file: string): string | undefined {
    const chart = foldersAbove(file).find((folder) => this.texts.has(join(folder, CHART_FILE)));
    if (chart === undefined || !file.startsWith(join(chart, 'templates/'))) return undefined;
    return this.texts.get(join(chart, 'values.yaml')) ?? '';
  }

  private withValues(file: string, text: string): string {
    const values: Json | undefined = parseDocuments(this.chartValuesOf(file) ?? '').documents[0]?.value;
    return text.replace(PLAIN_VALUE, (action, path: string, quoted?: string) => {
      const value = textIn(dig(values, ...path.split('.')));
      return value === undefined || value.includes('\n') ? action : quoted ? JSON.stringify(value) : value;
    });
  }
}
