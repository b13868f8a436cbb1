import { type Kubernetes, parseKubernetes } from './admission/kubernetes';
import { UserError } from './base/error';
import type { SampleFile, Snapshot } from './crd/snapshot';
import { withFaultLines } from './formats/ci/fault-lines';
import { checkManifests } from './migrate/check';
import type { CheckOutcome } from './migrate/types';
import { compareSnapshots } from './report/compare';
import { type LintReport, lintSnapshot } from './report/lint';
import type { KnownRename, Report } from './report/types';
import { snapshotOfFiles } from './snapshot/read-snapshot';

export { UserError } from './base/error';
export { type NotesOptions, renderNotes as notes } from './formats/notes/markdown';
export type { CheckOutcome, CheckResult, Issue } from './migrate/types';
export type { LintReport, LintResult } from './report/lint';
export type { KnownRename, Report } from './report/types';
export type { Conversion, Finding, Proof, Severity, Successor } from './rules/finding';

/** YAML or JSON: one text, or files with names for results to refer to. */
export type Input = string | readonly SampleFile[];

export interface LintOptions {
  /** Judge as this version of Kubernetes does, such as `1.31`. */
  kubernetes?: string;
}

export interface CompareOptions extends LintOptions {
  /** What the report calls the two sides. */
  from?: string;
  to?: string;
  /** False skips the proofs that no severity depends on, which is faster. */
  proofs?: boolean;
  renames?: readonly KnownRename[];
}

export interface CheckOptions extends LintOptions {
  /** The definitions that the manifests must fit. */
  crds: Input;
  /** The definitions in use today. With them, each issue says whether the upgrade brings it. */
  from?: Input;
  renames?: readonly KnownRename[];
}

const filesOf = (input: Input, file: string): SampleFile[] =>
  typeof input === 'string' ? [{ file, text: input }] : [...input];

const kubernetesOf = ({ kubernetes }: LintOptions): Kubernetes | undefined =>
  kubernetes === undefined ? undefined : parseKubernetes(kubernetes);

function snapshotOf(input: Input, name: string): Snapshot {
  const snapshot = snapshotOfFiles(filesOf(input, name));
  if (snapshot.definitions.length > 0) return snapshot;
  const causes = snapshot.problems.map(({ file, line, message }) => `${file}:${line ?? 1}: ${message}`);
  throw new UserError([`Found no CRD or XRD in the input ${JSON.stringify(name)}.`, ...causes].join('\n'));
}

/** The findings between two sets of CRDs or XRDs: what `crdlog diff --format json` prints. */
export function compare(old: Input, next: Input, options: CompareOptions = {}): Report {
  const { from = 'old', to = 'new', proofs, renames } = options;
  const [before, after] = [snapshotOf(old, from), snapshotOf(next, to)];
  const report = compareSnapshots(before, after, { from, to, proofs, renames, kubernetes: kubernetesOf(options) });
  return withFaultLines(report, after, filesOf(next, to));
}

/** Whether the API server would take these CRDs: what `crdlog lint --format json` prints. */
export function lint(crds: Input, options: LintOptions = {}): LintReport {
  const snapshot = snapshotOf(crds, 'crds');
  return withFaultLines(lintSnapshot(snapshot, kubernetesOf(options)), snapshot, filesOf(crds, 'crds'));
}

/** What the API server would do to each custom resource among `manifests`. */
export function check(manifests: Input, options: CheckOptions): CheckOutcome {
  const { renames } = options;
  const kubernetes = kubernetesOf(options);
  const to = snapshotOf(options.crds, 'crds');
  const from = options.from === undefined ? undefined : snapshotOf(options.from, 'from');
  const report = from && compareSnapshots(from, to, { from: 'old', to: 'new', proofs: false, renames, kubernetes });
  return checkManifests(filesOf(manifests, 'manifests'), { to, from, report, renames, kubernetes });
}
