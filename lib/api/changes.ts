import { z } from 'zod';
import { UserError } from '../base/error';
import { code } from '../base/prose';
import { checkRemovable } from '../services/declared';
import { cancelJob, enqueueAdd, enqueueExample, enqueueGlobs, enqueueSync, listJobs } from '../services/jobs';
import { removeProject } from '../services/projects';
import { type Endpoint, endpoint } from './endpoint';
import { job } from './schemas';

const project = z.string().describe("A project's name.");
const globList = z.array(z.string().min(1)).default([]);
const assets = z
  .array(z.string().min(1).max(2000))
  .optional()
  .describe("Addresses with `{tag}` or `{version}` in them, to read in place of each tag's tree.");
const globs = { include: globList, exclude: globList, tags: globList, assets };
const queued = { output: job, status: 202 };

const slugOf = (label: string): string =>
  label
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-') ?? 'other';

export const CHANGES: Endpoint[] = [
  endpoint('POST', '/projects', {
    id: 'addProject',
    summary: 'Add a git repository, a chart or an OCI repository',
    input: {
      repo: z.string().trim().min(1),
      name: z.string().optional(),
      globs: z.strictObject(globs).optional(),
      keepGlobs: z.boolean().optional().describe('Refuses to change the globs of a project that is named.'),
    },
    ...queued,
    run: ({ repo, ...options }, { services }) => enqueueAdd(services, repo, options),
  }),
  endpoint('POST', '/example', {
    id: 'addExample',
    summary: 'Add the built-in example',
    input: {},
    ...queued,
    run: (_, { services }) => enqueueExample(services),
  }),
  endpoint('POST', '/projects/{project}/sync', {
    id: 'syncProject',
    summary: 'Read new and moved tags',
    input: { project },
    ...queued,
    run: (input, { services }) => enqueueSync(services, input.project),
  }),
  endpoint('PUT', '/projects/{project}/globs', {
    id: 'setGlobs',
    summary: 'Replace the globs and read the releases again',
    input: { project, ...globs },
    ...queued,
    run: ({ project: name, ...lists }, { services }) => enqueueGlobs(services, name, lists),
  }),
  endpoint('POST', '/projects/{project}/alternatives', {
    id: 'addAlternative',
    summary: 'Add another channel or tag series as a project of its own',
    input: { project, label: z.string().describe("The label of one of the project's alternatives.") },
    ...queued,
    async run({ project: name, label }, { services, backend }) {
      const { source, alternatives } = (await backend.releases(name)).project;
      const alternative = alternatives.find((candidate) => candidate.label === label);
      if (!alternative) throw new UserError(`${name} has no alternative ${code(label)}.`, 'not-found');
      // The repository was admitted when the project was added, and the globs are crdlog's own.
      return enqueueAdd(services, source, {
        name: `${name}-${slugOf(label)}`,
        globs: alternative.globs,
        trusted: true,
      });
    },
  }),
  endpoint('DELETE', '/projects/{project}', {
    id: 'removeProject',
    summary: 'Remove a project',
    input: { project },
    output: z.object({ removed: z.string() }),
    async run({ project: name }, { services }) {
      await checkRemovable(services, name);
      await removeProject(services, name);
      return { removed: name };
    },
  }),
  endpoint('GET', '/jobs', {
    id: 'listJobs',
    summary: 'Recent ingests and their progress',
    input: {},
    output: z.object({ jobs: z.array(job) }),
    run: async (_, { services }) => ({ jobs: await listJobs(services) }),
  }),
  endpoint('DELETE', '/jobs/{id}', {
    id: 'cancelJob',
    summary: 'Cancel an ingest',
    input: { id: z.coerce.number().int() },
    output: job,
    run: ({ id }, { services }) => cancelJob(services, id),
  }),
];
