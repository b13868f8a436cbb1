import type { Problem } from '../crd/snapshot';
import type { CheckResult } from '../migrate/types';
import type { Report } from '../report/types';
import type { Spot } from './pin';

/** Changed definitions that the upgrade leaves as they are in the cluster. */
export interface Unapplied {
  /** They lie in the chart's `crds/`, or the values switch them off. */
  reason: 'crds-folder' | 'switched-off';
  crds: string[];
  /** Prose: how to have the tool apply them. */
  advice?: string;
}

/** Something that the change will break, at the line to look at. */
export interface Break extends Spot {
  /** Prose. */
  message: string;
  /** For a break of the upgrade itself: the id of the report's finding. */
  finding?: string;
}

/** A pin that moved. The spot is that of its version. */
export interface ReviewedUpgrade extends Spot {
  name: string;
  /** Without credentials. */
  source: string;
  /** What installs it, such as `Flux`. */
  tool: string;
  /** Without the findings that do not hold for that tool. */
  report: Report;
  /** The repository's own custom resources, against the new release. */
  results: CheckResult[];
  breaks: Break[];
  unapplied: Unapplied[];
  /** The repository's files that name one of the API groups and could not be read. */
  problems: Problem[];
  /** Prose: what else a reviewer should know. */
  notes: string[];
}

export interface UnresolvedPin extends Spot {
  name: string;
  /** Prose. */
  reason: string;
}

/** What `crdlog review --format json` prints, so keys are only ever added. */
export interface Review {
  schemaVersion: 1;
  base: string;
  head: string;
  /** `unknown`: nothing is known to break, but something that matters could not be read. */
  verdict: 'safe' | 'breaks' | 'unknown';
  upgrades: ReviewedUpgrade[];
  unresolved: UnresolvedPin[];
}
