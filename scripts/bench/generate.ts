import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pipeline } from 'node:stream/promises';
import type { JsonObject } from '../../lib/base/json';
import { toYaml } from '../../lib/crd/yaml';
import { importedCommit } from '../../lib/sources/example/repository';
import { git } from './run';

export interface Size {
  tags: number;
  crds: number;
  /** Each section has 40 fields, and about 13 KB of text. */
  sections: number;
}

const FIELDS = 40;
const RELEASE_MARK = 'the-release';

const fieldOf = (place: string): JsonObject => ({
  description: `Sets ${place}. It takes effect when the workload is next reconciled.\nLeave it out to get what the operator was configured with, which suits most clusters.\nIt cannot be combined with the deprecated flag of the same name.`,
  type: 'string',
});

/** Adds a field, and at times also tightens one, rewords one or removes one. */
function evolve(fields: Record<string, JsonObject>, step: number): void {
  const name = `field${step % FIELDS}`;
  fields[`added${step}`] = fieldOf(`what step ${step} added`);
  if (step % 2 === 0) fields[name] = fieldOf(`what step ${step} reworded`);
  if (step % 5 === 0) fields[name] = { ...fields[name], type: 'string', maxLength: 10 + (step % 50) };
  if (step % 7 === 0) delete fields[name];
}

function crdText(index: number, sections: Record<string, JsonObject>[]): string {
  const object = (properties: JsonObject): JsonObject => ({ type: 'object', properties });
  const spec = object(Object.fromEntries(sections.map((fields, i) => [`section${i}`, object(fields)])));
  return toYaml({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `kind${index}s.example.com`, annotations: { 'example.com/version': RELEASE_MARK } },
    spec: {
      group: 'example.com',
      names: { kind: `Kind${index}`, plural: `kind${index}s` },
      scope: 'Namespaced',
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: object({ spec }) } }],
    },
  });
}

/** A third of the CRDs change at each tag. All name their release, as generated ones often do, so every file is distinct. */
function* commits({ tags, crds, sections }: Size): Generator<string> {
  const fieldsOf = (place: string): Record<string, JsonObject> =>
    Object.fromEntries(Array.from({ length: FIELDS }, (_, i) => [`field${i}`, fieldOf(`field ${i} of ${place}`)]));
  const all = Array.from({ length: crds }, (_, c) =>
    Array.from({ length: sections }, (_, s) => fieldsOf(`section ${s} of kind ${c}`)),
  );
  const texts = all.map((crd, index) => crdText(index, crd));
  for (let step = 0; step < tags; step++) {
    all.forEach((crd, index) => {
      if ((step + index) % 3) return;
      evolve(crd[(step * 7 + index) % sections] ?? {}, step);
      texts[index] = crdText(index, crd);
    });
    const tag = `v1.${step}.0`;
    const files = Object.fromEntries(
      texts.map((text, index) => [`crds/kind${index}.yaml`, text.replace(RELEASE_MARK, tag)]),
    );
    yield importedCommit({ tag, date: new Date(Date.UTC(2020, 0, step + 1)).toISOString(), files }, step + 1);
  }
}

/** Writes a history into a new bare repository, and gives its folder. */
export async function generateHistory(folder: string, size: Size): Promise<string> {
  git('.', ['init', '--bare', '--initial-branch=main', folder]);
  const child = spawn('git', ['-C', folder, 'fast-import', '--quiet'], { stdio: ['pipe', 'inherit', 'inherit'] });
  const [[status]] = await Promise.all([once(child, 'exit'), pipeline(commits(size), child.stdin)]);
  if (status !== 0) throw new Error('git fast-import failed.');
  return folder;
}
