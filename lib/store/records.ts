import type { Snapshot, SnapshotDefinition } from '../crd/snapshot';
import type { Alternative, ReadOptions } from '../history/types';
import type { Headline } from '../report/types';
import type { Summary } from '../rules/finding';

/** What the store keeps. A string called an address stands for a value in the repository's chunks. */

export interface RepositoryAddress {
  kind: 'folder' | 'bundle' | 'remote' | 'helm' | 'oci';
  source: string;
  location: string;
}

/** A repository as read under one set of globs. A project is a name for one; `--repo` uses them without a name. */
export interface SeriesRecord {
  id: number;
  repository: number;
  address: RepositoryAddress;
  globs: ReadOptions;
  syncedAt: string | null;
  alternatives: Alternative[];
  /** Rises with every change to it or its releases. */
  revision: number;
}

export interface SnapshotRecord extends Omit<Snapshot, 'definitions'> {
  /** `manifest` is an address. */
  definitions: (Omit<SnapshotDefinition, 'manifest'> & { manifest: string })[];
  /** The folders and files of channels other than the stable one. */
  channels: string[];
}

/** What the rules make of a release. It is worked out again whenever `key` would differ. */
export interface StoredComparison {
  key: string;
  rules: string;
  baseline: string | null;
  summary: Summary;
  headline: Headline;
  /** How many definitions the release has. */
  count: number;
  /** Equal for releases whose definitions have, and store, the same API versions. */
  storage: string;
  /** The address of `Release['definitions']`. */
  definitions: string;
  /** The address of `FindingBrief[]`. */
  changes: string;
}

export interface ReleaseRecord {
  tag: string;
  date: string;
  /** The id that its source gave the tag: a commit or a digest. */
  commit: string;
  /** The address of a `SnapshotRecord`. */
  snapshot: string;
  /** The address of a list of `{file, text}`, where `text` is an address. */
  samples: string;
  gap?: string;
  deleted?: true;
  leftSeries?: true;
  /** The `READER_REVISION` that it was read under. */
  reader?: number;
  /** The ids of files that its source could not give. It is read again once one of them is back. */
  missing?: string[];
  /** Before `missing` was kept: it, or an earlier release, lacked a file. */
  provisional?: true;
  verdict: StoredComparison;
}
