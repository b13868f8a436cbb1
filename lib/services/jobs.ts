import { UserError } from '../base/error';
import { canonicalJson } from '../base/json';
import { knownRemote, pathOf } from '../base/remote';
import { isActive, type Job } from '../history/job';
import type { ReadOptions } from '../history/types';
import { normaliseGlobs } from '../snapshot/globs';
import { allowedAddress } from '../sources/address';
import type { Services } from './context';
import { planExample } from './example';
import { type Plan, planProject } from './projects';
import { requireProject, resolveTarget } from './repositories';

const MAX_WAITING_ADDS = 100;

export interface EnqueueOptions {
  name?: string;
  globs?: Partial<ReadOptions>;
  /** It comes from the command line, so a hosted server's limits on sources do not apply. */
  trusted?: boolean;
  /** Refuses to change the globs of a project that is named. */
  keepGlobs?: boolean;
}

/** What a job is to do. With neither, it syncs its project. */
export interface JobRequest {
  /** Read a repository, and give it this name. */
  plan?: Plan;
  /** Renew what is worked out from the stored releases, without asking the source. */
  reindex?: true;
}

export const listJobs = ({ store }: Services): Promise<Job[]> => store.jobs.list();

export async function enqueuePlan({ store, allowedHosts }: Services, kind: Job['kind'], plan: Plan): Promise<Job> {
  const { assets } = plan.globs;
  if (assets) (await import('../sources/assets/source')).checkAssets(plan.address, assets, allowedHosts);
  return store.jobs.enqueue({ kind, project: plan.name, source: plan.address.source }, { plan });
}

/** What is wrong with the request itself is refused now. What is wrong with the repository fails the job. */
export async function enqueueAdd(services: Services, repo: string, options: EnqueueOptions = {}): Promise<Job> {
  const { allowedHosts, store } = services;
  const isRestricted = allowedHosts && !options.trusted && !(await store.project(repo));
  const target = isRestricted
    ? { address: allowedAddress(repo, allowedHosts), globs: normaliseGlobs(options.globs) }
    : await resolveTarget(services, repo, options.globs);
  const adds = (await store.jobs.list()).filter((job) => isActive(job) && job.kind === 'add');
  if (adds.length >= MAX_WAITING_ADDS)
    throw new UserError(`${MAX_WAITING_ADDS} repositories are waiting already. Try again later.`, 'unavailable');
  const claimed = new Map(adds.map(({ project, source }) => [project, source]));
  const plan = await planProject(services, target, options.name, claimed);
  const existing = options.keepGlobs ? await store.project(plan.name) : undefined;
  if (existing && canonicalJson(existing.series.globs) !== canonicalJson(plan.globs))
    throw new UserError(
      `${plan.name} already reads this repository under other globs. Choose another name for a second project, or change the globs under Sources on one of its releases.`,
    );
  return enqueuePlan(services, 'add', plan);
}

export const enqueueExample = async (services: Services): Promise<Job> =>
  enqueuePlan(services, 'add', await planExample(services));

export async function enqueueSync(services: Services, name: string): Promise<Job> {
  const project = await requireProject(services, name);
  const job = { kind: 'sync', project: project.name, source: project.series.address.source } as const;
  // One that is running may have fetched the tags before the new one was pushed.
  return services.store.jobs.enqueue(job, {}, ['queued']);
}

/** A repository's host and path, which are the same under each of its addresses. */
function identityOf(url: string): string {
  const address = knownRemote(url);
  return (address ? `${address.host?.replace(/:\d+$/, '')}/${pathOf(address)}` : url).toLowerCase();
}

/** The names of the projects that read the repository at one of these addresses. */
export async function projectsOfRepository({ store }: Services, urls: string[]): Promise<string[]> {
  const wanted = new Set(urls.map(identityOf));
  const lists = await Promise.all(
    [...wanted].map((identity) => store.catalogue.list([identity.slice(identity.indexOf('/') + 1)])),
  );
  const projects = lists.flat().filter(({ series }) => wanted.has(identityOf(series.address.source)));
  return [...new Set(projects.map(({ name }) => name))];
}

/** The project keeps its releases until all of them are read under the new globs. Other options stay unless given. */
export async function enqueueGlobs(services: Services, name: string, globs: Partial<ReadOptions>): Promise<Job> {
  const project = await requireProject(services, name);
  const { assets, values } = project.series.globs;
  return enqueuePlan(services, 'sync', {
    name: project.name,
    address: project.series.address,
    globs: normaliseGlobs({ values, ...globs, assets: globs.assets ?? assets }),
  });
}

/** The releases that the job has stored stay, so running it again goes on from there. */
export async function cancelJob({ store }: Services, id: number): Promise<Job> {
  await store.jobs.finish(id, 'cancelled');
  const job = await store.jobs.find(id);
  if (!job) throw new UserError(`There is no job ${id}.`, 'not-found');
  return job;
}
