import { z } from 'zod';
import { type Kubernetes, parseKubernetes } from '../admission/kubernetes';
import { UserError } from '../base/error';
import { code } from '../base/prose';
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
import type { ComparisonQuery } from '../history/backend';
import { splitRange } from '../history/links';
import { IMPACTS } from '../rules/harm';
import { type Endpoint, endpoint } from './endpoint';

const text = z.string();
const impact = z.enum(IMPACTS);

export const kubernetesInput = text.optional().describe('Judges as this version of Kubernetes does, such as 1.31.');

export const kubernetesOf = ({ kubernetes }: { kubernetes?: string }): Kubernetes | undefined =>
  kubernetes ? parseKubernetes(kubernetes) : undefined;

const input = {
  project: text.describe("A project's name."),
  range: text.describe('FROM...TO, each a tag or latest.'),
  crd: text.optional().describe("A definition's name or kind."),
  version: text.optional().describe('An API version, such as v1.'),
  against: text.optional().describe('Compares version of crd at FROM with this API version at TO.'),
  side: z.enum(['from', 'to']).optional().describe('Compares the two API versions within this release.'),
  kubernetes: kubernetesInput,
};

export function tagsOf(range: string): { from: string; to: string } {
  const tags = splitRange(range);
  if (tags) return tags;
  throw new UserError(`${code(range)} is no range. Write it as ${code('FROM...TO')}, with three dots.`);
}

const queryOf = ({ project: _, range, ...rest }: z.output<z.ZodObject<typeof input>>): ComparisonQuery => ({
  ...tagsOf(range),
  ...rest,
  kubernetes: kubernetesOf(rest),
});

const overview = z.object({
  from: text,
  to: text,
  headline,
  problems: z.array(problem),
  notices: z.array(prose),
  kubernetes: z.object({ from: kubernetesRange, to: kubernetesRange }),
  bump: z.enum(['major', 'minor', 'patch']).optional(),
  apiVersions: z.object({ from: text, to: text }).optional(),
  compared: z.int(),
  changed: z.int(),
  breaksInPlace: z.enum(['stable', 'alpha']).optional().describe('A field breaks under an unchanged apiVersion.'),
  definitions: z
    .array(
      z.object({
        name: text,
        kind: text,
        group: text,
        fate: z.enum(['new', 'removed', 'renamed']).optional(),
        counts: summary,
        migration: z.int().optional().describe('The changes on moving to another API version.'),
      }),
    )
    .describe('Worst first.'),
});

const ownChange = z.object({
  id: text,
  severity,
  impact,
  why: prose,
  findings: z.array(finding).describe('Those in this definition.'),
  elsewhere: z.array(z.object({ crd: text, kind: text, version: text.nullable(), path: text.nullable() })),
  others: z.int().describe('How many other definitions have it. elsewhere has the first few.'),
});

const definitionReport: z.ZodType<object> = z.object({
  pair: z.object({
    name: text,
    kind: text,
    old: outline.optional(),
    next: outline.optional(),
    summary,
    changeCounts: summary,
  }),
  sections: z.array(
    z.object({
      id: text,
      severity: severity.optional(),
      impact: impact.optional(),
      migration: z.object({ from: text, to: text, forced: z.boolean() }).optional(),
      count: z.int(),
      changes: z.array(ownChange),
    }),
  ),
});

/** A report in the parts that the compare page reads. */
export const COMPARISON_READS: Endpoint[] = [
  endpoint('GET', '/projects/{project}/overview/{range}', {
    id: 'getOverview',
    summary: 'A report without its findings: the headline, and the counts of each definition',
    input,
    output: overview,
    run: (values, { backend }) => backend.overview(values.project, queryOf(values)),
  }),
  endpoint('GET', '/projects/{project}/definition-report/{range}', {
    id: 'getDefinitionReport',
    summary: "One definition's changes in a report, by severity and impact",
    input: {
      ...input,
      path: text.optional().describe('Without crd, chooses the definition with a finding on this field.'),
      finding: text.optional().describe('Without crd, chooses the definition of this finding.'),
    },
    output: definitionReport,
    run: (values, { backend }) => backend.definitionReport(values.project, queryOf(values)),
  }),
];
