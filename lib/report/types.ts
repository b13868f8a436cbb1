import type { Kubernetes } from '../admission/kubernetes';
import type { Problem } from '../crd/snapshot';
import type { Conversion, Finding, Severity, Summary } from '../rules/finding';
import type { Harm, Impact } from '../rules/harm';
import type { Procedure } from '../rules/procedures/types';

/** The findings that tell the same edit, in however many definitions, versions and copies of a shared type. */
export interface Change {
  id: string;
  severity: Severity;
  impact: Impact;
  harm: Harm;
  /** Prose: the reason for its impact. */
  why: string;
  /** Prose: the message of its first finding. */
  message: string;
  /** Their ids. */
  findings: string[];
}

/** Two API versions by name, such as `v1beta1`. */
export interface VersionChoice {
  from: string;
  to: string;
}

/** What a report comes to. `headlineText` words it. */
export interface Headline {
  /** `caution` also where a new API version asks for edits, or a file could not be read. */
  tone: 'breaking' | 'caution' | 'safe' | 'unchanged';
  /** Changes by severity. */
  counts: Summary;
  /** The API versions that manifests can or must move to, and how many changes that takes. */
  migration?: { to: string[]; forced: boolean; changes: number };
  apiVersions?: VersionChoice;
  /** A file could not be read. */
  incomplete?: true;
}

/** The cluster versions that can install a set of definitions, such as `1.25`. Null is no bound. */
export interface KubernetesRange {
  lowest: string | null;
  highest: string | null;
}

export interface VersionOutline {
  name: string;
  served: boolean;
  storage: boolean;
  deprecated: boolean;
}

/** A definition without its schemas. */
export interface DefinitionOutline {
  name: string;
  kind: string;
  /** The second kind that an XRD may offer. */
  claimKind?: string;
  group: string;
  file: string;
  versions: VersionOutline[];
  /** The bytes that client-side apply records for it. */
  applySize: number;
  kubernetes: KubernetesRange;
}

/** One definition on both sides of a report. A side is absent where the definition was added or removed. */
export interface DefinitionPair {
  /** As in `Finding.crd`. */
  name: string;
  kind: string;
  old?: DefinitionOutline;
  next?: DefinitionOutline;
  /** Its findings by severity. */
  summary: Summary;
  /** Its changes by severity. */
  changeCounts: Summary;
}

/** How to move a manifest to an API version that a release adds. */
export interface VersionMigration {
  crd: string;
  kind: string;
  /** Whole `apiVersion` values. */
  from: string;
  to: string;
  /** Whether `from` is no longer served, so that manifests must move. */
  forced: boolean;
  /** The last release on the way that serves both. */
  bothServedAt?: string;
  /** What has to change besides `apiVersion`: the breaking findings and cautions between the two schemas. */
  findings: Finding[];
  changes: Change[];
  /** The optional fields that only the new version has. */
  additions?: Finding[];
}

/** A sample manifest in the repository that its own CRDs reject or prune. */
export interface StaleExample {
  file: string;
  line: number;
  kind: string;
  name: string;
  verdict: 'rejected' | 'pruned';
  message: string;
}

/** Changed definitions that a chart keeps in `crds/`, which `helm upgrade` does not touch. */
export interface SkippedCrds {
  chart: string;
  crds: string[];
  /** The steps that apply them. */
  procedure?: Procedure;
}

/** The findings between two snapshots. It is the JSON that `crdlog diff` prints, so keys are only ever added. */
export interface Report {
  schemaVersion: 1;
  from: string;
  to: string;
  /** Counts findings. People are shown the changes that `headline` counts. */
  summary: Summary;
  headline: Headline;
  /** By severity, then impact. Each finding is in exactly one. */
  changes: Change[];
  /** Worst first, then by definition, version and path. */
  findings: Finding[];
  problems: Problem[];
  /** Every definition of either side, by name. */
  definitions: DefinitionPair[];
  migrations: VersionMigration[];
  kubernetes: { from: KubernetesRange; to: KubernetesRange };
  /** The version that was asked for, as which everything is judged. */
  judgedAs?: Kubernetes;
  /** Prose about the record itself: a changed source file, a gap, a schema that a template hides. */
  notices: string[];
  /** How far apart the two releases are by their version numbers, when both have one. */
  bump?: 'major' | 'minor' | 'patch';
  /** Set where the report is on moving manifests from one API version to another. */
  apiVersions?: VersionChoice;
  /** The samples that were fine at `from` and are not at `to`. */
  staleExamples?: StaleExample[];
  skippedByHelm?: SkippedCrds[];
}

/** A rename that a maintainer vouches for. Without `crd`, `from` and `to` name definitions; with it, fields. */
export interface KnownRename {
  crd?: string;
  from: string;
  to: string;
  /** The definition that has `to`, when that is another one. */
  toCrd?: string;
  conversion?: Conversion;
}

export interface OutlinedRelease {
  tag: string;
  definitions: DefinitionOutline[];
}

export interface CompareOptions {
  from: string;
  to: string;
  /** False skips the proofs that no severity depends on. The findings and their severities stay the same. */
  proofs?: boolean;
  /** The full releases before `from`, lowest first: a version that any of them stored may still be stored. */
  earlier?: readonly OutlinedRelease[];
  /** The full releases after `from` and before `to`, lowest first: the places where an upgrade can stop. */
  between?: readonly OutlinedRelease[];
  /** The old side's outlines, where they are stored, so that an unchanged definition's schemas are never read. */
  outlines?: readonly DefinitionOutline[];
  renames?: readonly KnownRename[];
  /** Judge as this version does. Without it, as the newest that serves each definition's format. */
  kubernetes?: Kubernetes;
}
