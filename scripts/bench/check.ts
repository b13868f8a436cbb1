import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, type JsonObject } from '../../lib/base/json';
import { type Definition, storageVersion, toDefinition } from '../../lib/crd/definition';
import { toYaml } from '../../lib/crd/yaml';
import type { CheckReport } from '../../lib/migrate/types';
import { PACKAGE_ROOT } from '../../lib/package';
import { sampleManifest, sampleValue } from '../../lib/proof/sample';
import type { BenchContext, Row } from './row';
import { medianRound, runNode } from './run';

const MANIFESTS = 10_000;
const OPTIONAL_FIELDS = 12;
/** A fault costs a second parse, for its line. */
const ONE_FAULT_IN = 10;

const PARSE_ONLY = `
  const text = require('node:fs').readFileSync(process.argv[1], 'utf8');
  require('js-yaml').loadAll(text);`;

/** The smallest valid manifest with optional fields added, to bring it to the size that people write. */
function typicalManifest(definition: Definition): JsonObject {
  const version = storageVersion(definition);
  const manifest = sampleManifest(definition, version?.name ?? '');
  const fields = [...(version?.schema?.properties?.get('spec')?.properties ?? [])].slice(0, OPTIONAL_FIELDS);
  const optional = Object.fromEntries(fields.map(([name, schema]) => [name, sampleValue(schema) ?? null]));
  return { ...manifest, spec: { ...optional, ...(isObject(manifest.spec) && manifest.spec) } };
}

function manifestsText(definitions: Definition[]): string {
  const typical = definitions.map(typicalManifest);
  return Array.from({ length: MANIFESTS }, (_, index) => {
    const metadata = { name: `object-${index}`, labels: { team: `team-${index % 7}` } };
    return toYaml({ ...typical[index % typical.length], metadata, ...(index % ONE_FAULT_IN === 0 && { unknown: 1 }) });
  }).join('---\n');
}

/** `crdlog check` as a whole process, against a process that only parses the same file with js-yaml. */
export async function measure({ cli, data, project, to, scratch }: BenchContext): Promise<Row[]> {
  function run(...args: string[]): { seconds: number; stdout: string } {
    const env = { ...process.env, CRDLOG_DATA: data };
    const start = performance.now();
    const options = { cwd: PACKAGE_ROOT, env, encoding: 'utf8', maxBuffer: 2 ** 29 } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    if (status !== 0 && !stdout) throw new Error(`The process failed: ${stderr}`);
    return { seconds: (performance.now() - start) / 1000, stdout };
  }

  const shown = JSON.parse(run(cli, 'show', '--repo', project, to, '--format', 'json').stdout);
  const definitions = (shown.definitions as { manifest: JsonObject }[]).map(({ manifest }) => toDefinition(manifest));
  const file = join(scratch, 'manifests.yaml');
  writeFileSync(file, manifestsText(definitions));

  const work = `Check ${MANIFESTS.toLocaleString('en')} manifests, against parsing them with js-yaml`;
  function round(): Row & { baseline: number } {
    const { seconds, stdout } = run(cli, 'check', '--repo', project, '--to', to, file, '--format', 'json');
    const { results } = JSON.parse(stdout) as CheckReport;
    if (results.length !== MANIFESTS) throw new Error(`check judged ${results.length} of ${MANIFESTS} manifests.`);
    return { work, value: seconds, baseline: runNode(['-e', PARSE_ONLY, file]).seconds, unit: 's', limit: 3 };
  }
  return [medianRound(round, ({ value, baseline }) => value / baseline)];
}
