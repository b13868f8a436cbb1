import { z } from 'zod';
import { UserError } from '../base/error';
import type { JsonObject } from '../base/json';
import { code } from '../base/prose';
import { type ApiVersion, type Definition, storageVersion, versionOf } from '../crd/definition';
import { installedDefinition } from '../crd/snapshot';
import { toYaml } from '../crd/yaml';
import { renderNotes } from '../formats/notes/markdown';
import { lintSchema, reportSchema, staleExample } from '../formats/report-schema';
import type { Backend } from '../history/backend';
import { kindsOf, toJsonSchema } from '../history/json-schema';
import { links, placeOf } from '../history/links';
import { definitionCalled, suggestion } from '../history/names';
import { PROJECT_ORDERS } from '../history/project-list';
import { summariseProject } from '../history/project-summary';
import { findRelease } from '../history/tags';
import { sampleManifest } from '../proof/sample';
import type { Report } from '../report/types';
import { RULES } from '../rules/catalogue';
import { COMPARISON_READS, kubernetesInput, kubernetesOf, tagsOf } from './comparison';
import { type Endpoint, endpoint } from './endpoint';
import * as schemas from './schemas';
import { TIMELINE_WINDOW } from './timeline';

const project = z.string().describe("A project's name.");
const tag = z.string().describe('A tag, or latest.');
const crd = z.string().describe("A definition's name, kind or plural.");
const version = z.string().describe('An API version, such as v1.');
const atVersion = { project, tag, crd, version: version.optional().describe('The storage version when left out.') };
const comparison = {
  project,
  range: z.string().describe('FROM...TO, each a tag or latest.'),
  crd: crd.optional(),
  version: version.optional(),
  against: version.optional().describe('Compares version of crd at FROM with this API version at TO.'),
  kubernetes: kubernetesInput,
};

async function versionAt(
  backend: Backend,
  input: z.output<z.ZodObject<typeof atVersion>>,
): Promise<[Definition, ApiVersion]> {
  const definition = installedDefinition(await backend.definition(input.project, input.tag, input.crd));
  const found = input.version ? versionOf(definition, input.version) : storageVersion(definition);
  if (found) return [definition, found];
  const wanted = input.version ?? '';
  const nearest = suggestion(
    wanted,
    definition.versions.map(({ name }) => name),
  );
  throw new UserError(
    `${definition.kind} has no version ${code(wanted)} at ${code(input.tag)}.${nearest}`,
    'not-found',
  );
}

async function jsonSchemaAt(
  backend: Backend,
  input: z.output<z.ZodObject<typeof atVersion>>,
  kind = input.crd,
): Promise<JsonObject> {
  const [definition, found] = await versionAt(backend, input);
  return toJsonSchema(
    definition,
    found,
    kindsOf(definition).find((it) => it.toLowerCase() === kind.toLowerCase()),
  );
}

/** kubeconform takes a location as a template only if it ends in `.json`, so everything is in the path. */
async function schemaFile(backend: Backend, project: string, file: string): Promise<JsonObject> {
  const [, tag, group, kind, version] = /^(.+)\/([^/]*)\/([^/_]+)_([^/_]+)\.json$/.exec(file) ?? [];
  if (!tag || !kind) throw new UserError(`A schema file is named ${code('TAG/GROUP/KIND_VERSION.json')}.`, 'not-found');
  const { definitions } = findRelease(await backend.timeline(project), tag);
  const inGroup = definitions.filter((definition) => definition.group === group);
  const { name } = definitionCalled(inGroup, kind, `${code(group ?? '')} at ${code(tag)}`);
  return jsonSchemaAt(backend, { project, tag, crd: name, version }, kind);
}

function reportOf(backend: Backend, input: z.output<z.ZodObject<typeof comparison>>): Promise<Report> {
  const range = tagsOf(input.range);
  if (!input.against) return backend.report(input.project, range.from, range.to, kubernetesOf(input));
  if (!input.crd || !input.version)
    throw new UserError(`${code('against')} needs ${code('crd')} and ${code('version')}.`);
  return backend.versionReport(input.project, {
    ...range,
    crd: input.crd,
    version: input.version,
    against: input.against,
    kubernetes: kubernetesOf(input),
  });
}

export const READS: Endpoint[] = [
  endpoint('GET', '/projects', {
    id: 'listProjects',
    summary: 'The projects, by name or by API group',
    input: {
      q: z
        .string()
        .max(200)
        .optional()
        .describe("Words that must all occur in a project's name, source, kinds or API groups."),
      by: z
        .enum(PROJECT_ORDERS)
        .optional()
        .describe('`group` orders by the domain that most of its API groups end in, then by name.'),
      offset: z.coerce.number().int().min(0).optional(),
      limit: z.coerce.number().int().min(0).optional().describe('All that match, when left out.'),
    },
    output: z.object({ total: z.int().describe('How many match.'), projects: z.array(schemas.projectSummary) }),
    run: (query, { backend }) => backend.projectPage(query),
  }),
  endpoint('GET', '/projects/{project}', {
    id: 'getProject',
    summary: 'One project',
    input: { project },
    output: schemas.projectSummary,
    run: async (input, { backend }) => summariseProject(await backend.timeline(input.project)),
  }),
  endpoint('GET', '/projects/{project}/releases', {
    id: 'listReleases',
    summary: 'Its releases with their counts, lowest first',
    input: { project },
    output: z.object({ project: schemas.project, releases: z.array(schemas.releaseSummary) }),
    run: (input, { backend }) => backend.releases(input.project),
  }),
  endpoint('GET', '/projects/{project}/timeline', {
    id: 'getTimeline',
    summary: "Its releases with each definition's counts, API versions and size",
    input: { project },
    output: z.object({ project: schemas.project, releases: z.array(schemas.release) }),
    run: (input, { backend }) => backend.timeline(input.project),
  }),
  TIMELINE_WINDOW,
  endpoint('GET', '/projects/{project}/releases/{tag}', {
    id: 'getRelease',
    summary: 'A release, with its source files, the files passed over, and problems',
    input: { project, tag },
    output: schemas.releaseDetail,
    run: (input, { backend }) => backend.release(input.project, input.tag),
  }),
  endpoint('GET', '/projects/{project}/snapshots/{tag}', {
    id: 'getSnapshot',
    summary: 'Every definition of a release',
    input: { project, tag },
    output: schemas.snapshot,
    run: (input, { backend }) => backend.snapshot(input.project, input.tag),
  }),
  endpoint('GET', '/projects/{project}/definitions/{tag}', {
    id: 'getDefinition',
    summary: 'One definition',
    input: { project, tag, crd },
    output: schemas.snapshotDefinition,
    run: (input, { backend }) => backend.definition(input.project, input.tag, input.crd),
  }),
  endpoint('GET', '/projects/{project}/crds/{tag}', {
    id: 'getDefinitionYaml',
    summary: 'One definition as YAML, for kubectl',
    input: { project, tag, crd },
    output: z.string(),
    type: 'application/yaml',
    run: async (input, { backend }) => toYaml((await backend.definition(input.project, input.tag, input.crd)).manifest),
  }),
  endpoint('GET', '/projects/{project}/json-schemas/{tag}', {
    id: 'getJsonSchema',
    summary: "A version's JSON Schema, for editors",
    input: atVersion,
    output: schemas.anyObject,
    run: (input, { backend }) => jsonSchemaAt(backend, input),
  }),
  endpoint('GET', '/projects/{project}/schema-files/{file}', {
    id: 'getSchemaFile',
    summary: 'The same JSON Schema, under the name that kubeconform looks for',
    input: { project, file: z.string().describe('TAG/GROUP/KIND_VERSION.json') },
    output: schemas.anyObject,
    run: (input, { backend }) => schemaFile(backend, input.project, input.file),
  }),
  endpoint('GET', '/projects/{project}/samples/{tag}', {
    id: 'getSample',
    summary: 'A generated sample manifest',
    input: atVersion,
    output: schemas.anyObject,
    run: (input, { backend }) =>
      versionAt(backend, input).then(([definition, { name }]) => sampleManifest(definition, name)),
  }),
  endpoint('GET', '/projects/{project}/arrivals/{tag}', {
    id: 'listArrivals',
    summary: 'The release that each field arrived in',
    input: { project, tag, crd, version },
    output: z.object({ arrivals: z.array(z.object({ path: z.string(), since: z.string() })) }),
    run: async (input, { backend }) => ({
      arrivals: await backend.arrivals(input.project, input.tag, input.crd, input.version),
    }),
  }),
  endpoint('GET', '/projects/{project}/stale-examples/{tag}', {
    id: 'listStaleExamples',
    summary: "The repository's sample manifests that its own CRDs reject or prune",
    input: { project, tag },
    output: z.object({ examples: z.array(staleExample) }),
    run: async (input, { backend }) => ({ examples: await backend.staleExamples(input.project, input.tag) }),
  }),
  endpoint('GET', '/projects/{project}/lint/{tag}', {
    id: 'lint',
    summary: "Whether the API server takes a release's CRDs",
    input: { project, tag, kubernetes: kubernetesInput },
    output: lintSchema,
    run: (input, { backend }) => backend.lint(input.project, input.tag, kubernetesOf(input)),
  }),
  endpoint('GET', '/projects/{project}/past-changes/{tag}', {
    id: 'listPastChanges',
    summary: 'What the releases up to this one broke or moved, oldest first',
    input: { project, tag },
    output: z.object({ changes: z.array(schemas.pastChange) }),
    run: async (input, { backend }) => ({ changes: await backend.pastChanges(input.project, input.tag) }),
  }),
  endpoint('GET', '/projects/{project}/compare/{range}', {
    id: 'compare',
    summary: 'The report between two releases, or two API versions',
    input: comparison,
    output: reportSchema,
    run: (input, { backend }) => reportOf(backend, input),
  }),
  ...COMPARISON_READS,
  endpoint('GET', '/projects/{project}/notes/{range}', {
    id: 'getNotes',
    summary: 'The same report as upgrade notes',
    input: comparison,
    output: z.string(),
    type: 'text/markdown',
    async run(input, { backend, origin }) {
      const report = await reportOf(backend, input);
      const { against } = input;
      return renderNotes(report, {
        link: (finding) =>
          origin +
          links.compare(input.project, report.from, report.to, {
            ...placeOf(finding),
            against,
            kubernetes: report.judgedAs,
          }),
      });
    },
  }),
  endpoint('GET', '/projects/{project}/blame', {
    id: 'getFieldHistory',
    summary: 'Every change to a field, across releases and moves',
    input: { project, crd, path: z.string().describe('Such as spec.rules[].backend.') },
    output: schemas.fieldHistory,
    run: (input, { backend }) => backend.fieldHistory(input.project, input.crd, input.path),
  }),
  endpoint('GET', '/search', {
    id: 'search',
    summary: 'Projects, kinds and fields by name, or the changes behind an error',
    input: {
      q: z.string().describe('Words, or an error from the API server.'),
      project: project.optional().describe('Its hits come first among equals.'),
    },
    output: z.object({ hits: z.array(schemas.searchHit) }),
    run: async (input, { backend }) => ({ hits: await backend.search(input.q, input.project) }),
  }),
  endpoint('GET', '/rules', {
    id: 'listRules',
    summary: 'The rule catalogue',
    input: {},
    output: z.object({ rules: z.array(schemas.rule) }),
    run: async () => ({ rules: RULES.map((rule) => schemas.rule.parse(rule)) }),
  }),
];
