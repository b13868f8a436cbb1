import { z } from 'zod';
import { NAMED_CONVERSIONS } from '../diff/conversion';
import type { LintReport } from '../report/lint';
import type { Report } from '../report/types';
import { SEVERITIES } from '../rules/finding';
import { HARMS, type Harm, IMPACTS } from '../rules/harm';
import type { Action } from '../rules/remedies';

const text = z.string();
export const prose = z.string().meta({ id: 'prose', description: 'Plain text with Markdown code spans.' });
export const severity = z.enum(SEVERITIES).meta({ id: 'severity' });
export const summary = z.record(severity, z.int()).meta({ id: 'summary', description: 'Counts by severity.' });
const anyJson = z.json().meta({ id: 'json' });
const manifest = z.record(text, anyJson);

export const kubernetesRange = z
  .object({ lowest: text.nullable(), highest: text.nullable() })
  .meta({ id: 'kubernetesRange', description: 'Cluster versions such as 1.25. Null is no bound.' });

const harm = z.enum(Object.keys(HARMS) as Harm[]).meta({ id: 'harm', description: 'How it reaches people.' });

const change = z
  .object({
    id: text,
    severity,
    impact: z.enum(IMPACTS).describe('How likely it is that somebody is hit, and how hard.'),
    harm,
    why: prose,
    message: prose,
    findings: z.array(text).describe('Their ids.'),
  })
  .meta({ id: 'change', description: 'The findings that tell the same edit.' });

const apiVersions = z.object({ from: text, to: text });

export const headline = z
  .object({
    tone: z.enum(['breaking', 'caution', 'safe', 'unchanged']),
    counts: summary,
    migration: z
      .object({ to: z.array(text), forced: z.boolean(), changes: z.int() })
      .optional()
      .describe('The API versions that manifests can or must move to, and how many changes that takes.'),
    apiVersions: apiVersions.optional(),
    incomplete: z.literal(true).optional().describe('A file could not be read.'),
  })
  .meta({ id: 'headline', description: 'What a report comes to. It counts changes, where summary counts findings.' });

const proof = z.object({
  effect: z.enum(['pruned', 'rejected', 'update-refused']).describe('What the API server does under the new CRD.'),
  manifest: manifest.describe('Complete, and accepted by the old CRD.'),
  update: manifest.optional().describe('With update-refused: the edit that used to be allowed.'),
  at: z.array(z.union([text, z.int()])).describe('The keys and indexes that lead to the offending value.'),
  error: text.describe("The server's error or warning."),
});

const move = z.object({
  confidence: z.number().min(0).max(1),
  configured: z.literal(true).optional(),
  differences: z.array(z.object({ path: text, rule: text, severity, message: prose })),
});

const conversion = z.union([
  z.object({ kind: z.enum([...NAMED_CONVERSIONS, 'manual']) }),
  z.object({ kind: z.literal('values'), values: z.array(z.object({ from: anyJson, to: anyJson })) }),
]);

const successor = z.object({
  from: text.describe("The finding's own path, or a field under it."),
  to: text,
  crd: text.optional().describe('The definition that has the new field, when that is another one.'),
  certain: z.boolean().describe('False for a suggestion, which check --fix never acts on.'),
  conversion: conversion.optional().describe('How the value changes form.'),
});

const action = z.looseObject({ kind: text }).meta({
  id: 'action',
  description: 'The remedy as data. Its other keys depend on its kind.',
}) as unknown as z.ZodType<Action>;

export const step = z
  .object({
    title: prose,
    detail: prose.optional(),
    commands: z.array(text).describe('Command lines. With none, the reader takes the step by other means.'),
  })
  .meta({ id: 'step' });

const procedure = z
  .object({
    id: text,
    title: prose,
    input: z.object({ crds: z.array(text) }).catchall(anyJson),
    stop: text.optional().describe('The release at which to take the steps, if not the old one.'),
    steps: z.array(step),
    wayBack: step.optional().describe('Undoes the steps. It is never run with them.'),
  })
  .meta({ id: 'procedure' });

const sampleLine = z.object({ file: text, line: z.int() });

const rewrite = z.object({
  before: manifest.describe('A manifest cut down to the fields of the change.'),
  after: manifest.optional().describe('The same afterwards. A whole manifest that holds it passes the new CRD.'),
  kinds: z.tuple([text, text]).optional().describe('The kinds of before and after, where they differ.'),
  beforeSample: sampleLine.optional(),
  afterSample: sampleLine.optional(),
  illustrative: z.literal(true).optional().describe('The new value only shows the form.'),
  namesNoKeys: z.literal(true).optional().describe('The new schema names no keys, and no sample sets the field.'),
});

const judgedAs = z.templateLiteral(['1.', z.number()]).describe('The version of Kubernetes that was asked for.');

export const finding = z
  .object({
    id: text.describe('Stable: made from the rule and the place, never from wording.'),
    rule: text,
    severity,
    message: prose,
    predicate: prose.optional().describe('What the message says of its subject.'),
    consequence: prose.optional(),
    description: text.optional().describe('The first sentence of what the schema says of something new.'),
    crd: text.describe("The definition's name; the old one if it was renamed."),
    version: text.nullable().describe('Null when it concerns the whole definition.'),
    path: text.nullable().describe('Null when it concerns no field.'),
    affects: z.enum(['manifests', 'status', 'cluster']),
    alpha: z.literal(true).optional(),
    group: text.describe('Equal for one change that repeats across paths, versions or definitions.'),
    harm: harm.optional(),
    samples: z
      .array(sampleLine)
      .optional()
      .describe("The project's own samples, as they were at the old release, that it rejects or prunes."),
    since: text.optional().describe('The release that brought the change.'),
    movedTo: text.optional().describe('The new path, definition name or API version.'),
    move: move.optional(),
    successors: z
      .array(successor)
      .optional()
      .describe("Where this field's values go, or those of fields under it. Best first."),
    hint: prose.optional(),
    remedy: prose.optional(),
    error: text.optional().describe('The error that people will see.'),
    file: text.optional().describe('For a fault in the CRD itself: its file.'),
    line: z.int().optional().describe("The line of the fault or, without the file's text, of its document."),
    at: z
      .array(z.union([text, z.int()]))
      .optional()
      .describe('The keys and indexes that lead to the fault.'),
    overrun: z
      .object({
        factor: z.number().describe("How many times the server's limit the estimated cost is."),
        bounds: z.array(
          z.object({ path: text, keyword: z.enum(['maxItems', 'maxProperties', 'maxLength']), value: z.int() }),
        ),
      })
      .optional(),
    action: action.optional(),
    procedures: z.array(procedure).optional().describe('The steps that carry out the remedy.'),
    commands: z.array(text).optional().describe('The blocks of the procedures, each to be pasted into a shell.'),
    example: z
      .object({ before: anyJson.optional(), after: anyJson.optional() })
      .optional()
      .describe('Values at the path that the old and the new schema accept.'),
    rewrite: rewrite.optional().describe('What to write, for a change of high impact.'),
    proof: proof.optional(),
    accepted: text.optional().describe('The reason for which a maintainer accepted it.'),
  })
  .meta({ id: 'finding' });

export const outline = z
  .object({
    name: text,
    kind: text,
    group: text,
    file: text,
    versions: z.array(z.object({ name: text, served: z.boolean(), storage: z.boolean(), deprecated: z.boolean() })),
    claimKind: text.optional().describe('The second kind that an XRD may offer.'),
    applySize: z.int().describe('The bytes that client-side apply records for it.'),
    kubernetes: kubernetesRange,
  })
  .meta({ id: 'definition' });

const migration = z.object({
  crd: text,
  kind: text,
  from: text,
  to: text,
  forced: z.boolean().describe('Whether the old API version is no longer served.'),
  findings: z.array(finding),
  changes: z.array(change),
  bothServedAt: text.optional().describe('The last release on the way that serves both versions.'),
  additions: z.array(finding).optional().describe('The optional fields that only the new version has.'),
});

export const staleExample = z.object({
  file: text,
  line: z.int(),
  kind: text,
  name: text,
  verdict: z.enum(['rejected', 'pruned']),
  message: text,
});

export const problem = z.object({ file: text, line: z.int().optional(), message: text });

/** What `crdlog diff --format json` prints. */
export const reportSchema: z.ZodType<Report> = z
  .object({
    schemaVersion: z.literal(1),
    from: text,
    to: text,
    summary,
    headline,
    changes: z.array(change).describe('By severity, then impact. Each finding is in exactly one.'),
    findings: z.array(finding).describe('Worst first.'),
    problems: z.array(problem),
    definitions: z.array(
      z.object({
        name: text,
        kind: text,
        old: outline.optional(),
        next: outline.optional(),
        summary,
        changeCounts: summary,
      }),
    ),
    migrations: z.array(migration).describe('How to move manifests to the API versions that are new.'),
    kubernetes: z.object({ from: kubernetesRange, to: kubernetesRange }),
    judgedAs: judgedAs.optional(),
    notices: z.array(prose),
    skippedByHelm: z
      .array(z.object({ chart: text, crds: z.array(text), procedure: procedure.optional() }))
      .optional()
      .describe('Changed definitions that a chart keeps in crds/, which helm upgrade does not touch.'),
    bump: z.enum(['major', 'minor', 'patch']).optional(),
    apiVersions: apiVersions.optional().describe('Set where two API versions are compared.'),
    staleExamples: z.array(staleExample).optional(),
  })
  .meta({ title: 'crdlog report', description: 'Later versions add keys, and never remove or change one.' });

export const lintSchema: z.ZodType<LintReport> = z
  .object({
    schemaVersion: z.literal(1),
    judgedAs: judgedAs.optional(),
    kubernetes: kubernetesRange,
    summary: z.object({ ok: z.int(), rejected: z.int(), unchecked: z.int() }).describe('Counts definitions.'),
    results: z.array(
      z.object({
        name: text,
        file: text,
        line: z.int(),
        verdict: z.enum(['ok', 'rejected', 'unchecked']),
        doubt: prose.optional().describe('What could not be judged.'),
        kubernetes: kubernetesRange,
      }),
    ),
    findings: z.array(finding),
    problems: z.array(problem),
  })
  .describe('What crdlog lint prints as JSON.');
