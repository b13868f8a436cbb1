import { join } from 'node:path';
import type { Project } from '../history/types';
import { createExampleRepository } from '../sources/example/repository';
import type { Services } from './context';
import { ingestProject, type Plan, planProject } from './projects';
import { type OnProgress, resolveTarget } from './repositories';

export const EXAMPLE_NAME = 'example';

/** The built-in history becomes a git repository in the data folder, and is then a project like any other. */
export async function planExample(services: Services): Promise<Plan> {
  const folder = join(services.folder, 'examples', 'queue-operator.git');
  await createExampleRepository(folder);
  return planProject(services, { ...(await resolveTarget(services, folder)), name: EXAMPLE_NAME }, undefined);
}

export const addExample = async (services: Services, onProgress?: OnProgress): Promise<Project> =>
  ingestProject(services, await planExample(services), onProgress);
