import { UserError } from '../base/error';
import { canonicalJson } from '../base/json';
import type { Project, ReadOptions } from '../history/types';
import { hasGlobs } from '../snapshot/globs';
import { removeCaches } from '../sources/caches';
import type { ReleaseRecord, SeriesRecord } from '../store/records';
import type { Sync } from '../sync/series-sync';
import { rejudge, syncSeries } from '../sync/sync';
import type { Services } from './context';
import { FieldWalk } from './field-index';
import { ensureListed } from './listing';
import {
  defaultName,
  type OnProgress,
  type RepositoryChoice,
  requireProject,
  resolveTarget,
  syncOf,
  toProject,
} from './repositories';

export interface AddOptions {
  name?: string;
  globs?: Partial<ReadOptions>;
  onProgress?: OnProgress;
}

/** A project that is about to be added, or to be read under other globs. */
export type Plan = Required<RepositoryChoice>;

export const listProjects = async ({ store }: Services): Promise<Project[]> => (await store.projects()).map(toProject);

export function checkName(name: string): string {
  if (/^[a-z\d](?:[\w.-]{0,62}[\w-])?$/i.test(name)) return name;
  throw new UserError(
    "A project's name has up to 64 letters, digits, dots, dashes and underscores, and starts with a letter or a digit.",
  );
}

/**
 * Settles a new project's name. Adding a repository again syncs it. Other globs make a second project, so that links
 * to the first hold, unless the first is named.
 * `claimed` maps the names of projects that are still being added to their sources.
 */
export async function planProject(
  { store }: Services,
  target: RepositoryChoice,
  wanted: string | undefined,
  claimed: ReadonlyMap<string, string> = new Map(),
): Promise<Plan> {
  if (wanted) checkName(wanted);
  const { source } = target.address;
  const first = wanted || target.name || defaultName(source);
  for (let attempt = 1; ; attempt++) {
    const name = attempt === 1 ? first : `${first}-${attempt}`;
    const existing = await store.project(name);
    const holder = existing?.series.address.source ?? claimed.get(name) ?? source;
    const globs = existing && !hasGlobs(target.globs) ? existing.series.globs : target.globs;
    const keepsLinks = wanted || target.name || canonicalJson(existing?.series.globs ?? globs) === canonicalJson(globs);
    if (holder === source && keepsLinks) return { address: target.address, globs, name: existing?.name ?? name };
    if (wanted)
      throw new UserError(`The name ${name} is taken by ${holder}. Choose another, or remove that project first.`);
  }
}

/** Deleted tags cannot be read again under new globs, so they are carried over as they were. */
async function keepDeletedReleases({ store, series }: Sync, old: SeriesRecord): Promise<void> {
  if (old.id === series.id || old.globs.tags.join() !== series.globs.tags.join()) return;
  const present = new Set((await store.releases(series)).map(({ tag }) => tag));
  const lost = (await store.releases(old)).filter(({ tag }) => !present.has(tag));
  if (lost.length === 0) return;
  const deleted = lost.map((release): ReleaseRecord => ({ ...release, deleted: true }));
  await store.saveReleases(series, deleted, store.contents(series));
  await rejudge(store, series);
}

/** The name points at the releases only once all are read, so a failure leaves the project as it was. */
export async function ingestProject(services: Services, plan: Plan, onProgress?: OnProgress): Promise<Project> {
  const { store } = services;
  const sync = await syncOf(services, plan, onProgress);
  const walk = new FieldWalk();
  const { refusal } = await syncSeries({ ...sync, onRelease: walk.onRelease });
  if (refusal) throw refusal;
  const old = await store.project(plan.name);
  if (old?.series.repository === sync.series.repository) await keepDeletedReleases(sync, old.series);
  await store.saveLocation(sync.series.address);
  await store.saveProject(plan.name, sync.series);
  await ensureListed(services, plan.name, walk);
  return toProject(await requireProject(services, plan.name));
}

export async function addProject(services: Services, repo: string, options: AddOptions = {}): Promise<Project> {
  const plan = await planProject(services, await resolveTarget(services, repo, options.globs), options.name);
  return ingestProject(services, plan, options.onProgress);
}

/** Gives the tags that were new or had moved. */
export async function syncProject(
  services: Services,
  name: string,
  options: Pick<AddOptions, 'onProgress'> = {},
): Promise<string[]> {
  const { series } = await requireProject(services, name);
  const { read, refusal } = await syncSeries(await syncOf(services, series, options.onProgress));
  if (refusal) throw refusal;
  await ensureListed(services, name);
  return read;
}

/** Removes what crdlog keeps of a project. The repository itself is never touched. */
export async function removeProject(services: Services, name: string): Promise<void> {
  const project = await requireProject(services, name);
  if (await services.store.removeProject(project)) await removeCaches(services.folder, project.series.address.source);
}
