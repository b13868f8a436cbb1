import { createHash } from 'node:crypto';
import type { JsonObject } from '../../lib/base/json';
import type { Services } from '../../lib/services/context';
import { ensureListed } from '../../lib/services/listing';
import { NO_GLOBS } from '../../lib/snapshot/globs';
import type { Source } from '../../lib/sources/source';
import { syncSeries } from '../../lib/sync/sync';

export const TAGS = ['v1.0.0', 'v1.1.0', 'v2.0.0'];
/** Every project has these fields. */
export const COMMON_WORDS = ['replicas', 'image', 'resources', 'selector', 'storage', 'version', 'timeout', 'secret'];
const OWN_FIELDS = 20;

/** A word that only one project has. Its word 0 is its name. */
export const wordOf = (project: number, index = 0): string =>
  `w${createHash('sha256').update(`${project} ${index}`).digest('hex').slice(0, 9)}`;

/** Each release drops one of the project's own fields, and adds another. */
function crdOf(project: number, release: number): JsonObject {
  const name = wordOf(project);
  const own = Array.from({ length: OWN_FIELDS }, (_, i) => wordOf(project, release + i + 1));
  const field = (word: string): [string, JsonObject] => [
    word,
    { type: 'string', description: `Sets ${word} of ${name}.` },
  ];
  const spec = { type: 'object', properties: Object.fromEntries([...COMMON_WORDS, ...own].map(field)) };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `clusters.${name}.example.com` },
    spec: {
      group: `${name}.example.com`,
      names: { kind: 'Cluster', plural: 'clusters' },
      scope: 'Namespaced',
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}

/** In memory, since thousands of git repositories would take longer to make than the measurement does. */
const sourceOf = (project: number): Source => ({
  origin: 'commit',
  tags: async () => TAGS.map((tag, i) => ({ tag, id: tag, date: new Date(Date.UTC(2024, i)).toISOString() })),
  open: async ({ tag }) => ({
    paths: ['crds/cluster.json'],
    idOf: () => tag,
    read: async () => Buffer.from(JSON.stringify(crdOf(project, TAGS.indexOf(tag)))),
  }),
  present: async () => [],
  explainNoTags: async () => '',
});

/** Ingests and indexes that many small projects, each from a source of its own. */
export async function fillStore(services: Services, projects: number): Promise<void> {
  const { store } = services;
  for (let project = 0; project < projects; project++) {
    const [name, source] = [wordOf(project), `https://forge.invalid/bench/${wordOf(project)}`];
    const series = await store.series({ kind: 'remote', source, location: source }, NO_GLOBS);
    await syncSeries({ store, series, source: sourceOf(project) });
    await store.saveProject(name, series);
    await ensureListed(services, name);
  }
}
