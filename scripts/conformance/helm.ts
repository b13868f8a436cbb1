import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dig, type JsonObject } from '../../lib/base/json';
import type { Report } from '../../lib/report/types';
import { openSides } from '../../lib/services/sides';
import type { Stage } from './stage';

/** By path from the chart's folder. */
export type ChartFiles = Record<string, string>;

/** Two versions of a chart, in the folders `old` and `new`, and one release that the real helm takes from one to the other. */
export class HelmStage {
  report?: Report;
  /** Of the last upgrade. */
  stderr = '';

  constructor(private readonly stage: Stage) {
    for (const name of ['CACHE', 'CONFIG', 'DATA']) stage.env[`HELM_${name}_HOME`] = join(stage.folder, 'helm', name);
  }

  /** Gives what crdlog says of the upgrade. */
  async write(old: ChartFiles, next: ChartFiles, values: JsonObject = {}): Promise<Report> {
    const { id, folder } = this.stage;
    for (const [side, version, files] of [
      ['old', '1.0.0', old],
      ['new', '2.0.0', next],
    ] as const) {
      const chart = `apiVersion: v2\nname: ${id}\nversion: ${version}\n${files['Chart.yaml'] ?? ''}`;
      const always = { 'templates/config.yaml': `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${id}}\n` };
      for (const [path, text] of Object.entries({ ...always, ...files, 'Chart.yaml': chart })) {
        mkdirSync(dirname(join(folder, side, path)), { recursive: true });
        writeFileSync(join(folder, side, path), text);
      }
    }
    this.stage.write('values.json', values);
    const sides = await openSides(join(folder, 'old'), join(folder, 'new'), { globs: { values } });
    this.report = await sides.compare({ proofs: false });
    return this.report;
  }

  async install(): Promise<void> {
    await this.stage.must(`${this.command} --install old`);
  }

  /** What the upgrade does to the stage's CRD. */
  async upgrade(): Promise<'refuses' | 'deletes' | 'harmless'> {
    const before = dig(await this.stage.liveCrd(), 'metadata', 'uid');
    const { ok, stderr } = await this.stage.run(`${this.command} new`);
    this.stderr = stderr;
    if (!ok) return 'refuses';
    const after = dig(await this.stage.liveCrd().catch(() => null), 'metadata');
    if (dig(after, 'uid') === before && !dig(after, 'deletionTimestamp')) return 'harmless';
    await this.stage.must(`kubectl wait --for=delete crd ${this.stage.name}`);
    return 'deletes';
  }

  /** Checking against the server's OpenAPI document would be most of helm's time. */
  private get command(): string {
    return `helm upgrade --disable-openapi-validation -f values.json ${this.stage.id}`;
  }
}
