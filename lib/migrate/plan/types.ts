import type { Kubernetes } from '../../admission/kubernetes';
import type { JsonObject } from '../../base/json';
import type { CheckResult, DefaultChange, Issue, Verdict } from '../types';

/** A CRD or an XRD as a cluster has it. */
export interface LiveDefinition {
  name: string;
  manifest: JsonObject;
  /** The API versions in which objects may be stored. */
  stored: string[];
}

/** What installed a definition, and would undo or conflict with a change by other means. */
export interface Manager {
  /** `helm-crds` and `flux-helm-crds` installed it from a chart's `crds/` folder. */
  tool: 'helm' | 'helm-crds' | 'flux' | 'flux-helm' | 'flux-helm-crds' | 'argo-cd' | 'olm' | 'crossplane';
  /** Its release, Kustomization, application or package, where the definition names it. */
  name?: string;
}

/** A Deployment that a chart installed. */
export interface Workload {
  /** `namespace/name`. */
  name: string;
  /** Such as `operator-1.2.0`. */
  chart: string;
  appVersion?: string;
}

/** Why a request to the cluster failed. `error` is in the words of kubectl or the server. */
export interface Failure {
  cause: 'forbidden' | 'not-found' | 'webhook' | 'unreachable' | 'other';
  error: string;
}

/** Something that the plan should have read, and could not. */
export type BlindSpot =
  | ({ what: 'definitions' | 'kubernetes' } & Failure)
  | ({ what: 'objects'; crd: string; version: string } & Failure)
  /** A webhook that arrives with `release` decides what the objects become. */
  | { what: 'conversion'; crd: string; release: string };

export interface Collection {
  group: string;
  version: string;
  plural: string;
}

/** What is known of a cluster. From pasted CRDs, that is only `definitions`. */
export interface ClusterState {
  definitions: LiveDefinition[];
  kubernetes?: Kubernetes;
  /** Undefined where they could not be read. */
  workloads?: Workload[];
  unseen?: BlindSpot[];
  /** Hands the objects over a page at a time, until `onPage` answers false. */
  list?(collection: Collection, onPage: (objects: JsonObject[]) => unknown): Promise<Failure | undefined>;
}

export interface DefinitionMatch {
  name: string;
  /** The releases whose copy is most like the cluster's, lowest first. */
  releases: string[];
  /** False where even those differ in more than descriptions. */
  exact: boolean;
  storedVersions: string[];
  manager?: Manager;
  /** Why the plan leaves it as it is: the project dropped it before `from`, it is past the target, or it is another project's. */
  untouched?: 'leftover' | 'ahead' | 'foreign';
}

/** Where a cluster stands among a project's releases. */
export interface Position {
  release: string;
  /** Every release that all the definitions fit, lowest first. Empty where they are mixed. */
  releases: string[];
  mixed: boolean;
  definitions: DefinitionMatch[];
  /** The release that the project's chart installed, by the labels of its Deployment. */
  operator?: { release: string; workload: string; ahead: boolean };
}

export interface LiveIssue extends Omit<Issue, 'line'> {
  /** Ratcheting lets updates pass until they change the value at this path. A new object would be rejected. */
  toleratedUnder?: string;
}

export interface LiveDefault extends Omit<DefaultChange, 'line'> {
  /** The object holds the old default, and keeps it. */
  kept?: true;
}

/** What the upgrade does to one object. `apiVersion` is the one in which it was judged. */
export interface LiveResult extends Pick<CheckResult, 'apiVersion' | 'kind' | 'namespace' | 'name' | 'verdict'> {
  issues: LiveIssue[];
  defaults: LiveDefault[];
  /** The first stop that prunes or rejects it. */
  release?: string;
}

/** Why no steps lead on to `release`. */
export type Blocker = { release: string; crd: string } & (
  | { kind: 'kubernetes'; lowest: string | null; highest: string | null }
  /** The API server refuses the release's CRD. */
  | { kind: 'refused'; error: string }
  /** The cluster stores a later API version than the release has. */
  | { kind: 'newer'; version: string }
  /** It cannot be updated in place, and crdlog does not offer to delete it. */
  | { kind: 'immutable' }
);

export interface PlanStep {
  kind:
    | 'check'
    | 'back-up'
    | 'mend'
    | 'prepare'
    | 'migrate'
    | 'replace'
    | 'install'
    | 'copy'
    | 'operator'
    | 'verify'
    | 'retire';
  /** The stop that it leads to. */
  release: string;
  /** Prose. */
  title: string;
  /** Prose. */
  detail?: string;
  /** Lines for bash, each of which stands alone. With none, the reader takes the step by other means. */
  commands: string[];
  /** The same as one block to paste. */
  script?: string;
  /** A block that undoes the step. It is never run with the others. */
  undo?: string;
}

/** Why the CRDs that the cluster started with can no longer simply be installed again. */
export type Closing =
  | { kind: 'stored'; crd: string; version: string }
  | { kind: 'deleted'; crd: string }
  /** `certain`: objects that lose values were seen. */
  | { kind: 'pruned'; certain: boolean };

type Worded<T> = T & { message: string };

/** What `crdlog plan --format json` prints, so keys are only ever added. */
export interface Plan {
  schemaVersion: 1;
  /** Null where the cluster's CRDs could not be read. */
  from: string | null;
  to: string;
  /** The releases to install, in order. Empty where the cluster already has the target's CRDs. */
  stops: string[];
  /** What the plan rests on: a cluster, only its CRDs, or only the project's history. */
  basis: 'cluster' | 'definitions' | 'history';
  /** `breaks` outranks `partial`. `clear` says nothing of objects unless the basis is a cluster. */
  outcome: 'breaks' | 'partial' | 'clear';
  context?: string;
  kubernetes?: Kubernetes;
  position?: Position;
  /** The breaking changes between `from` and `to`, whether or not an object meets them. */
  breakingChanges: number;
  summary: Record<Verdict, number>;
  results: LiveResult[];
  unseen: Worded<BlindSpot>[];
  blockers: Worded<Blocker>[];
  steps: PlanStep[];
  /** `step` counts from 1. Null where the way back stays open. */
  wayBackCloses: (Closing & { step: number }) | null;
}
