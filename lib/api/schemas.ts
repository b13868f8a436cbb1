import { z } from 'zod';
import type { JsonObject } from '../base/json';
import type { Snapshot, SnapshotDefinition } from '../crd/snapshot';
import {
  finding,
  headline,
  kubernetesRange,
  outline,
  problem,
  prose,
  severity,
  summary,
} from '../formats/report-schema';
import type { FieldHistory, ProjectSummary, ReleaseDetail, SearchHit } from '../history/backend';
import type { Job } from '../history/job';
import type { KnownChange } from '../migrate/types';

const text = z.string();
const texts = z.array(text);
const time = text.describe('An ISO 8601 time.');

/** Typed without being walked, since integers in it may be wider than a double. */
export const anyObject = z.record(text, z.any()) as z.ZodType<JsonObject>;

export const globs = z
  .object({ include: texts, exclude: texts, tags: texts, assets: texts.optional() })
  .meta({ id: 'globs' });

export const project = z
  .object({
    name: text,
    source: text.describe('The URL or path, without credentials.'),
    globs,
    syncedAt: time.nullable(),
    alternatives: z.array(z.object({ label: text, globs })).describe('Other channels and tag series.'),
  })
  .meta({ id: 'project' });

export const releaseSummary = z
  .object({
    tag: text,
    date: time,
    prerelease: z.boolean(),
    previous: text.nullable().describe('The nearest lower release that is not a pre-release.'),
    baseline: text
      .nullable()
      .describe('What summary counts against: previous, or the nearest below it that is no gap.'),
    summary,
    headline,
    gap: prose.optional(),
    deleted: z
      .literal(true)
      .optional()
      .describe('It is no longer a release of the project, and is kept for its links.'),
    leftSeries: z.literal(true).optional().describe('With deleted: the tag still exists, in another series.'),
    snapshot: text.describe('Equal for releases with equal snapshots.'),
  })
  .meta({ id: 'releaseSummary' });

export const release = releaseSummary
  .extend({ definitions: z.array(outline.extend({ summary, changeCounts: summary })) })
  .meta({ id: 'release' });

export const projectSummary: z.ZodType<ProjectSummary> = project
  .extend({
    releases: z.int(),
    kinds: texts,
    groups: texts,
    latest: releaseSummary.nullable(),
    lastBreaking: releaseSummary.nullable(),
  })
  .meta({ id: 'projectSummary' });

const source = z.object({ name: text, file: text, line: z.int() });
const skipped = z.array(z.object({ file: text, reason: text, spare: z.literal(true).optional() }));

export const releaseDetail: z.ZodType<ReleaseDetail> = z.object({
  project,
  release,
  kubernetes: kubernetesRange,
  sources: z.array(source.extend({ url: text.optional() })),
  skipped,
  problems: z.array(problem),
});

export const snapshotDefinition: z.ZodType<SnapshotDefinition> = source
  .extend({
    manifest: anyObject.describe('The document as parsed.'),
    hidden: z
      .array(z.object({ version: text, path: text }))
      .optional()
      .describe('Where a Helm action hides the schema.'),
    unsettled: z
      .array(z.array(z.union([text, z.int()])))
      .optional()
      .describe('The places that a template or a kustomization may change.'),
    webhookPatch: text.optional().describe('The kustomize patch that gives it a conversion webhook.'),
  })
  .meta({ id: 'snapshotDefinition' });

const chartLine = z.object({ file: text, line: z.int(), action: text }).meta({ id: 'chartLine' });

const chartCopy = z.object({
  name: text,
  chart: text,
  folder: text.optional(),
  file: text,
  inTemplates: z.boolean().describe('Whether an install renders it as a part of the release.'),
  keepPolicy: z.boolean(),
  onUpgrade: z.boolean().optional().describe('Whether an upgrade renders it, where that differs.'),
  unowned: z.enum(['crds', 'hook']).optional().describe('Helm creates it, but it belongs to no release.'),
  subcharts: z.array(text).optional(),
  claimsRelease: z.literal(true).optional(),
  omitted: z.object({ reason: z.enum(['condition', 'subchart', 'ignored', 'failure']), at: chartLine }).optional(),
  renderDoubt: chartLine.optional(),
  keepDoubt: chartLine.optional(),
});

const chartOutline = z.object({
  name: text,
  folder: text,
  unread: z.array(chartLine).optional().describe('The lines that may render any definition.'),
  failure: chartLine.optional().describe('Where Helm stops with an error.'),
  storedBytes: z.int().optional().describe("About the size of Helm's Secret, if over half its limit."),
  valuesGiven: z.literal(true).optional(),
});

export const snapshot: z.ZodType<Snapshot> = z.object({
  definitions: z.array(snapshotDefinition),
  skipped,
  problems: z.array(problem),
  chartCopies: z.array(chartCopy),
  charts: z.array(chartOutline).optional(),
  gap: prose.optional(),
});

const BRIEF = {
  rule: true,
  severity: true,
  message: true,
  crd: true,
  path: true,
  movedTo: true,
  successors: true,
} as const;

export const pastChange: z.ZodType<KnownChange> = finding.pick({ ...BRIEF, id: true, version: true, since: true });

const fieldEvent = finding.pick(BRIEF).extend({ versions: texts, scope: z.enum(['field', 'parent', 'inside']) });

export const fieldHistory: z.ZodType<FieldHistory> = z.object({
  crd: text,
  kind: text,
  path: text,
  aliases: texts.describe('The other paths that the field has had.'),
  lastSeen: z.object({ tag: text, versions: texts }),
  exists: z.boolean().describe('Whether the latest release has it.'),
  releases: z.array(z.object({ tag: text, date: time, baseline: text.nullable(), events: z.array(fieldEvent) })),
});

export const searchHit: z.ZodType<SearchHit> = z.object({
  type: z.enum(['change', 'project', 'kind', 'field']),
  project: text,
  title: text,
  detail: prose,
  href: text.describe("The page that shows it, from the server's root."),
  kind: text.optional(),
  tag: text.optional().describe('The release that brought a change, or removed a kind or a field.'),
  severity: severity.optional(),
  removed: z.literal(true).optional(),
});

export const rule = z.object({ id: text, title: prose, severity, explanation: prose, remedy: prose, reference: text });

export const job: z.ZodType<Job> = z
  .object({
    id: z.int(),
    kind: z.enum(['add', 'sync']),
    project: text,
    source: text,
    state: z.enum(['queued', 'running', 'done', 'failed', 'cancelled']),
    progress: z
      .object({
        phase: z.enum(['fetching', 'scanning', 'reading', 'comparing']),
        done: z.int(),
        total: z.int(),
        tag: text.optional(),
      })
      .nullable(),
    error: prose.nullable(),
    createdAt: time,
    finishedAt: time.nullable(),
  })
  .meta({ id: 'job' });

export const failure = z.object({ error: z.object({ kind: text, message: prose }) }).meta({ id: 'failure' });
