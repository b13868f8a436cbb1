import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { toJson } from '../base/json';
import type { Backend } from '../history/backend';
import { everyDefinition, type FieldLife, indexFields } from '../history/fields';
import { type Archive, backendOver, summariseProject } from '../history/reads';
import type { History } from '../history/types';
import { RULES_REVISION } from '../rules/revision';
import type { Services } from './context';
import { loadHistory } from './histories';
import { listProjects } from './projects';

/** In characters of JSON. */
const CACHE_SIZE = 48_000_000;

const stamps = new WeakMap<History['releases'], string>();

/** Changes whenever anything that is worked out from the releases could. */
function stampOf({ releases }: History): string {
  const facts = (): unknown[] =>
    releases.map(({ tag, snapshot, baseline, date, deleted }) => [tag, snapshot, baseline, date, deleted]);
  const stamp =
    stamps.get(releases) ??
    createHash('sha256')
      .update(toJson([RULES_REVISION, facts()]))
      .digest('base64');
  stamps.set(releases, stamp);
  return stamp;
}

/** A field index takes every distinct schema to build, so it is stored. */
async function storedFields({ store }: Services, history: History, crd: string): Promise<FieldLife[]> {
  const place = [history.project.name, `fields ${crd}`, stampOf(history)] as const;
  const stored = await store.readDerived(...place);
  if (stored) return JSON.parse(stored);
  // The driver answers without leaving the event loop's turn, which would keep other requests waiting.
  const definition: History['definition'] = (tag, name) => setImmediate().then(() => history.definition(tag, name));
  const fields = await indexFields({ ...history, definition }, crd);
  await store.writeDerived(...place, JSON.stringify(fields));
  return fields;
}

/** Builds a project's field indexes ahead of the first search, which would otherwise wait for them. */
export async function indexProject(services: Services, name: string): Promise<void> {
  const history = await loadHistory(services, name);
  for (const { name: crd } of everyDefinition(history.releases)) await storedFields(services, history, crd);
}

/** The store's projects, with a cache of whatever is worked out from them. */
export function storeArchive(services: Services): Archive {
  // Readers who ask for the same thing at once share one piece of work.
  const cache = new LRUCache<string, object, () => Promise<object>>({
    maxSize: CACHE_SIZE,
    sizeCalculation: (value) => toJson(value).length,
    fetchMethod: (_key, _stale, { context: work }) => work(),
    ignoreFetchAbort: true,
  });
  const remember = <T extends object>(
    history: History & { revision?: string },
    key: string[],
    work: () => Promise<T>,
  ): Promise<T> =>
    cache.forceFetch(toJson([history.project.name, history.revision, stampOf(history), ...key]), {
      context: work,
    }) as Promise<T>;

  return {
    remember,
    async projects() {
      const projects = await listProjects(services);
      return Promise.all(projects.map(async ({ name }) => summariseProject(await loadHistory(services, name))));
    },
    async history(name) {
      const history = await loadHistory(services, name);
      return {
        ...history,
        changes: (tag) => remember(history, ['changes', tag], () => history.changes(tag)),
        fields: (crd) => remember(history, ['fields', crd], () => storedFields(services, history, crd)),
      };
    },
  };
}

const BACKEND = Symbol.for('crdlog.backend');

/** Kept on the services, since pages and route handlers are bundled apart and should share one cache. */
export function storeBackend(services: Services & { [BACKEND]?: Backend }): Backend {
  services[BACKEND] ??= backendOver(storeArchive(services));
  return services[BACKEND];
}
