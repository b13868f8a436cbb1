import { refusalsOf } from '../admission/install/refusals';
import { expressionsOf, ruleSites } from '../admission/install/rule-sites';
import type { Kubernetes } from '../admission/kubernetes';
import { codeValue } from '../base/prose';
import { definitionFormat } from '../crd/definition';
import { installedDefinition, type Problem, type Snapshot, type SnapshotDefinition } from '../crd/snapshot';
import { tooLargeForApply } from '../rules/definitions/too-large-for-apply';
import type { Finding } from '../rules/finding';
import { crdRejected } from '../rules/install/crd-rejected';
import { keywordUnknown } from '../rules/install/keyword-unknown';
import { costNearLimit, sizeNearLimit } from '../rules/install/near-limit';
import { needsNewerKubernetes } from '../rules/install/needs-newer-kubernetes';
import type { Rule } from '../rules/rule';
import { ask, inReportOrder } from './findings';
import { kubernetesRange, outlineOf } from './outline';
import type { KubernetesRange } from './types';

export const LINT_RULES: readonly Rule[] = [
  crdRejected,
  keywordUnknown,
  needsNewerKubernetes,
  costNearLimit,
  tooLargeForApply,
  sizeNearLimit,
];

export interface LintResult {
  name: string;
  file: string;
  line: number;
  /** `unchecked`: nothing is known against it, but part of it could not be judged. */
  verdict: 'ok' | 'rejected' | 'unchecked';
  /** Prose: what could not be judged. */
  doubt?: string;
  kubernetes: KubernetesRange;
}

/** Whether the API server takes a set of CRDs. It is the JSON that `crdlog lint` prints, so keys are only ever added. */
export interface LintReport {
  schemaVersion: 1;
  /** The version that was asked for. */
  judgedAs?: Kubernetes;
  /** The versions that take every definition whole. */
  kubernetes: KubernetesRange;
  /** Counts definitions. */
  summary: Record<LintResult['verdict'], number>;
  results: LintResult[];
  /** Worst first. A breaking one is a refusal. */
  findings: Finding[];
  problems: Problem[];
}

function doubtOf(source: SnapshotDefinition, kubernetes: Kubernetes | undefined): string | undefined {
  if (definitionFormat(source.manifest) === 'xrd') return 'It is an XRD, whose CRD Crossplane writes.';
  const { excused, schemas } = refusalsOf(source, kubernetes);
  if (excused.length || source.hidden?.length)
    return 'A template, a variable or a kustomization completes it. Lint the rendered output to judge all of it.';
  const unread = schemas
    .flatMap(({ value }) => ruleSites(value).flatMap(expressionsOf))
    .find(({ term, complaint }) => !term && !complaint);
  return unread && `crdlog cannot read the rule ${codeValue(unread.text)}.`;
}

function lintOne(source: SnapshotDefinition, kubernetes: Kubernetes | undefined): [LintResult, Finding[]] {
  const { name, file, line } = source;
  const found = ask(
    { crd: name },
    (rule) => rule.install?.({ next: source, kubernetes }) ?? rule.added?.(installedDefinition(source)),
    LINT_RULES,
  );
  const doubt = doubtOf(source, kubernetes);
  const verdict = found.some(({ severity }) => severity === 'breaking') ? 'rejected' : doubt ? 'unchecked' : 'ok';
  return [
    { name, file, line, verdict, doubt, kubernetes: outlineOf(source).kubernetes },
    found.map((finding) => ({ ...finding, file, line })),
  ];
}

/** Judges each definition as a new install. */
export function lintSnapshot(
  { definitions, problems }: Pick<Snapshot, 'definitions' | 'problems'>,
  kubernetes?: Kubernetes,
): LintReport {
  const judged = definitions.map((source) => lintOne(source, kubernetes));
  const results = judged.map(([result]) => result);
  const summary = { ok: 0, rejected: 0, unchecked: 0 };
  for (const { verdict } of results) summary[verdict]++;
  return {
    schemaVersion: 1,
    judgedAs: kubernetes,
    kubernetes: kubernetesRange(results),
    summary,
    results,
    findings: inReportOrder(judged.flatMap(([, findings]) => findings)),
    problems,
  };
}
