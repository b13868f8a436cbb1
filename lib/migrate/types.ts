import type { Kubernetes } from '../admission/kubernetes';
import type { Admission } from '../admission/types';
import type { Json } from '../base/json';
import type { Problem, Snapshot } from '../crd/snapshot';
import type { DefinitionOutline, KnownRename, Report } from '../report/types';
import type { Finding, Successor } from '../rules/finding';

export type Verdict = Admission['verdict'];

/** A finding, from a report or from a project's history. */
export type KnownChange = Pick<
  Finding,
  'id' | 'rule' | 'severity' | 'message' | 'crd' | 'version' | 'path' | 'movedTo' | 'successors' | 'since'
>;

export interface CheckOptions {
  /** The definitions that the manifests must fit. */
  to: Snapshot;
  /** The definitions in use today. With them, each issue gets its `cause`. */
  from?: Snapshot;
  /** The comparison of `from` with `to`, which explains issues and supplies moves. */
  report?: Report;
  /** What releases before `report` changed, oldest first. */
  history?: readonly KnownChange[];
  /** Definitions that some release had. Their kinds are rejected, not passed over, where `to` lacks them. */
  retired?: readonly Pick<DefinitionOutline, 'name' | 'group' | 'kind'>[];
  renames?: readonly KnownRename[];
  /** Judge as this version does. Without it, as the newest. */
  kubernetes?: Kubernetes;
}

/** What is known of the way out of an issue. */
export type Clue =
  /** `places` have this manifest's own indexes and keys. `taken`: it already has a value at the new place. */
  | { kind: 'moved'; places: Successor[]; since?: string; taken?: true }
  | { kind: 'removed'; since?: string; nearest?: string }
  /** Another API version has the field. */
  | { kind: 'other-version'; version: string }
  /** The storage version lacks the field, and no webhook converts it. */
  | { kind: 'not-stored' }
  /** `nearest` is a field's name or a kind. */
  | { kind: 'misspelt'; nearest: string }
  /** Nothing that the group defines is near the kind. */
  | { kind: 'unknown-kind'; nearest: string }
  | { kind: 'replaced'; apiVersion: string }
  | { kind: 'unserved'; served: string[] }
  | { kind: 'retired'; since?: string };

export interface Issue {
  effect: Exclude<Verdict, 'ok'>;
  /** The value's path, such as `spec.rules[0].port`. Empty for the whole manifest. */
  path: string;
  line: number;
  /** Plain text, as the server words it. */
  message: string;
  clue?: Clue;
  /** `clue` as prose. */
  hint?: string;
  /** With `from`: whether the upgrade brings the issue, or it was there before. Absent in a version that is new. */
  cause?: 'upgrade' | 'existing';
  /** The change behind it. */
  finding?: Pick<Finding, 'id' | 'rule' | 'message' | 'since'>;
}

/** A value that the manifest leaves out, and that the upgrade fills in differently. An absent side is unset. */
export interface DefaultChange {
  path: string;
  line: number;
  from?: Json;
  to?: Json;
  /** The id of the finding behind it. */
  finding?: string;
}

export interface CheckResult {
  file: string;
  line: number;
  apiVersion: string;
  kind: string;
  name: string;
  namespace?: string;
  verdict: Verdict;
  /** With `from`: the verdict there. */
  before?: Verdict;
  /** Its API version still works, and the target marks it as deprecated. */
  deprecated?: true;
  /** Its API version still works, and the target prefers this `apiVersion`. */
  replacement?: string;
  issues: Issue[];
  defaults: DefaultChange[];
}

export interface CheckOutcome {
  summary: Record<Verdict, number>;
  /** One for each custom resource, in the order of the input. */
  results: CheckResult[];
  /** The objects of other kinds, most frequent first. */
  passedOver: { apiVersion: string; kind: string; count: number }[];
  /** What could not be read. */
  problems: Problem[];
  /** What was read, though perhaps not as it was meant. */
  warnings: Problem[];
}

/** Something that a migration did, or left to a person. */
export interface FixNote {
  file: string;
  /** In the migrated text. */
  line: number;
  kind: string;
  name: string;
  path: string;
  /** Prose. */
  message: string;
}

export interface FixOutcome {
  /** Every input file, in order. `text` is `original` where nothing changed. */
  files: { file: string; original: string; text: string }[];
  applied: FixNote[];
  /** What still fails, and needs a person. */
  manual: FixNote[];
  /** The migrated files, checked again. */
  check: CheckOutcome;
}

/** What `crdlog check --format json` prints, so keys are only ever added. */
export interface CheckReport extends CheckOutcome {
  schemaVersion: 1;
  from: string | null;
  to: string;
  /** With a repository and no `--fix`: the highest release that takes every manifest, or null if none does. */
  highestRelease?: string | null;
  /** With `--fix`. The rest of the report is then about the migrated manifests. */
  fix?: Pick<FixOutcome, 'applied' | 'manual'> & { diff: string; written: string[] };
}
