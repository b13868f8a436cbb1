import { UserError } from '../base/error';
import { listOf, shorten } from '../base/prose';
import type { Progress } from '../history/job';
import { nearestTags } from '../history/tags';
import type { Globs, Project } from '../history/types';
import { NO_GLOBS, normaliseGlobs } from '../snapshot/globs';
import { type Address, parseAddress, withoutCredentials } from '../sources/git/address';
import { Repository, repositoryRoot } from '../sources/git/repository';
import type { ProjectRecord } from '../store/store';
import type { Sync } from '../sync/sync';
import type { Services } from './context';

export type OnProgress = (progress: Progress) => void;

/** What a REPO argument stands for. */
export interface RepositoryChoice {
  address: Address;
  globs: Globs;
  /** The project that it names, if it is a name. */
  name?: string;
}

export const toProject = ({ name, series }: ProjectRecord): Project => ({
  name,
  source: series.address.source,
  globs: series.globs,
  syncedAt: series.syncedAt,
  alternatives: series.alternatives,
});

export async function requireProject({ store }: Services, name: string): Promise<ProjectRecord> {
  const project = await store.project(name);
  if (project) return project;
  const names = (await store.projects()).map((other) => other.name);
  const advice = names.length
    ? `Did you mean ${listOf(nearestTags(name, names), 3, 'or')}?`
    : 'Add one with `crdlog add REPO`.';
  throw new UserError(
    `There is no project named ${JSON.stringify(shorten(withoutCredentials(name), 100))}. ${advice}`,
    'not-found',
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

/** Globs that are given replace a project's own of that kind, for this once. */
export function overlay(own: Globs, given: Partial<Globs> = {}): Globs {
  return normaliseGlobs({ ...own, ...Object.fromEntries(Object.entries(given).filter(([, globs]) => globs?.length)) });
}

/** A project's name comes before a path of the same spelling, which `./` makes plain. */
export async function resolveTarget(
  { store }: Services,
  repo: string,
  globs?: Partial<Globs>,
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
  const repository = new Repository(address, services.folder, { followRedirects: !services.allowedHosts });
  return { store: services.store, series, repository, onProgress };
}
