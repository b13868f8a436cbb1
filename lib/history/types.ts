import type { JsonObject } from '../base/json';
import type { SampleFile, Snapshot, SnapshotDefinition } from '../crd/snapshot';
import type { DefinitionOutline, DefinitionPair, Headline } from '../report/types';
import type { Finding, Summary } from '../rules/finding';

export interface Globs {
  include: string[];
  exclude: string[];
  tags: string[];
}

/** Everything that a user may choose about how a source is read. Commands and the store carry it as `globs`. */
export interface ReadOptions extends Globs {
  /** Addresses with `{tag}` or `{version}` in them, to read in place of each tag's tree. */
  assets?: string[];
  /** Laid over a chart's default values. */
  values?: JsonObject;
}

/** Other globs under which the same repository tells another story: a release channel or a tag series. */
export interface Alternative {
  label: string;
  globs: Omit<ReadOptions, 'values'>;
}

export interface Project {
  /** Safe in a URL path and as a folder name. */
  name: string;
  /** The URL or path, without credentials. */
  source: string;
  /** Without the values, which may hold secrets. */
  globs: Omit<ReadOptions, 'values'>;
  /** ISO time of the last finished sync. */
  syncedAt: string | null;
  alternatives: Alternative[];
}

export interface Release {
  tag: string;
  /** ISO time. */
  date: string;
  prerelease: boolean;
  /** The nearest lower release that is not a pre-release. */
  previous: string | null;
  /** The release that `summary` counts against: `previous`, or the nearest one below it that is no gap. */
  baseline: string | null;
  /** Counts findings. People are shown the changes that `headline` counts. */
  summary: Summary;
  headline: Headline;
  /** Why it is a gap in the record. */
  gap?: string;
  /** The tag is no longer a release of this project. It is kept so that links to it work. */
  deleted?: true;
  /** With `deleted`: the source still has the tag, which now belongs to another series. */
  leftSeries?: true;
  /** The snapshot's content address. */
  snapshot: string;
  /** Each with the counts of its own findings and changes against `baseline`. */
  definitions: (DefinitionOutline & Pick<DefinitionPair, 'summary' | 'changeCounts'>)[];
}

/** A release without its definitions. */
export type ReleaseSummary = Omit<Release, 'definitions'>;

/** A finding between a release and its baseline, as far as a history needs it. */
export type FindingBrief = Pick<
  Finding,
  'id' | 'rule' | 'severity' | 'message' | 'crd' | 'version' | 'path' | 'movedTo' | 'successors'
> &
  Partial<Pick<Finding, 'group' | 'harm'>>;

/** One project's releases, wherever they are kept: in the store, or in the files of an exported site. */
export interface History {
  project: Project;
  /** Lowest first. */
  releases: Release[];
  snapshot(tag: string): Promise<Snapshot>;
  /** One definition, without loading the rest of its snapshot. */
  definition(tag: string, name: string): Promise<SnapshotDefinition | undefined>;
  changes(tag: string): Promise<FindingBrief[]>;
  samples(tag: string): Promise<SampleFile[]>;
}
