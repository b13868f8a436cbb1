import type { Kubernetes } from '../admission/kubernetes';
import type { JsonObject } from '../base/json';
import type { ApiVersion, Definition } from '../crd/definition';
import type { Snapshot, SnapshotDefinition } from '../crd/snapshot';
import type { AlignedNode } from '../diff/align';
import type { FieldChange } from '../diff/fields';
import type { Match } from '../diff/successors/types';
import type { CrdFault } from './crd-fault';
import type { Finding, Move, Severity } from './finding';
import type { Procedure } from './procedures/types';
import type { Action } from './remedies';

export type ExampleCharts = Pick<Snapshot, 'charts' | 'chartCopies'>;

export interface RuleExample {
  title: string;
  /** What the rule says of it. */
  severity: Severity;
  old: JsonObject[];
  next: JsonObject[];
  charts?: { old: ExampleCharts; next: ExampleCharts };
}

type Particulars = Pick<
  Finding,
  'movedTo' | 'move' | 'successors' | 'hint' | 'error' | 'proof' | 'example' | 'description'
>;

export interface Ruling extends Particulars, CrdFault {
  /** The rule's own, unless given. */
  severity?: Severity;
  /** Prose that follows the subject: "was a string and is now an integer". */
  change: string;
  /** Prose: whole sentences on what follows for people's manifests or clusters. */
  consequence?: string;
  /** Tells apart several findings of one rule at one place. Never wording. */
  detail?: string;
  /** The place, where it is not the one that the rule was asked about. */
  path?: string;
  version?: string;
  /** What to do, where the rule's own remedy says too little. A sentence is for advice that names no field. */
  remedy?: Action | string;
  /** What carries out the remedy. They are the only way for a rule to give a command. */
  procedures?: (Procedure | undefined)[];
}

export type Rulings = Ruling | Ruling[] | undefined;

/** One API version of two definitions, which usually are the same one in two releases. */
export interface VersionContext {
  old: Definition;
  next: Definition;
  oldVersion: ApiVersion;
  nextVersion: ApiVersion;
  /** Whether to build the proofs that no severity depends on. */
  proofs: boolean;
}

export interface FieldContext extends VersionContext {
  /** Where the values at a changed node go, best first, and then those of the fields under it. */
  successorsOf(node: AlignedNode): readonly Match[];
  moveOf(match: Match): Move | undefined;
  /** The path of the field that moved onto a node and so took its place. */
  movedOnto(node: AlignedNode): string | undefined;
}

/** The API versions of one definition in a release other than the two that are compared. */
export interface Waypoint {
  tag: string;
  versions: Pick<ApiVersion, 'name' | 'served' | 'storage'>[];
}

export interface RemovalContext {
  /** The files that could not be read on the new side. */
  unreadable: string[];
  snapshots: { old: Snapshot; next: Snapshot };
}

export interface DefinitionContext extends RemovalContext {
  old: Definition;
  next: Definition;
  proofs: boolean;
  /** Whether the releases before the old one are known, so that `earlier` says all that a cluster may have stored. */
  hasHistory: boolean;
  earlier: Waypoint[];
  between: Waypoint[];
}

/** A definition that is about to be installed, with what it is written in. */
export interface InstallContext {
  next: SnapshotDefinition;
  /** What it replaces. */
  old?: SnapshotDefinition;
  /** Without `old`: every definition of the old side. */
  others?: readonly SnapshotDefinition[];
  kubernetes?: Kubernetes;
}

/** All text is prose. A rule has the hooks for what it looks at, and is silent where nothing changed. */
export interface Rule {
  id: string;
  title: string;
  /** The severity of the plain case. A verdict may differ, as the examples show. */
  severity: Severity;
  explanation: string;
  remedy: string;
  reference: string;
  examples: RuleExample[];
  /** Set where the finding is about installing the definition, not about manifests. */
  affects?: 'cluster';
  field?(change: FieldChange, context: FieldContext): Rulings;
  /** For each version that both sides serve. */
  version?(context: VersionContext): Rulings;
  definition?(context: DefinitionContext): Rulings;
  /** For each definition of the new side. */
  install?(context: InstallContext): Rulings;
  added?(definition: Definition): Rulings;
  removed?(definition: Definition, context: RemovalContext): Rulings;
}

const TASKS = 'https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources';
export const crdDocs = (anchor: string): string => `${TASKS}/custom-resource-definitions/#${anchor}`;
export const versioningDocs = (anchor: string): string => `${TASKS}/custom-resource-definition-versioning/#${anchor}`;
