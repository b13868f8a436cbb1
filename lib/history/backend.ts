import type { Kubernetes } from '../admission/kubernetes';
import type { Problem, SkippedFile, Snapshot, SnapshotDefinition } from '../crd/snapshot';
import type { KnownChange } from '../migrate/types';
import type { DefinitionReport } from '../report/definition-report';
import type { LintReport } from '../report/lint';
import type { Overview } from '../report/overview';
import type { KubernetesRange, Report, StaleExample } from '../report/types';
import type { CompareParams } from './links';
import type { ProjectPage, ProjectQuery, ProjectSummary } from './project-list';
import type { TimelineWindow, TrackFilter } from './timeline';
import type { FindingBrief, Project, Release, ReleaseSummary } from './types';

export type { ProjectSummary, ReleaseSummary };

export interface ReleaseList {
  project: Project;
  /** Lowest first. */
  releases: ReleaseSummary[];
}

export interface Timeline {
  project: Project;
  /** Lowest first. */
  releases: Release[];
}

export interface ReleaseDetail {
  project: Project;
  release: Release;
  kubernetes: KubernetesRange;
  /** Where each definition was read. `url` is there for GitHub and GitLab projects. */
  sources: { name: string; file: string; line: number; url?: string }[];
  skipped: SkippedFile[];
  problems: Problem[];
}

/** `version` of a definition at `from`, and `against` of it at `to`. The tags may be equal. */
export interface VersionPair {
  from: string;
  to: string;
  crd: string;
  version: string;
  against: string;
  kubernetes?: Kubernetes;
}

/** Two tags, and as much of a compare link as chooses a report and a definition in it. */
export interface ComparisonQuery
  extends Pick<CompareParams, 'crd' | 'version' | 'path' | 'finding' | 'against' | 'side' | 'kubernetes'> {
  from: string;
  to: string;
}

/** The release since which a field has been there. */
export interface Arrival {
  /** Empty for the root. */
  path: string;
  since: string;
}

export interface FieldEvent extends Omit<FindingBrief, 'id' | 'version' | 'group' | 'harm'> {
  /** The API versions in which it happened. */
  versions: string[];
  /** Whether it happened to the field itself, to something that holds it, or to a field inside it. */
  scope: 'field' | 'parent' | 'inside';
}

export interface FieldHistory {
  crd: string;
  kind: string;
  path: string;
  /** The other paths that the field has had. */
  aliases: string[];
  /** The highest release that has the field at `path`, and the API versions that have it there. */
  lastSeen: { tag: string; versions: string[] };
  /** Whether the latest release has it. */
  exists: boolean;
  /** The releases that changed it, lowest first. */
  releases: { tag: string; date: string; baseline: string | null; events: FieldEvent[] }[];
}

export interface SearchHit {
  /** A `change` is the likely cause of a pasted error. */
  type: 'change' | 'project' | 'kind' | 'field';
  project: string;
  /** The project's name, the kind or the field's path. */
  title: string;
  /** Prose. */
  detail: string;
  /** A path from the site's root. */
  href: string;
  kind?: string;
  /** The release that brought a change, or that removed a kind or a field. */
  tag?: string;
  severity?: FindingBrief['severity'];
  removed?: true;
}

/**
 * Everything that the pages read. It is implemented on the server, over HTTP and over an exported site's files.
 * A tag may be `latest`. Whatever is not there is a `UserError` of the kind `not-found`.
 */
export interface Backend {
  projects(): Promise<ProjectSummary[]>;
  projectPage(query: ProjectQuery): Promise<ProjectPage>;
  releases(project: string): Promise<ReleaseList>;
  timeline(project: string): Promise<Timeline>;
  timelineWindow(project: string, filter: TrackFilter): Promise<TimelineWindow>;
  release(project: string, tag: string): Promise<ReleaseDetail>;
  snapshot(project: string, tag: string): Promise<Snapshot>;
  definition(project: string, tag: string, crd: string): Promise<SnapshotDefinition>;
  arrivals(project: string, tag: string, crd: string, version: string): Promise<Arrival[]>;
  staleExamples(project: string, tag: string): Promise<StaleExample[]>;
  /** What the releases up to `tag` broke or moved, oldest first. */
  pastChanges(project: string, tag: string): Promise<KnownChange[]>;
  lint(project: string, tag: string, kubernetes?: Kubernetes): Promise<LintReport>;
  report(project: string, from: string, to: string, kubernetes?: Kubernetes): Promise<Report>;
  versionReport(project: string, pair: VersionPair): Promise<Report>;
  overview(project: string, query: ComparisonQuery): Promise<Overview>;
  definitionReport(project: string, query: ComparisonQuery): Promise<DefinitionReport>;
  fieldHistory(project: string, crd: string, path: string): Promise<FieldHistory>;
  /** `project` is the one that the reader is in, whose hits come first. */
  search(query: string, project?: string): Promise<SearchHit[]>;
}
