import { UserError } from '../base/error';
import { listOf, shorten } from '../base/prose';
import type { Progress } from '../history/job';
import { nearestTags } from '../history/tags';
import type { Project, ReadOptions } from '../history/types';
import { NO_GLOBS, overlay } from '../snapshot/globs';
import { type Address, parseAddress, withoutCredentials } from '../sources/address';
import { repositoryRoot } from '../sources/git/repository';
import { openSource } from '../sources/open';
import type { ProjectRecord } from '../store/store';
import type { Sync } from '../sync/series-sync';
import type { Services } from './context';

export type OnProgress = (progress: Progress) => void;

/** What a REPO argument stands for. */
export interface RepositoryChoice {
  address: Address;
  globs: ReadOptions;
  /** The project that it names, if it is a name. */
  name?: string;
}

export function toProject({
  name,
  series: { address, globs: options, syncedAt, alternatives },
}: ProjectRecord): Project {
  const { values: _, ...globs } = options;
  return { name, source: address.source, globs, syncedAt, alternatives };
}

export async function requireProject({ store }: Services, name: string): Promise<ProjectRecord> {
  const project = await store.project(name);
  if (project) return project;
  const names = await store.catalogue.names();
  const advice = names.length
    ? `Did you mean ${listOf(nearestTags(name, names), 3, 'or')}?`
    : 'There are no projects yet.';
  throw new UserError(
    `There is no project named ${JSON.stringify(shorten(withoutCredentials(name), 100))}. ${advice}`,
    'not-found',
    names.length ? undefined : 'Add one with `crdlog add REPO`.',
  );
}

/** The last part of a source, made safe for a URL path and a folder name. */
export function defaultName(source: string): string {
  const last =
    source
      .replace(/[/\\]?\.(?:git|bundle)$/, '')
      .split(/[/\\:]/)
      .findLast(Boolean) ?? '';
  return (
    last
      .replace(/[^\w.-]+/g, '-')
      .slice(0, 60)
      .replace(/^[._-]+|\.+$/g, '') || 'project'
  );
}

/** A project's name comes before a path of the same spelling, which `./` makes plain. */
export async function resolveTarget(
  { store }: Services,
  repo: string,
  globs?: Partial<ReadOptions>,
): Promise<RepositoryChoice> {
  const project = await store.project(repo);
  if (project)
    return { address: project.series.address, globs: overlay(project.series.globs, globs), name: project.name };
  const address = parseAddress(repo);
  if (address.kind === 'folder') address.source = address.location = (await repositoryRoot(address.location)).root;
  return { address, globs: overlay(NO_GLOBS, globs) };
}

export async function syncOf(services: Services, target: RepositoryChoice, onProgress?: OnProgress): Promise<Sync> {
  const series = await services.store.series(target.address, target.globs);
  // A URL without credentials goes on using those that it was added with.
  const address = target.address.location === target.address.source ? series.address : target.address;
  return {
    store: services.store,
    series: { ...series, address },
    source: await openSource(address, services, series.globs.assets),
    onProgress,
  };
}
