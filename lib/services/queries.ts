import { toJson } from '../base/json';
import { asyncMemo } from '../base/memo';
import { type OpeningQuery, openingOf } from '../formats/page/opening';
import type { Backend } from '../history/backend';
import type { Card } from '../history/describe';
import { links } from '../history/links';
import { filterWords, type ProjectPage, type ProjectQuery } from '../history/project-list';
import { summariseProject } from '../history/project-summary';
import { type Archive, backendOver } from '../history/reads';
import { search } from '../history/search';
import type { History } from '../history/types';
import { renderBadge } from './badge';
import { type CardQuery, cardOf } from './cards';
import type { Services } from './context';
import { renderFeed } from './feed';
import { fieldsOf, stampOf } from './field-index';
import { loadHistory } from './histories';
import { toProject } from './repositories';
import { historiesToSearch } from './search-index';

/** In characters of JSON. */
const CACHE_SIZE = 48_000_000;

/** What only a server has to tell, beside what pages read. */
export interface ServerBackend extends Backend {
  card(project: string, query: CardQuery): Promise<Card>;
  /** The picture of one of the project's cards, as a PNG. */
  preview(project: string, card: Card): Promise<Uint8Array<ArrayBuffer>>;
  /** The first screen of a compare page, as JSON. */
  opening(project: string, query: OpeningQuery): Promise<string>;
  feed(project: string, origin: string): Promise<string>;
  badge(project: string): Promise<string>;
}

async function projectPage(services: Services, { q, ...window }: ProjectQuery): Promise<ProjectPage> {
  const [{ catalogue }, words] = [services.store, filterWords(q)];
  const projects: ProjectPage['projects'] = [];
  for (const { summary, ...project } of await catalogue.list(words, window))
    projects.push(
      // One that was listed before groups were has none until it is listed again.
      summary
        ? { ...toProject(project), groups: [], ...summary }
        : summariseProject(await loadHistory(services, project.name)),
    );
  const isWhole = !window.offset && projects.length !== window.limit;
  return { total: isWhole ? projects.length : await catalogue.count(words), projects };
}

/** The store's projects, with a cache of whatever is worked out from them. */
export function storeArchive(services: Services): Archive {
  const cache = asyncMemo<object>({ maxSize: CACHE_SIZE, sizeCalculation: (value) => toJson(value).length });
  const remember = <T extends object>(
    history: History & { revision?: string },
    key: string[],
    work: () => Promise<T>,
  ): Promise<T> =>
    cache(toJson([history.project.name, history.revision, stampOf(history.releases), ...key]), work) as Promise<T>;

  return {
    remember,
    projects: async () => (await projectPage(services, {})).projects,
    async history(name) {
      const history = await loadHistory(services, name);
      return {
        ...history,
        changes: (tag) => remember(history, ['changes', tag], () => history.changes(tag)),
        fields: (crd) => remember(history, ['fields', crd], () => fieldsOf(services, history, crd)),
      };
    },
  };
}

function openBackend(services: Services): ServerBackend {
  const archive = storeArchive(services);
  const backend = backendOver(archive);
  return {
    ...backend,
    opening: (project, query) => openingOf(backend, project, query).then(toJson),
    card: (project, query) => cardOf(backend, project, query),
    preview: async (_, card) => (await import('./preview')).drawPreview(card),
    projectPage: (query) => projectPage(services, query),
    search: (query, project) => search(historiesToSearch(services, archive.history, query, project), query, project),
    feed: async (project, origin) =>
      renderFeed(await archive.history(project), { self: origin + links.feed(project), page: (href) => origin + href }),
    badge: async (project) => renderBadge((await archive.history(project)).releases),
  };
}

const BACKEND = Symbol.for('crdlog.backend');
type WithBackend = Services & { [BACKEND]?: ServerBackend };

/** Kept on the services, since pages and route handlers are bundled apart and should share one cache. */
export function storeBackend(services: WithBackend): ServerBackend {
  services[BACKEND] ??= openBackend(services);
  return services[BACKEND];
}

/** For a server, whose pages must leave the work to other processes. */
export function replaceBackend(services: WithBackend, backend: ServerBackend): void {
  services[BACKEND] = backend;
}
